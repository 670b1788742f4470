// Dragging by finger or mouse, from `[data-item]` to `[data-area]`. Browsers' own dragging ignores touch.

const START_PX = 8;
const EDGE_PX = 40;

let press = null;

export const isPressed = () => press !== null;

export function allowDrags({ lift, drop, release }) {
  const placeAt = (event) => document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-area]");

  addEventListener("pointerdown", (event) => {
    const tile = event.target.closest("[data-item]");
    if (tile && event.isPrimary) press = { tile, x: event.clientX, y: event.clientY };
  });

  addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary) return;
    if (!press.ghost) {
      if (Math.hypot(event.clientX - press.x, event.clientY - press.y) < START_PX) return;
      lift();
      press.ghost = document.body.appendChild(press.tile.cloneNode(true));
      press.ghost.classList.add("ghost");
      press.tile.classList.add("lifted");
    }
    Object.assign(press.ghost.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
    press.over?.classList.remove("over");
    press.over = placeAt(event);
    press.over?.classList.add("over");
    if (event.clientY < EDGE_PX) scrollBy(0, -12);
    if (event.clientY > innerHeight - EDGE_PX) scrollBy(0, 12);
  });

  // Or Chrome takes a quick drag for a fling, and swallows the next tap to stop it.
  addEventListener("touchmove", (event) => press?.ghost && event.cancelable && event.preventDefault(), { passive: false });

  for (const ending of ["pointerup", "pointercancel"]) {
    addEventListener(ending, (event) => {
      if (!press || !event.isPrimary) return;
      const { tile, ghost, over } = press;
      press = null;
      ghost?.remove();
      over?.classList.remove("over");
      tile.classList.remove("lifted");
      if (over && over !== tile && ending === "pointerup") drop(tile.dataset.item, over);
      setTimeout(release, 50); // After the click that a tap is about to send.
    });
  }
}
