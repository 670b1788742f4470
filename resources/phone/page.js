// Turns taps and drags into commands. Whether one is allowed is for the laptop to say.

import { icon, make } from "/dom.js";
import { allowDrags, isPressed } from "/drag.js";
import { fetchWords, follow, send } from "/laptop.js";
import { drawSheet } from "/sheet.js";

const TOAST_MS = 5000;
const [sheet, panel, choice, toast, trouble] = ["sheet", "picked", "choice", "toast", "trouble"].map((id) =>
  document.getElementById(id));

let words, state, drawn, toastTimer;
let picked = null;
let awaitsRoll = false;

function say(text, look = "") {
  Object.assign(toast, { textContent: text, className: look, hidden: !text });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
}

async function run(command) {
  pick(null);
  say("");
  awaitsRoll = command.do !== "move_item";
  const answer = await send(command);
  if (answer?.ok) return;
  awaitsRoll = false;
  if (answer?.refused === "not_equipped" && command.do === "use_item") {
    choose(answer.message, [[words.takeOut, { ...command, take_out: true }]]);
  } else {
    say(answer ? answer.message : words.notSent);
  }
}

// Each option is a label, and either a command or a function.
function choose(title, options) {
  const buttons = options.map(([text, next]) =>
    make("button.action.line", { onclick: () => (choice.close(), typeof next === "function" ? next() : run(next)) }, text));
  choice.replaceChildren(make("", null, make("h2", null, title), buttons,
    make("button.action.muted", { onclick: () => choice.close() }, words.close)));
  choice.showModal();
}

const heroes = () => [state.hero, ...state.party];
const standing = () => state.targets.filter((target) => !target.done);
const aimed = (command, targets) => targets.map((target) => [target.name, { ...command, target: target.id }]);

function actionsFor(item) {
  if (state.stash.some((stashed) => stashed.id === item.id)) return [];
  if (item.kind === "consumable") {
    const use = { do: "use_item", item: item.id };
    return [[words.use, () => run(use)], [words.useOn, () => choose(item.label, aimed(use, heroes()))]];
  }
  if (!item.stat || !state.mayRoll) return [];
  const check = { do: "check", hero: state.hero.id, stat: item.stat, item: item.id };
  const options = () => [...aimed(check, item.heals ? heroes() : standing()), [words.justRoll, check]];
  return [[words.rollAt, () => choose(item.label, options())]];
}

function pick(item, movable = true) {
  picked = item && movable ? item.id : null;
  markPicked();
  panel.hidden = !item;
  if (!item) return;
  const actions = actionsFor(item).map(([text, onclick], index) =>
    make(`button.action.grow.${index ? "" : "primary"}`, { onclick }, text));
  panel.replaceChildren(make(".row", null, icon(item.icon, item.kind), make("b.grow", null, item.label),
    make("button.coin", { onclick: () => pick(null), label: words.close }, icon("ui/x", "muted"))),
    make("p.about.small.muted", null, [item.summary, item.description].filter(Boolean).join("\n")),
    make(".row", { hidden: !actions.length }, actions),
    make("p.small.accent", { hidden: !movable }, words.tapWhere));
}

function markPicked() {
  for (const tile of sheet.querySelectorAll("[data-item]")) tile.classList.toggle("chosen", tile.dataset.item === picked);
}

function move(item, place) {
  const { area, hero, slot } = place.dataset;
  if (area === "stash" && state.stash.some((stashed) => stashed.id === item)) return pick(null);
  run({ do: "move_item", item, area, hero, slot: slot && Number(slot) });
}

const on = {
  place: (event) => picked && move(picked, event.currentTarget),
  spell: (spell) => pick(spell, false),
  item(item, event) {
    event.stopPropagation();
    if (picked && picked !== item.id) move(picked, event.currentTarget.closest("[data-area]"));
    else pick(picked ? null : item);
  },
  stat(stat) {
    const check = { do: "check", hero: state.hero.id, stat: stat.key };
    choose(`${stat.name} ${stat.bonus}`, [[words.justRoll, check], ...aimed(check, standing())]);
  },
  coin() {
    const spend = { do: "spend_coin", hero: state.hero.id };
    const gifts = state.party.map((ally) => [ally.name, { do: "give_coin", hero: state.hero.id, to: ally.id }]);
    choose(words.coin, [
      [words.spend, () => choose(words.spend, [...aimed(spend, standing()), [words.spendAtTable, spend]])],
      [words.give, () => choose(words.give, gifts)],
    ]);
  },
};

// Not under a finger: a tile that is replaced in mid-drag stops getting its events.
function draw() {
  if (drawn === state || isPressed()) return;
  const scrolled = sheet.querySelector(".strip")?.scrollLeft ?? 0;
  sheet.replaceChildren(...drawSheet(state, words, on));
  sheet.querySelector(".strip").scrollLeft = scrolled;
  document.title = `${state.hero.name} · ${words.title}`;
  markPicked();
  drawn = state;
}

function show(next) {
  const { roll } = next;
  if (awaitsRoll && roll && JSON.stringify(roll) !== JSON.stringify(state.roll)) {
    say([roll.headline, ...roll.lines].join("\n"), "news");
    awaitsRoll = false;
  }
  state = next;
  draw();
}

function report(problem) {
  Object.assign(trouble, { hidden: !problem, textContent: words[problem] ?? "" });
  if (problem !== "badLink") return;
  sheet.hidden = panel.hidden = true;
  choice.close();
}

choice.addEventListener("click", (event) => event.target === choice && choice.close());
allowDrags({ lift: () => pick(null), drop: move, release: draw });
fetchWords().then((fetched) => {
  words = fetched;
  document.documentElement.lang = words.language;
  follow(show, report);
});
