// The item that is picked: its card, and what can be done with it.

import { option, present } from "/choice.js";
import { icon, make, named } from "/dom.js";
import { say } from "/news.js";
import { choose, chooseSeveral, run } from "/orders.js";
import { fill, findItem, placeOf, table } from "/table.js";

const panel = document.getElementById("picked");
let picked = null;
let former = null;
let shown = "";

const isStashed = (id) => table.state.stash.some((item) => item.id === id);
const isMovable = (id) => !table.state.barred && Boolean(placeOf(id) || isStashed(id));
const gift = (id, ally) => ({ do: "move_item", item: id, area: "backpack", hero: ally.id });
const gifts = (id) => table.state.party.filter((ally) => !ally.refuses && placeOf(id))
  .map((ally) => ({ label: ally.name, command: gift(id, ally) }));

function actionsFor(item) {
  const { words } = table;
  const uses = (item.uses ?? []).map(({ label, command, several }, index) => [label, () =>
    command ? run(command) : (several ? chooseSeveral : choose)(item.label, () => findItem(item.id)?.uses?.[index]?.choices), true]);
  const moves = item.moves.map(({ label, command }) => [label, () => runMove(item, command)]);
  const giving = isMovable(item.id) && gifts(item.id).length ? [[words.giveTo, () => choose(item.label, () => gifts(item.id))]] : [];
  return [...uses, ...(item.markOff ? [[words.markOff, () => run(item.markOff)]] : []), ...moves, ...giving];
}

// One of the two goes to the other's slot. A spell that is absorbed has no slot to give or take.
function swapButton(item) {
  const other = findItem(former);
  if (!other || other.absorbs || item.absorbs || !isMovable(item.id)) return null;
  const [moving, staying] = placeOf(item.id) ? [other, item] : [item, other];
  const onclick = () => move(moving.id, placeOf(staying.id));
  return placeOf(staying.id) && make("button.action.line", { id: "swap", onclick }, fill(table.words.swap, { item: other.label }));
}

function drawPanel(item) {
  const { words } = table;
  const actions = actionsFor(item).map(([text, act, isUse], index) =>
    make(`button.action.${isUse && !index ? "primary" : ""}`, { onclick: () => (pick(null), act()) }, text));
  const about = make("p.about.small.muted", null, [item.summary, item.whyUnusable, item.description].filter(Boolean).join("\n"),
    item.lore && make("i", null, `\n${item.lore}`));
  const title = named(item.label, "b.grow");
  const name = title.firstChild;
  const unfold = () => {
    name.classList.toggle("line");
    more.textContent = about.classList.toggle("whole") ? words.less : words.more;
  };
  const more = make("button.more.small.accent", { id: "more", onclick: unfold }, words.more);
  panel.replaceChildren(...[
    make(".row", null, icon(item.icon, item.kind), title, more,
      make("button.coin", { onclick: () => pick(null), label: words.close }, icon("ui/x", "muted"))),
    about,
    item.unpacks && make("p.small.accent", null, words.takeOut),
    actions.length > 0 && make(".chips", null, actions),
    swapButton(item),
  ].filter(Boolean));
  more.hidden = about.scrollHeight <= about.clientHeight + 1 && name.scrollWidth <= name.clientWidth;
}

// The card follows its item, and goes when the item does.
export function refreshPicked() {
  const item = picked && findItem(picked);
  if (!item) picked = null;
  for (const tile of document.querySelectorAll("main [data-item]")) tile.classList.toggle("chosen", tile.dataset.item === picked);
  panel.hidden = !item;
  const now = item ? JSON.stringify([item, gifts(picked), former && findItem(former)]) : "";
  if (item && now !== shown) drawPanel(item);
  shown = now;
}

export function pick(id) {
  [former, picked] = [picked, id === picked ? null : id];
  if (picked) say("");
  refreshPicked();
}

function runMove(item, command) {
  const { words, state } = table;
  if (item.absorbs && command.hero === state.hero.id) {
    present(fill(words.askAbsorb, { item: item.label }), option(words.absorb, "", () => run(command)));
  } else {
    run(command);
  }
}

export function move(id, { area, hero, slot }) {
  const item = findItem(id);
  pick(null);
  if (!item || !isMovable(id) || (area === "stash" && isStashed(id))) return;
  runMove(item, { do: "move_item", item: id, area, hero, slot: slot && Number(slot) });
}

export const movePicked = (place) => picked && move(picked, place);

// Someone who was only reading may touch an ally, so a tap asks first.
export function offerPicked(ally) {
  const item = picked && findItem(picked);
  pick(null);
  if (!item || !placeOf(item.id) || !isMovable(item.id)) return;
  if (ally.refuses) return say(ally.refuses);
  present(fill(table.words.askGive, { item: item.label, name: ally.name }),
    option(table.words.give, "", () => run(gift(item.id, ally))));
}

// As in the window: an item, and then its target. One for several goes on to ask who else.
export function aimPicked(target) {
  const item = picked && findItem(picked);
  const isAtIt = ({ command }) => (command.target ?? command.targets?.[0]) === target.id;
  const index = item ? (item.uses ?? []).findIndex(({ choices }) => choices?.some(isAtIt)) : -1;
  if (index < 0) return;
  pick(null);
  const { several, choices } = item.uses[index];
  if (several) chooseSeveral(item.label, () => findItem(item.id)?.uses?.[index]?.choices, [target.id]);
  else run(choices.find(isAtIt).command);
}
