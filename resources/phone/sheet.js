// Draws the state. `on` holds what a tap does.

import { icon, make, named } from "/dom.js";
import { pictureAddress } from "/laptop.js";

function healthTone({ health, max_health }) {
  return health * 3 > max_health * 2 ? "good" : health * 3 > max_health ? "accent" : "bad";
}

// A picture that is missing takes no room.
function picture(name, look = "portrait") {
  if (!name) return null;
  const image = make(`img.${look}`, { alt: "", hidden: true, draggable: false });
  pictureAddress(name).then((src) => src && Object.assign(image, { src, hidden: false }));
  return image;
}

// What stays in view however the page is scrolled.
export function drawVitals({ hero, turn, ownTurn, difficulty, shift }, words, on) {
  const bar = make(`.bar.grow.${healthTone(hero)}`, null,
    make("", { css: { width: `${(100 * hero.health) / hero.max_health}%` } }));
  const health = make(".row", { id: "health" },
    hero.life ? [icon("ui/skull", "bad"), make("b.bad.line.grow", null, hero.life)]
      : [make("b", null, `${hero.health}/${hero.max_health}`), bar]);
  return [
    make(".row", null,
      picture(hero.picture),
      make(".grow", null, make("h1", { css: { "--hero": hero.color } }, named(hero.name)), health),
      make("span.armor", { label: words.defense }, icon("ui/shield", "")), make("b", null, `${hero.defense}`),
      make("button.coin", { id: "coin", disabled: !hero.coin || hero.benched, onclick: on.coin, label: words.coin },
        icon("ui/coin", hero.coin ? "accent" : "faint"))),
    make(".row", null,
      make("span", { id: "link" }),
      make(`b.line.grow.${ownTurn?.isNow ? "accent.own" : ""}`, { id: "turn" }, ownTurn?.text ?? turn),
      shift ? make(`b.small.${shift.tone}`, { id: "shift" }, shift.text) : make("span.small.muted", null, words.difficulty),
      make("b.accent", { id: "difficulty" }, `${difficulty}`)),
  ];
}

function showing({ showing }) {
  return showing && make("section.card", { id: "showing" }, picture(showing.picture, ""), showing.text && make("p", null, showing.text));
}

const barred = (state) => state.barred && make("p.card", { id: "barred" }, state.barred);

function call({ call }, words, on) {
  return call && make("button.row.call", { id: "call", disabled: !call.canAnswer, onclick: on.call },
    make(".grow", null, make("b", null, call.text), make(`p.small.${call.tone}`, null, call.note)),
    make("b.number.accent", null, call.needed));
}

function heroCard({ hero, shift, aid, helps, halfTyped }, words, on) {
  const stats = hero.stats.map((stat) =>
    make("button.stat", { onclick: () => on.stat(stat), data: { stat: stat.key }, label: stat.name },
      make("span.small.muted", null, stat.short), make("b", null, stat.bonus), make(`span.small.${shift?.tone ?? "accent"}`, null, stat.needed)));
  return make(`section.card.${hero.life ? "fallen" : ""}`, null,
    hero.effects.length > 0 && make(".chips", { id: "conditions" }, hero.effects.map(({ label, about, tone }) =>
      make(`button.chip.${tone}`, { onclick: () => on.tell(about) }, named(label)))),
    make(".stats", null, stats),
    halfTyped.length > 0 && make(".chips", { id: "half-typed" }, halfTyped.map(({ label, command }) =>
      make("button.chip.aid", { onclick: () => on.run(command) }, named(label)))),
    aid.length + helps.length > 0 && make(".chips", { id: "aid" },
      aid.map(({ label, needed, command }) =>
        make("button.chip.aid", { onclick: () => on.run(command) }, named(label), make("span.accent", null, needed))),
      helps.length > 0 && make("button.chip.aid", { id: "help", onclick: on.help }, words.help)));
}

function tile(item, place, { barred }, words, on) {
  if (!item) return make("button.slot", { data: place, label: words.emptySlot, onclick: on.place });
  return make(`button.slot.item.${barred ? "fixed" : ""}`, { data: { ...place, item: item.id }, label: item.label, onclick: (event) => on.item(item, event) },
    icon(item.icon, item.kind), make("span.name", null, item.name),
    item.count && make("b.count", null, item.count), item.die && make("span.die.muted", null, item.die));
}

function gear(state, words, on) {
  const { hero } = state;
  const areas = hero.areas.flatMap((area) => [
    make(".row.small.muted", null, make("span.grow", null, area.title), area.note),
    make(".slots", null, area.slots.map((item, slot) => tile(item, { area: area.key, hero: hero.id, slot }, state, words, on))),
  ]);
  const spells = hero.absorbed.map((spell) =>
    make("button.chip.wis_spell", { onclick: (event) => on.item(spell, event) }, icon(spell.icon, ""), named(spell.label)));
  return make("section.card", null, areas, spells.length > 0 && make(".chips", { label: words.absorbed }, spells));
}

// A dog or a hireling carries nothing, so a tap on one aims the picked item at it.
function follower(ally, on) {
  return make("button.ally.follower", { onclick: () => on.target(ally) },
    make("b", null, named(ally.name)),
    make(".row", null,
      picture(ally.picture), icon(ally.icon, ""),
      make(`span.grow.${healthTone(ally)}`, null, ally.life || ally.left)),
    ally.effects.map(({ label, tone }) => make(`span.line.${tone}`, null, label)));
}

function party(state, words, on) {
  return make("section.party", { label: words.party }, state.party.map((ally) =>
    make(`button.ally.${ally.hasTurn ? "turn" : ""}`, { data: { area: "backpack", hero: ally.id }, onclick: () => on.ally(ally) },
      make("b", { css: { "--hero": ally.color } }, named(ally.name)),
      make(".row", null,
        picture(ally.picture),
        make(`span.grow.${healthTone(ally)}`, null, ally.life || `${ally.health}/${ally.max_health}`),
        ally.coin && icon("ui/coin", "accent")))),
    state.allies.map((ally) => follower(ally, on)));
}

function stash(state, words, on) {
  const tiles = [...state.stash].reverse().map((item) => tile(item, {}, state, words, on));
  return make("section.card", { id: "stash", data: { area: "stash" }, onclick: on.place },
    make("p.heading.small.muted", null, state.stashTitle),
    make(".slots", null, tiles, make("button.slot", { label: words.emptySlot }),
      state.moreStashed > 0 && make("p.muted", null, `+${state.moreStashed}`)));
}

export function drawRoll(roll) {
  return make(".row", null,
    roll.face !== null && make("b.face", null, `${roll.face}`),
    make(".grow", null,
      make(".small.muted", null, named(roll.heading)), make(`b.${roll.tone}`, null, roll.headline),
      roll.lines.map((line) => make(`p.small.${roll.face === null ? "" : "muted"}`, null, line))));
}

const lastRoll = ({ roll }) => roll && make("section.card", { id: "roll" }, drawRoll(roll));

function ownRolls({ rolls }, words) {
  return rolls.length > 0 && make("section.card", { id: "rolls" }, make("p.small.muted", null, words.ownRolls),
    rolls.map((roll, age) => drawRoll(age ? { ...roll, lines: [] } : roll)));
}

function scene({ place, targets, timers }, words, on) {
  return make("section.card", { id: "scene", label: words.scene },
    make("p.line.small.muted", null, place),
    targets.length + timers.length > 0 && make(".chips", null,
      timers.map((timer) => make("span.chip.accent", null, icon("ui/timer", ""), named(timer))),
      targets.map((target) => make(`span.chip.${target.done ? "done" : ""}`, { onclick: () => on.target(target) },
        picture(target.picture), icon(target.icon, target.kind), named(target.name), target.left && make("b.tail", null, target.progress || target.left),
        target.effects.map(({ label, tone }) => make(`span.small.${tone}`, null, label))))));
}

export function drawSheet(state, words, on) {
  const other = words.language === "ru" ? ["en", "English"] : ["ru", "Русский"];
  const footer = make("footer", null,
    make("button", { id: "help-rules", onclick: on.rules }, words.rules),
    make("button", { onclick: () => (location.search = `?lang=${other[0]}`) }, other[1]));
  const parts = [barred, call, showing, heroCard, gear, party, scene, lastRoll, ownRolls, stash].map((draw) => draw(state, words, on));
  return [...parts.filter(Boolean), footer];
}
