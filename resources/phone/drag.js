// Dragging by finger or mouse, from `[data-item]` to `[data-area]`. Browsers' own dragging ignores touch.
// A finger lifts a tile by resting on it or by moving sideways; any other swipe is left to scroll the page.

const HOLD_MS = 280;
const START_PX = 8;
const EDGE_PX = 36;
const RIM_PX = 8;
const EDGE_REST_MS = 400;
const EDGE_STEP_PX = 8;

let press = null;

export const isPressed = () => press !== null;

function lift() {
  clearTimeout(press.timer);
  press.ghost = document.body.appendChild(press.tile.cloneNode(true));
  press.ghost.classList.add("ghost");
  press.tile.classList.add("lifted");
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(15);
  follow();
}

function follow() {
  const { x, y } = press.now;
  Object.assign(press.ghost.style, { left: `${x}px`, top: `${y}px` });
  press.over?.classList.remove("over");
  press.over = document.elementFromPoint(x, y)?.closest("[data-area]");
  press.over?.classList.add("over");
}

// Every frame, since a finger that rests at the edge sends no events. The page keeps still for a finger
// that has only just come there, or was brought to an ally and not to the very rim.
function scrollAtEdges(dragged, since = performance.now()) {
  if (press !== dragged) return;
  const top = document.querySelector("header").offsetHeight;
  const direction = press.isAimed ? 0 : (press.now.y > innerHeight - EDGE_PX) - (press.now.y < top);
  if (direction && performance.now() - since > EDGE_REST_MS) {
    scrollBy(0, direction * EDGE_STEP_PX);
    follow();
  }
  requestAnimationFrame(() => scrollAtEdges(dragged, direction ? since : performance.now()));
}

export function allowDrags({ start, drop, release }) {
  addEventListener("pointerdown", (event) => {
    const tile = event.target.closest("[data-item]:not(.fixed)");
    if (!tile || !event.isPrimary || event.button || press) return;
    const point = { x: event.clientX, y: event.clientY };
    press = { tile, from: point, now: point, timer: setTimeout(lift, HOLD_MS) };
  });

  addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary || press.scrolls) return;
    press.now = { x: event.clientX, y: event.clientY };
    const [across, along] = ["x", "y"].map((axis) => Math.abs(press.now[axis] - press.from[axis]));
    if (!press.moved && Math.hypot(across, along) >= START_PX) {
      clearTimeout(press.timer);
      press.scrolls = !press.ghost && event.pointerType !== "mouse" && across < 2 * along;
      if (press.scrolls) return;
      press.moved = true;
      start();
      if (!press.ghost) lift();
      scrollAtEdges(press);
    }
    if (press.ghost) follow();
    press.isAimed = press.over?.matches(".ally") && press.now.y < innerHeight - RIM_PX;
  });

  // A lifted tile keeps the page still, and the long-press menu shut.
  addEventListener("touchmove", (event) => press?.ghost && event.cancelable && event.preventDefault(), { passive: false });
  addEventListener("contextmenu", (event) => press && event.preventDefault());

  for (const ending of ["pointerup", "pointercancel"]) {
    addEventListener(ending, (event) => {
      if (!press || !event.isPrimary) return;
      const { tile, ghost, over, moved, timer } = press;
      press = null;
      clearTimeout(timer);
      ghost?.remove();
      over?.classList.remove("over");
      tile.classList.remove("lifted");
      if (moved && over && over !== tile && ending === "pointerup") drop(tile.dataset.item, over.dataset);
      setTimeout(release, 50); // After the click that a tap is about to send.
    });
  }
}
