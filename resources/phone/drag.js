// Dragging by finger or mouse, from `[data-item]` to `[data-area]`. Browsers' own dragging ignores touch.
// A finger lifts a tile by resting on it or by moving sideways; any other swipe is left to scroll the page.

import { byId } from "./dom.js";

const HOLD_MS = 280;
const START_PX = 8;
const EDGE_PX = 36;
const RIM_PX = 8;
const EDGE_REST_MS = 400;
const EDGE_STEP_PX = 8;

/**
 * It `isAimed` if the finger was brought to a place for the item, and not to the very rim of the screen.
 * @typedef {{x: number, y: number}} Point
 * @typedef {object} Press
 * @property {HTMLElement} tile @property {Point} from @property {Point} now @property {number} timer
 * @property {HTMLElement} [ghost] @property {HTMLElement | null} [over]
 * @property {boolean} [hasMoved] @property {boolean} [scrolls] @property {boolean} [isAimed]
 */

/** @type {Press | null} */
let pressed = null;

export const isPressed = () => pressed !== null;

/** @param {Press} press */
function lift(press) {
  clearTimeout(press.timer);
  press.ghost = document.body.appendChild(/** @type {HTMLElement} */ (press.tile.cloneNode(true)));
  press.ghost.classList.add("ghost");
  press.tile.classList.add("lifted");
  document.body.classList.add("dragging");
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(15);
  follow(press);
}

/** @param {Press} press */
function follow(press) {
  if (!press.ghost) return;
  const { x, y } = press.now;
  Object.assign(press.ghost.style, { left: `${x}px`, top: `${y}px` });
  press.over?.classList.remove("over");
  press.over = document.elementFromPoint(x, y)?.closest("[data-area]");
  press.over?.classList.add("over");
}

/**
 * Every frame, since a finger that rests at the edge sends no events. The page keeps still for a finger that
 * has only just come there, or that is aimed.
 * @param {Press} press
 */
function scrollAtEdges(press, since = performance.now()) {
  if (pressed !== press) return;
  const isAtTop = press.now.y < byId("vitals").offsetHeight;
  const isAtBottom = press.now.y > innerHeight - EDGE_PX && !press.isAimed;
  const direction = Number(isAtBottom) - Number(isAtTop);
  if (direction && performance.now() - since > EDGE_REST_MS) {
    scrollBy(0, direction * EDGE_STEP_PX);
    follow(press);
  }
  requestAnimationFrame(() => scrollAtEdges(press, direction ? since : performance.now()));
}

/** @param {{start: () => void, drop: (id: string, place: Place) => void, release: () => void}} handlers */
export function allowDrags({ start, drop, release }) {
  addEventListener("pointerdown", (event) => {
    const tile = /** @type {Element} */ (event.target).closest("[data-item]:not(.fixed)");
    if (!(tile instanceof HTMLElement) || !event.isPrimary || event.button || pressed) return;
    const point = { x: event.clientX, y: event.clientY };
    /** @type {Press} */
    const press = { tile, from: point, now: point, timer: setTimeout(() => lift(press), HOLD_MS) };
    pressed = press;
  });

  addEventListener("pointermove", (event) => {
    const press = pressed;
    if (!press || !event.isPrimary || press.scrolls) return;
    press.now = { x: event.clientX, y: event.clientY };
    const [across, along] = [Math.abs(press.now.x - press.from.x), Math.abs(press.now.y - press.from.y)];
    if (!press.hasMoved && Math.hypot(across, along) >= START_PX) {
      clearTimeout(press.timer);
      press.scrolls = !press.ghost && event.pointerType !== "mouse" && across < 2 * along;
      if (press.scrolls) return;
      press.hasMoved = true;
      start();
      if (!press.ghost) lift(press);
      scrollAtEdges(press);
    }
    follow(press);
    press.isAimed = Boolean(press.over) && press.now.y < innerHeight - RIM_PX;
  });

  // A lifted tile keeps the page still, and the long-press menu shut.
  addEventListener("touchmove", (event) => pressed?.ghost && event.cancelable && event.preventDefault(), { passive: false });
  addEventListener("contextmenu", (event) => pressed && event.preventDefault());

  /** @param {PointerEvent} event */
  function end(event) {
    if (!pressed || !event.isPrimary) return;
    const { tile, ghost, over, hasMoved, timer } = pressed;
    pressed = null;
    clearTimeout(timer);
    ghost?.remove();
    over?.classList.remove("over");
    tile.classList.remove("lifted");
    document.body.classList.remove("dragging");
    if (hasMoved && over && over !== tile && event.type === "pointerup") drop(tile.dataset.item ?? "", over.dataset);
    setTimeout(release, 50); // After the click that a tap is about to send.
  }
  addEventListener("pointerup", end);
  addEventListener("pointercancel", end);
}
