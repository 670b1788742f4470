// What the player is told: a refusal, what has just happened to their hero, and what they missed.

import { byId, make, setChildren } from "./dom.js";
import { linkName } from "./laptop.js";
import { shielded } from "./shields.js";
import { dieAwaited, isOwnTurn, isSame } from "./table.js";

const NEWS_MS = 5000;
const MOST_AT_ONCE = 3;
const STORED_AS = `seen ${linkName}`;
const toast = byId("toast");

/** It stays until it is tapped, or the player does something else. */
let refusal = "";
/** @type {Child} */
let news = null;
let newsTimer = 0;
/** The numbers of what happened while nobody was looking. @type {number[]} */
let missed = [];
let toldUpTo = recall();
let isAway = false;

// A locked phone may lose the page, so the number of the last thing seen is kept. A browser may forbid that.
function recall() {
  try {
    return Number(localStorage.getItem(STORED_AS) ?? Infinity);
  } catch {
    return Infinity;
  }
}

function remember() {
  try {
    localStorage.setItem(STORED_AS, `${Math.min(toldUpTo, ...missed.map((number) => number - 1))}`);
  } catch {
    // Then only what happens while the page stays loaded can be missed.
  }
}

function drawToast() {
  shielded(() => {
    setChildren(toast, [news, refusal && make("p.refusal", null, refusal)]);
    Object.assign(toast, { className: refusal ? "" : "news", hidden: !(news || refusal) });
  });
}

/** Says why something was not done. With no text, the toast goes. @param {string} text */
export function say(text) {
  [refusal, news] = [text, null];
  drawToast();
}

/** For a few seconds. @param {Child} content */
function tell(content) {
  news = content;
  drawToast();
  clearTimeout(newsTimer);
  if (content) newsTimer = setTimeout(() => tell(null), NEWS_MS);
}

/** @param {Pick<Happening, "heading" | "face" | "lines"> & {isUndone?: boolean}} happening */
export function drawHappening({ heading, face, lines, isUndone }) {
  return make(`.row.happening.${isUndone ? "undone" : ""}`, null,
    face !== null && make("b.face", null, `${face}`),
    make(".grow", null,
      heading && make(`p.small.${isUndone ? "accent" : "muted"}`, null, heading),
      lines.map(({ text, tone }) => make(tone === "muted" ? "p.told.small.muted" : `p.told.strong.${tone}`, null, text))));
}

/** @param {State} state */
export const whatWasMissed = ({ history }) => history.filter(({ number }) => missed.includes(number));

export function forgetMissed() {
  missed = [];
  remember();
}

/** @param {boolean} isOutOfTouch */
export function noteContact(isOutOfTouch) {
  isAway = isOutOfTouch || document.hidden;
}

/**
 * When the GM takes a step back, the later ones are played again under new numbers. They are no news.
 * @param {State} state @param {State | undefined} before
 */
function freshIn(state, before) {
  const struck = before?.history.filter((old) => !state.history.some(({ number }) => number === old.number)) ?? [];
  const oldestKept = Math.min(...state.history.map(({ number }) => number));
  /** @param {Happening} one */
  const isRetold = (one) => !one.isUndone && struck.some((old) => old.number > oldestKept && isSame(old.lines, one.lines));
  return state.history.filter((one) => one.number > toldUpTo && one.isNews && !isRetold(one));
}

/** @param {State} state @param {State | undefined} before */
export function tellNews(state, before) {
  const fresh = freshIn(state, before);
  toldUpTo = state.history[0]?.number ?? 0;
  const isLooking = before && !isAway;
  if (!isLooking) missed.push(...fresh.map(({ number }) => number));
  remember();
  if (!isLooking) return;
  const told = fresh.slice(0, MOST_AT_ONCE).reverse().map(drawHappening);
  if (isOwnTurn(state) && !isOwnTurn(before)) told.push(make("b.accent", null, state.ownTurn?.text));
  if (told.length) tell(told);
  const isCalled = (dieAwaited(state) && !dieAwaited(before)) || (state.lifeRoll?.command && !before.lifeRoll?.command);
  if ((told.length || isCalled) && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}

toast.addEventListener("click", () => say(""));
document.addEventListener("visibilitychange", () => (isAway ||= document.hidden));
