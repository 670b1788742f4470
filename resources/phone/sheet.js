// Draws the state, and says what a tap on each part does. Whether that is allowed is for the laptop to say.

import { pick, withPicked } from "./card.js";
import { actionButton, option, present, presentLive } from "./choice.js";
import { byId, icon, make, tileName, toldApart } from "./dom.js";
import { bringTo, move, useAt } from "./gear.js";
import { fetchRules, pictureAddress } from "./laptop.js";
import { drawHappening, forgetMissed, say, whatWasMissed } from "./news.js";
import { choose, options, press, run, targetOf } from "./orders.js";
import { shielded } from "./shields.js";
import { isOwnTurn, itemsInSight, table } from "./table.js";

const LATEST_HAPPENINGS = 4;
const LANGUAGES = { ru: "Русский", en: "English" };
const FALLEN = {
  dying: { sign: "ui/skull", tone: "bad" },
  stable: { sign: "ui/sleep", tone: "accent" },
  dead: { sign: "ui/skull", tone: "muted" },
};

/** What stands in the place of the health of a hero who is down, or whose d6 for that is awaited. @param {Brief} hero */
function asFallen({ id, state, life }) {
  if (table.state.falling.includes(id)) return { ...FALLEN.dying, text: table.words.falling };
  return state === "up" ? null : { ...FALLEN[state], text: life };
}

/** @param {Health} who */
function healthTone({ health, max_health }) {
  if (health * 3 > max_health * 2) return "good";
  return health * 3 > max_health ? "accent" : "bad";
}

/** A picture that is missing takes no room. @param {string | null} name */
function picture(name, look = "portrait") {
  if (!name) return null;
  const image = make(`img.${look}`, { alt: "", hidden: true, draggable: false });
  pictureAddress(name).then((src) => src && Object.assign(image, { src, hidden: false }));
  return image;
}

// The sheets that a tap opens

function showHistory() {
  const { words } = table;
  presentLive(({ history }) => ({ history }), ({ history }) =>
    ({ title: words.history, content: history.length ? history.map(drawHappening) : make("p.muted", null, words.noHistory) }));
}

function showCoin() {
  const { words } = table;
  const give = () => choose(words.give, (state) => state.hero.coin ? [...state.coinGifts, ...state.coinRefused] : []);
  presentLive(({ hero, coinNoHit, coinSpends }) => hero.coin && { spends: [coinNoHit ?? [], coinSpends].flat() }, ({ spends }) =>
    ({ title: words.coin, content: [options(spends), table.state.party.length && option({ label: words.give }, give)] }));
}

/** While the GM calls for this stat, a tap on it is the answer. @param {string} key */
function showStat(key) {
  const { call } = table.state;
  if (call?.canAnswer && call.stat === key) return run(call.command);
  presentLive(({ hero }) => hero.stats.find((stat) => stat.key === key), ({ name, bonus, about, why, choices }) => ({
    title: `${name} ${bonus}`,
    content: [
      about.map((line) => make("p.small.muted", null, line)),
      why ? actionButton({ label: table.words.justRoll, why }) : options(choices),
    ],
  }));
}

async function showRules() {
  const chapters = await fetchRules();
  if (!chapters) return say(table.words.offline);
  const content = chapters.map(({ title, rules }) => [make("b.accent", null, title), rules.map((rule) => make("p", null, rule))]);
  present({ title: table.words.rules, content: make("", { id: "rules" }, content) });
}

function showLanguages() {
  const content = Object.entries(LANGUAGES).map(([code, label]) => option({ label }, () => (location.search = `?lang=${code}`)));
  present({ title: "Язык · Language", content });
}

/** What stays in view however the page is scrolled. @param {State} state */
export function drawVitals(state) {
  const { hero, party, turn, ownTurn, awaited, difficulty, shift } = state;
  const { words } = table;
  const down = asFallen(hero);
  const bar = make(`.bar.grow.${healthTone(hero)}`, null, make("", { css: { width: `${(100 * hero.health) / hero.max_health}%` } }));
  const health = down
    ? [icon(down.sign, down.tone), make(`b.line.grow.small.${down.tone}`, null, down.text)]
    : [make("b", null, `${hero.health}/${hero.max_health}`), bar];
  const mayUseCoin = hero.coin && !hero.benched && !state.falling.includes(hero.id);
  byId("vitals").classList.toggle("own-turn", isOwnTurn(state));
  return [
    make(".row", null,
      picture(hero.picture),
      make(".grow", null, make("h1.line", { css: { "--hero": hero.color } }, toldApart(hero.name, party)), make(".row", { id: "health" }, health)),
      make("span.row.defense", { label: words.defense }, icon("ui/shield", "armor"), make("b", null, `${hero.defense}`)),
      make("button.square", { id: "open-history", onclick: showHistory, label: words.history }, icon("ui/history", "muted")),
      make("button.square", { id: "coin", disabled: !mayUseCoin, onclick: showCoin, label: words.coin },
        icon("ui/coin", hero.coin ? "accent" : "faint"))),
    make(".row.status", null,
      make("span", { id: "link" }),
      make(`b.line.grow.${isOwnTurn(state) ? "accent" : ""}`, { id: "turn" }, awaited || (ownTurn?.text ?? turn)),
      shift ? make(`b.small.${shift.tone}`, { id: "shift" }, shift.text) : make("span.small.muted", null, words.difficulty),
      make("b.accent", { id: "difficulty" }, `${difficulty}`)),
  ];
}

// What is for the player to see now

/** @param {Call | null} call @param {string} id */
function drawCall(call, id) {
  return call && make("button.row.call", { id, disabled: !call.canAnswer, onclick: () => run(call.command) },
    make(".grow", null, call.blow?.map(drawHappening), make("b", null, call.text), make(`p.${call.canAnswer ? "small" : "strong"}.${call.tone}`, null, call.note),
      call.awaited && make("p.small.muted", null, call.awaited)),
    make("b.number.accent", null, call.needed));
}

/** @param {State} state */
function drawLife({ hero, barred, lifeNote, lifeRoll, lifeDie }) {
  if (hero.benched) return make("p.card.accent", { id: "barred" }, barred);
  return hero.state !== "up" && make(`section.card.${FALLEN[hero.state].tone}`, { id: "life" },
    make("p", null, lifeNote),
    lifeRoll && !lifeDie && actionButton(lifeRoll, () => press(lifeRoll), "primary"));
}

/** @param {State} state */
function drawMissed(state) {
  const missed = whatWasMissed(state);
  const dismiss = () => {
    forgetMissed();
    shielded(() => byId("missed").remove());
  };
  return missed.length && make("section.card", { id: "missed" },
    make(".row", null, make("b.grow.accent", null, table.words.missed), actionButton({ label: table.words.seen }, dismiss)),
    missed.reverse().map(drawHappening));
}

/** @param {State} state */
function drawShowing({ showing }) {
  return showing && make("section.card", { id: "showing" }, picture(showing.picture, ""), showing.text && make("p", null, showing.text));
}

// The sheet itself

/** @param {State} state */
function drawHero({ hero, shift, aid, aidRefused, helps, acts, halfTyped }) {
  const { words } = table;
  const stats = hero.stats.map(({ key, name, short, bonus, needed }) =>
    make("button.stat", { onclick: () => showStat(key), data: { stat: key }, label: name },
      make("span.small.muted", null, short), make("b", null, bonus), make(`span.small.${shift?.tone ?? "accent"}`, null, needed)));
  /** @param {Choice} choice */
  const button = (choice) => actionButton(choice, () => press(choice));
  const help = helps.length && actionButton({ label: words.help }, () => choose(words.help, (state) => state.helps));
  return make("section.card", null,
    make(".stats", null, stats),
    make(".list", { id: "half-typed" }, halfTyped.map((roll) => actionButton(roll, () => press(roll), "primary"))),
    make(".chips", { id: "aid" }, aid.filter((choice) => !targetOf(choice)).map(button), help, acts.map(button)),
    make(".list", { id: "rescues" }, aid.filter(targetOf).map(button), options(aidRefused)),
    make(".chips", { id: "conditions" }, hero.effects.map(({ label, about, tone }) =>
      make(`button.chip.${tone}`, { onclick: () => present({ title: label, content: make("p", null, about) }) }, label))));
}

/** @param {Item | null} item @param {Place} place @param {Item[]} inSight */
function drawTile(item, place, inSight) {
  if (!item) {
    const onclick = () => withPicked(({ id }) => move(id, place));
    return make("button.slot", { data: place, label: table.words.emptySlot, onclick });
  }
  const properties = { data: { ...place, item: item.id }, label: item.label, onclick: () => pick(item) };
  return make(`button.slot.item.${table.state.barred ? "fixed" : ""}`, properties,
    icon(item.icon, item.kind), tileName(item.name, inSight),
    item.count && make("b.count", null, item.count), item.die && make("span.die.muted", null, item.die));
}

/** @param {State} state */
function drawGear(state) {
  const { hero } = state;
  const inSight = itemsInSight(state);
  const areas = hero.areas.map(({ key, title, note, slots }) => [
    make(".row.small.muted", null, make("span.grow", null, title), note),
    make(".slots", null, slots.map((item, slot) => drawTile(item, { area: key, hero: hero.id, slot }, inSight))),
  ]);
  const spells = hero.absorbed.map((spell) => make("button.chip.wis_spell", { onclick: () => pick(spell) }, icon(spell.icon), spell.label));
  return make("section.card", null, areas, make(".chips", { label: table.words.absorbed }, spells));
}

/** As in the window: an item, and then its target. @param {string} id */
const aimAt = (id) => withPicked((item) => useAt(item, id)?.());

/** @param {State} state */
function drawParty({ party, allies }) {
  const heroes = party.map((ally) => {
    const properties = { data: { area: "backpack", hero: ally.id }, onclick: () => withPicked((item) => bringTo(item, ally)) };
    const down = asFallen(ally);
    return make(`button.ally.${ally.hasTurn ? "turn" : ""}`, properties,
      make("b", { css: { "--hero": ally.color } }, tileName(ally.name, party)),
      make(".row", null,
        picture(ally.picture),
        make(`span.grow.${down?.tone ?? healthTone(ally)}`, null, down?.text ?? `${ally.health}/${ally.max_health}`),
        ally.coin && icon("ui/coin", "accent")));
  });
  // A dog or a hireling carries nothing, so nothing can be dropped on one.
  const followers = allies.map((ally) => make("button.ally.follower", { data: { target: ally.id }, onclick: () => aimAt(ally.id) },
    make("b", null, tileName(ally.name, allies)),
    make(".row", null, picture(ally.picture), icon(ally.icon), make(`span.grow.${healthTone(ally)}`, null, ally.life || ally.left)),
    ally.effects.map(({ label, tone }) => make(`span.line.${tone}`, null, label))));
  return make("section.party", { label: table.words.party }, heroes, followers);
}

/** @param {State} state */
function drawScene({ place, targets, timers }) {
  return make("section.card", { id: "scene", label: table.words.scene },
    make("p.line.small.muted", null, place),
    make(".chips", null,
      timers.map((timer) => make("span.chip.accent", null, icon("ui/timer"), timer)),
      targets.map((target) =>
        make(`button.chip.${target.done ? "done" : ""}`, { data: { target: target.id }, onclick: () => aimAt(target.id) },
          picture(target.picture), icon(target.icon, target.kind), make("span", null, target.name),
          target.left && make("b.tail", null, target.progress || target.left),
          target.effects.map(({ label, tone }) => make(`span.small.${tone}`, null, label))))));
}

/** All of it takes a drop, and only its empty slot a tap. @param {State} state */
function drawStash(state) {
  const inSight = itemsInSight(state);
  return make("section.card", { id: "stash", data: { area: "stash" } },
    make("p.heading.small.muted", null, state.stashTitle),
    make(".slots", null,
      [...state.stash].reverse().map((item) => drawTile(item, {}, inSight)),
      drawTile(null, { area: "stash" }, inSight),
      state.moreStashed && make("p.muted", null, `+${state.moreStashed}`)));
}

/** Whoever made it. @param {State} state */
function drawLastRoll({ roll }) {
  if (!roll) return null;
  const lines = [{ text: roll.headline, tone: roll.tone }, ...roll.lines.map((text) => ({ text, tone: "muted" }))];
  return make("section.card", { id: "roll" }, drawHappening({ heading: roll.heading, face: roll.face, lines }));
}

/** @param {State} state */
function drawHistory({ history }) {
  const { words } = table;
  return history.length && make("section.card", { id: "history" },
    make("p.small.muted", null, words.history),
    history.slice(0, LATEST_HAPPENINGS).map(drawHappening),
    history.length > LATEST_HAPPENINGS && actionButton({ label: words.earlier }, showHistory));
}

/** @param {State} state @returns {Child} */
export function drawSheet(state) {
  const footer = make("footer", null,
    make("button", { id: "help-rules", onclick: showRules }, table.words.rules),
    make("button", { id: "language", onclick: showLanguages }, "Язык · Language"));
  const parts = [drawLife, drawMissed, drawShowing, drawHero, drawGear, drawParty, drawScene, drawStash, drawLastRoll, drawHistory];
  return [drawCall(state.lifeDie, "life-die"), drawCall(state.call, "call"), parts.map((draw) => draw(state)), footer];
}
