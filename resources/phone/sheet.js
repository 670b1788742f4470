// Draws the state. `on` holds what a tap does.

import { icon, make } from "/dom.js";

function healthTone({ health, max_health }) {
  return health * 3 > max_health * 2 ? "good" : health * 3 > max_health ? "accent" : "bad";
}

function top(state, words) {
  return make("header.row", null,
    make(".grow", null,
      make("p.line.small.muted", null, state.place),
      make(`p.line.${state.hero.hasTurn ? "accent" : ""}`, null, make("b", null, state.turn))),
    make(".end.small", null, make("p.muted", null, words.difficulty),
      state.shift && make(`b.${state.shift.tone}`, { id: "shift" }, state.shift.text)),
    make("b.number.accent", { id: "difficulty" }, `${state.difficulty}`));
}

function heroCard({ hero, shift, aid, helps, call }, words, on) {
  const bar = make(`.bar.grow.${healthTone(hero)}`, null,
    make("", { css: { width: `${(100 * hero.health) / hero.max_health}%` } }));
  const stats = hero.stats.map((stat) =>
    make("button.stat", { disabled: !stat.choices.length, onclick: () => on.stat(stat), data: { stat: stat.key }, label: stat.name },
      make("span.small.muted", null, stat.short), make("b", null, stat.bonus), make(`span.small.${shift?.tone ?? "accent"}`, null, stat.needed)));
  return make(`section.card.${hero.life ? "fallen" : hero.hasTurn ? "turn" : ""}`, null,
    make(".row", null,
      make("h1.line.grow", { css: { "--hero": hero.color } }, hero.name),
      make("span.armor", { label: words.defense }, icon("ui/shield", "")), make("b", null, `${hero.defense}`),
      make("button.coin", { disabled: !hero.coin, onclick: on.coin, label: words.coin },
        icon("ui/coin", hero.coin ? "accent" : "faint"))),
    make(".row", { id: "health" },
      hero.life ? [icon("ui/skull", "bad"), make("b.bad", null, hero.life)]
        : [make("b", null, `${hero.health}/${hero.max_health}`), bar]),
    hero.effects.length > 0 && make(".chips", { id: "conditions" }, hero.effects.map(({ label, about, tone }) =>
      make(`button.chip.${tone}`, { onclick: () => on.tell(about) }, label))),
    call && make(".row.call", { id: "call" }, make("b.grow", null, call.text), make("b.number.accent", null, call.needed)),
    make(".stats", null, stats),
    aid.length > 0 && make(".chips", { id: "aid" }, aid.map(({ label, needed, command }) =>
      make("button.chip.aid", { onclick: () => on.run(command) }, make("span.line", null, label), make("span.accent", null, needed)))),
    helps.length > 0 && make(".chips", null, make("button.chip.aid", { id: "help", onclick: on.help }, words.help)));
}

function tile(item, place, words, on) {
  if (!item) return make("button.slot", { data: place, label: words.emptySlot, onclick: on.place });
  return make("button.slot.item", { data: { ...place, item: item.id }, onclick: (event) => on.item(item, event) },
    icon(item.icon, item.kind), make("span.name", null, item.label), item.die && make("span.die.muted", null, item.die));
}

function gear({ hero }, words, on) {
  const areas = hero.areas.flatMap((area) => [
    make(".row.small.muted", null, make("span.grow", null, area.title), area.note),
    make(".slots", null, area.slots.map((item, slot) => tile(item, { area: area.key, hero: hero.id, slot }, words, on))),
  ]);
  const spells = hero.absorbed.map((spell) =>
    make("button.chip.wis_spell", { onclick: () => on.spell(spell) }, icon(spell.icon, ""), make("span.line", null, spell.label)));
  return make("section.card", null, areas, spells.length > 0 && make(".chips", { label: words.absorbed }, spells));
}

function party(state, words, on) {
  return make("section.party", { label: words.party }, state.party.map((ally) =>
    make(`button.ally.${ally.hasTurn ? "turn" : ""}`, { data: { area: "backpack", hero: ally.id }, onclick: on.place },
      make("b.line", { css: { "--hero": ally.color } }, ally.name),
      make(".row", null,
        make(`span.grow.${healthTone(ally)}`, null, ally.life || `${ally.health}/${ally.max_health}`),
        ally.coin && icon("ui/coin", "accent")))));
}

function stash(state, words, on) {
  const tiles = [...state.stash].reverse().map((item) => tile(item, {}, words, on));
  return make("section.card", { id: "stash", data: { area: "stash" }, onclick: on.place },
    make("p.heading.small.muted", null, state.stashTitle),
    make(".slots", null, tiles, make("button.slot", { label: words.emptySlot }),
      state.moreStashed > 0 && make("p.muted", null, `+${state.moreStashed}`)));
}

function lastRoll({ roll }) {
  return roll && make("section.card", { id: "roll" }, make(".row", null,
    roll.face !== null && make("b.face", null, `${roll.face}`),
    make(".grow", null,
      make("p.line.small.muted", null, roll.heading), make(`b.${roll.tone}`, null, roll.headline),
      roll.lines.map((line) => make(`p.small.${roll.face === null ? "" : "muted"}`, null, line)))));
}

function scene({ targets, timers }, words) {
  return targets.length + timers.length > 0 && make("section.card", { id: "scene", label: words.scene },
    make(".chips", null,
      timers.map((timer) => make("span.chip.accent", null, icon("ui/timer", ""), make("span.line", null, timer))),
      targets.map((target) => make(`span.chip.${target.done ? "done" : ""}`, null,
        icon(target.icon, target.kind), make("span.line", null, target.name), target.left && make("b", null, target.left),
        target.effects.map(({ label, tone }) => make(`span.small.${tone}`, null, label))))));
}

export function drawSheet(state, words, on) {
  const other = words.language === "ru" ? ["en", "English"] : ["ru", "Русский"];
  const footer = make("footer", null, make("button", { onclick: () => (location.search = `?lang=${other[0]}`) }, other[1]));
  const parts = [top, heroCard, gear, party, lastRoll, scene, stash].map((draw) => draw(state, words, on));
  return [...parts.filter(Boolean), footer];
}
