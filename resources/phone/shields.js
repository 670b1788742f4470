// No tap lands on something else. Wherever a button comes, goes or moves, a clear shield takes the taps for a
// moment: they are the second half of a double tap, or were meant for what stood there before.

import { byId, make } from "./dom.js";

export const SHIELD_MS = 450;
const TAPPABLE = "button, label, input, #picked, #toast";
// A button that has moved by less is still under the finger.
const SAME_PLACE_PX = 12;
const dialog = /** @type {HTMLDialogElement} */ (byId("choice"));

/** @typedef {{meaning: string, rect: DOMRect, isOnTop: boolean}} Spot */

/** A button stays the same one while its numbers change, if its data or its id says what it is. @param {HTMLElement} element */
function meaningOf(element) {
  const data = Object.values(element.dataset).join(" ");
  return data || element.id || element.textContent || "";
}

/** @returns {Spot[]} */
function spotsInSight() {
  const elements = /** @type {NodeListOf<HTMLElement>} */ ((dialog.open ? dialog : document).querySelectorAll(TAPPABLE));
  return [...elements]
    .map((element) => ({ meaning: meaningOf(element), rect: element.getBoundingClientRect(), isOnTop: !element.closest("main") }))
    .filter(({ rect }) => rect.height && rect.bottom > 0 && rect.top < innerHeight);
}

/** @param {Spot[]} spots @param {Spot[]} others */
function missingFrom(spots, others) {
  return spots.filter(({ meaning, rect }) => !others.some((other) =>
    other.meaning === meaning && Math.hypot(other.rect.x - rect.x, other.rect.y - rect.y) < SAME_PLACE_PX));
}

/** @param {DOMRect} rect @param {boolean} isOnTop Otherwise it lies under the item's card, as its button does. */
function shield({ x, y, width, height }, isOnTop) {
  const css = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
  const element = make(`.shield.${isOnTop ? "on-top" : ""}`, { css });
  // Nothing outside an open dialog can lie over it.
  (dialog.open ? dialog : document.body).append(element);
  setTimeout(() => element.remove(), SHIELD_MS);
}

/** Every change of what is on the screen goes through this. @param {() => void} change */
export function shielded(change) {
  const [wasOpen, before] = [dialog.open, spotsInSight()];
  change();
  if (dialog.open !== wasOpen) return shield(new DOMRect(0, 0, innerWidth, innerHeight), true);
  const after = spotsInSight();
  for (const { rect, isOnTop } of [...missingFrom(before, after), ...missingFrom(after, before)]) shield(rect, isOnTop);
}
