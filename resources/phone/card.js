// The card of the item that is picked: what it is, at whom it can be aimed, and what can and can't be done with it.

import { actionButton } from "./choice.js";
import { byId, icon, make, setChildren } from "./dom.js";
import { chooseTaker, move, spending, spendSome, useAt, writeOff } from "./gear.js";
import { say } from "./news.js";
import { run, targetOf } from "./orders.js";
import { shielded } from "./shields.js";
import { fill, findItem, isSame, placeOf, table } from "./table.js";

const card = byId("picked");
/** As it was last seen. @type {Item | null} */
let picked = null;
/** The one that was picked just before it. @type {Item | null} */
let former = null;
/** @type {unknown} */
let shown = null;

/** @param {Item | null} item */
export function pick(item) {
  if (item?.id === picked?.id) return;
  [former, picked] = [picked, item];
  if (picked) say("");
  refreshCard();
}

/** Closes the card, and hands its item to `act`. @param {(item: Item) => unknown} act */
export function withPicked(act) {
  const item = picked && findItem(picked.id);
  pick(null);
  if (item) act(item);
}

/** @param {Button} button @param {(item: Item) => unknown} act @param {string} [look] */
const cardButton = (button, act, look) => actionButton(button, () => withPicked(act), look);

/** Its targets are on the card, since the card may be covering them. @param {Use} use */
function useButtons({ label, command, choices = [] }) {
  if (command) return cardButton({ label }, () => run(command), "primary");
  const aimedFirst = [...choices.filter(targetOf), ...choices.filter((choice) => !targetOf(choice))];
  const targets = aimedFirst.map((choice) => {
    const id = targetOf(choice);
    return cardButton(choice, (item) => (id ? useAt(item, id)?.() : run(choice.command)));
  });
  return [make("p.small.muted", null, label), make(".chips.targets", null, targets)];
}

/** @param {Item} item */
function gearButtons({ moves, spendable = 0, charged, gifts = {} }) {
  const { words, state } = table;
  const canLoseOne = spendable > 1 || (spendable === 1 && charged);
  const canGive = state.party.some((ally) => ally.id in gifts);
  return [
    moves.map(({ label, to }) => cardButton({ label }, ({ id }) => move(id, to))),
    canGive && cardButton({ label: words.giveTo }, chooseTaker),
    canLoseOne && cardButton({ label: words.markOff }, ({ id }) => run(spending(id, 1))),
    spendable > 1 && cardButton({ label: words.spendSome }, spendSome),
    spendable === 1 && !charged && cardButton({ label: words.writeOff }, writeOff),
  ];
}

/** One of the two goes to the other's slot. A spell that is absorbed has no slot to give or take. @param {Item} item */
function swapButton(item) {
  const other = former && findItem(former.id);
  if (!other || other.absorbs || item.absorbs || table.state.barred) return null;
  const [moving, staying] = placeOf(item.id) ? [other, item] : [item, other];
  const place = placeOf(staying.id);
  if (!place) return null;
  const button = cardButton({ label: fill(table.words.swap, { item: other.label }) }, () => move(moving.id, place));
  return Object.assign(button, { id: "swap" });
}

/** @param {Item} item @param {Child} [more] */
function titleRow(item, more) {
  return make(".row", null, icon(item.icon, item.kind), make("b.grow", null, item.label), more,
    make("button.square", { id: "close-card", onclick: () => pick(null), label: table.words.close }, icon("ui/x", "muted")));
}

/** @param {Item} item */
function drawCard(item) {
  const { words, state } = table;
  const about = make("p.about.small.muted", null, [item.summary, item.whyUnusable, item.description].filter(Boolean).join("\n"),
    item.lore && make("i", null, `\n${item.lore}`));
  const unfold = () => shielded(() => (more.textContent = about.classList.toggle("whole") ? words.less : words.more));
  const more = make("button.more.small.accent", { id: "more", onclick: unfold }, words.more);
  setChildren(card, [
    titleRow(item, more),
    about,
    state.barred && make("p.small.accent", null, state.barred),
    item.unpacks && make("p.small.accent", null, words.takeOut),
    item.uses?.map(useButtons),
    make(".chips", null, gearButtons(item)),
    item.cannot.map((dimmed) => actionButton(dimmed)),
    swapButton(item),
  ]);
  more.hidden = about.scrollHeight <= about.clientHeight + 1;
}

// The card follows its item. If that is taken, the card stays to say so, however late the player looks.
export function refreshCard() {
  const item = picked && findItem(picked.id);
  picked = item ?? picked;
  for (const tile of document.querySelectorAll("main [data-item]")) {
    tile.classList.toggle("chosen", tile.getAttribute("data-item") === item?.id);
  }
  const now = picked && [picked.id, item, table.state.barred, former && findItem(former.id)];
  if (isSame(now, shown)) return;
  shown = now;
  shielded(() => {
    card.hidden = !picked;
    if (item) drawCard(item);
    else if (picked) setChildren(card, [titleRow(picked), make("p.bad", null, table.words.taken)]);
  });
}
