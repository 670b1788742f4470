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
let lastTaken = null;

function say(text, look = "") {
  Object.assign(toast, { textContent: text, className: look, hidden: !text });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
}

async function run(command) {
  pick(null);
  say("");
  awaitsRoll = !["move_item", "set_count", "help"].includes(command.do);
  if (!awaitsRoll && stashed(command.item)) lastTaken = command.item;
  const answer = await send(command);
  if (answer?.ok) return;
  awaitsRoll = false;
  lastTaken = null;
  if (answer?.refused === "not_equipped" && ["use_item", "use_power"].includes(command.do)) {
    choose(answer.message, [[words.takeOut, { ...command, take_out: true }]]);
  } else {
    say(answer ? answer.message : words.notSent);
  }
}

// Each option is a label, and either a command or a function.
function choose(title, options) {
  const buttons = options.map(([text, next]) =>
    make("button.action.line", { onclick: () => (choice.close(), typeof next === "function" ? next() : run(next)) }, text));
  present(title, buttons);
}

function present(title, buttons) {
  choice.replaceChildren(make("", null, make("h2", null, title), buttons,
    make("button.action.muted", { onclick: () => choice.close() }, words.close)));
  choice.showModal();
}

const carried = ({ hero }) => [...hero.areas.flatMap((area) => area.slots).filter(Boolean), ...hero.absorbed];
const stashed = (id) => state.stash.find((item) => item.id === id);
const naming = (text, name) => text.replace("{item}", () => name);
const ownBackpack = () => ({ area: "backpack", hero: state.hero.id });

function placeOf(id) {
  const area = state.hero.areas.find(({ slots }) => slots.some((item) => item?.id === id));
  return area && { area: area.key, hero: state.hero.id, slot: area.slots.findIndex((item) => item?.id === id) };
}

const labelled = ({ label, needed, command }) => [needed ? `${label} · ${needed}` : label, command];

// Each choice is the same command at one target; ticked together, they make one command at them all.
function chooseSeveral(title, choices) {
  const aimed = choices.filter(({ command }) => command.targets?.length);
  const ticked = new Set();
  const go = make("button.action.primary", { disabled: true, id: "go" }, words.go);
  go.onclick = () => {
    choice.close();
    run({ ...aimed[0].command, targets: aimed.filter((one) => ticked.has(one)).map(({ command }) => command.targets[0]) });
  };
  const boxes = aimed.map((one) => {
    const onchange = ({ target }) => {
      ticked[target.checked ? "add" : "delete"](one);
      go.disabled = !ticked.size;
    };
    return make("label.action.tick", null, make("input", { type: "checkbox", onchange }), make("span.line", null, labelled(one)[0]));
  });
  present(title, [...boxes, go]);
}

function usesOf(item) {
  const uses = item.uses.map(({ label, command, choices, several }) => [label, () =>
    command ? run(command) : several ? chooseSeveral(item.label, choices) : choose(item.label, choices.map(labelled))]);
  return item.markOff ? [...uses, [words.markOff, () => run(item.markOff)]] : uses;
}

function actionsFor(item, movable) {
  if (stashed(item.id)) return [[item.absorbs ? words.absorb : words.take, () => move(item.id, ownBackpack())]];
  return [...usesOf(item), ...(movable ? [[words.toStash, () => move(item.id, { area: "stash" })]] : [])];
}

// One of the two goes to the other's slot. A spell that is absorbed has no slot to give or take.
function swapButton(item, formerId) {
  const former = [...carried(state), ...state.stash].find(({ id }) => id === formerId);
  if (!former || former.absorbs || item.absorbs) return null;
  const [moving, staying] = placeOf(item.id) ? [former, item] : [item, former];
  const onclick = () => (placeOf(staying.id) ? move(moving.id, placeOf(staying.id)) : pick(null)); // It may have left since.
  return placeOf(staying.id) && make("button.action.line", { id: "swap", onclick }, naming(words.swap, former.label));
}

function pick(item, movable = true) {
  const former = picked;
  picked = item && movable ? item.id : null;
  markPicked();
  panel.hidden = !item;
  if (!item) return;
  const actions = actionsFor(item, movable).map(([text, onclick], index) =>
    make(`button.action.wide.${index || text === words.toStash ? "" : "primary"}`, { onclick }, text));
  const about = make("p.about.small.muted", null, [item.summary, item.description].filter(Boolean).join("\n"));
  const name = make("b.grow.line", null, item.label);
  const unfold = () => {
    name.classList.toggle("line");
    more.textContent = about.classList.toggle("whole") ? words.less : words.more;
  };
  const more = make("button.more.small.accent", { id: "more", onclick: unfold }, words.more);
  panel.replaceChildren(
    make(".row", null, icon(item.icon, item.kind), name, more,
      make("button.coin", { onclick: () => pick(null), label: words.close }, icon("ui/x", "muted"))),
    about,
    make(".row", { hidden: !actions.length }, actions),
    swapButton(item, former) || make("p.small.accent", { hidden: !movable }, words.tapWhere));
  more.hidden = about.scrollHeight <= about.clientHeight + 1 && name.scrollWidth <= name.clientWidth;
}

function markPicked() {
  for (const tile of sheet.querySelectorAll("[data-item]")) tile.classList.toggle("chosen", tile.dataset.item === picked);
}

function move(id, { area, hero, slot }) {
  const fromStash = stashed(id);
  if (area === "stash" && fromStash) return pick(null);
  const command = { do: "move_item", item: id, area, hero, slot: slot && Number(slot) };
  if (fromStash?.absorbs && hero === state.hero.id) choose(naming(words.askAbsorb, fromStash.label), [[words.absorb, command]]);
  else run(command);
}

const on = {
  run,
  place: (event) => picked && move(picked, event.currentTarget.dataset),
  spell: (spell) => pick(spell, false),
  item(item, event) {
    event.stopPropagation();
    pick(picked === item.id ? null : item);
  },
  stat(stat) {
    choose(`${stat.name} ${stat.bonus}`, stat.choices.map(labelled));
  },
  help: () => choose(words.help, state.helps.map(labelled)),
  tell: (text) => say(text, "news"),
  coin() {
    const gifts = state.coinGifts.length ? [[words.give, () => choose(words.give, state.coinGifts.map(labelled))]] : [];
    choose(words.coin, [...state.coinSpends.map(labelled), ...gifts]);
  },
};

// Not under a finger: a tile that is replaced in mid-drag stops getting its events.
function draw() {
  if (drawn === state || isPressed()) return;
  sheet.replaceChildren(...drawSheet(state, words, on));
  document.title = `${state.hero.name} · ${words.title}`;
  markPicked();
  drawn = state;
}

function tellOfGifts(before) {
  const had = new Set(carried(before).map(({ id }) => id));
  const arrived = carried(state).filter(({ id }) => !had.has(id));
  const gifts = arrived.filter(({ id }) => id !== lastTaken);
  if (gifts.length) say(naming(words.received, gifts.map(({ label }) => label).join(", ")), "news");
  if (gifts.length < arrived.length) lastTaken = null;
}

function showOwnRoll() {
  for (const id of ["scene", "roll"]) document.getElementById(id)?.scrollIntoView({ block: "nearest" });
  document.getElementById("roll")?.classList.add("fresh");
}

function show(next) {
  const before = state;
  state = next;
  draw();
  if (!before) return;
  tellOfGifts(before);
  if (awaitsRoll && JSON.stringify(state.roll) !== JSON.stringify(before.roll)) {
    awaitsRoll = false;
    showOwnRoll();
  }
}

function report(problem) {
  Object.assign(trouble, { hidden: !problem, textContent: words[problem] ?? "" });
  if (problem !== "badLink") return;
  sheet.hidden = panel.hidden = true;
  choice.close();
}

choice.addEventListener("click", (event) => event.target === choice && choice.close());
allowDrags({ start: () => pick(null), drop: move, release: draw });
fetchWords().then((fetched) => {
  words = fetched;
  document.documentElement.lang = words.language;
  follow(show, report);
});
