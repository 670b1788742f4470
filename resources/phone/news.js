// Passing messages: a refusal, the player's own roll, a gift, a wound, their turn.

import { make } from "/dom.js";
import { drawRoll } from "/sheet.js";

const TOAST_MS = 5000;
const toast = document.getElementById("toast");
const told = new Set();
let timer;

export function say(content, look = "") {
  const parts = [content].flat().filter(Boolean);
  toast.replaceChildren(...parts);
  Object.assign(toast, { className: look, hidden: !parts.length });
  clearTimeout(timer);
  timer = setTimeout(() => (toast.hidden = true), TOAST_MS);
}

// What was there when the page opened is no news.
export function tellNews(state, before) {
  const isNew = (kind) => ({ key }) => !told.has(kind + key) && told.add(kind + key);
  const [roll] = state.rolls.filter(isNew("roll"));
  const news = state.news.filter(isNew("news")).reverse();
  if (!before) return;
  if (state.ownTurn?.isNow && !before.ownTurn?.isNow) news.push({ text: state.ownTurn.text, tone: "accent" });
  if (roll || news.length) say([roll && drawRoll(roll), ...news.map(({ text, tone }) => make(`b.${tone}`, null, text))], "news");
  const isCalled = state.call && !before.call;
  if ((news.length || isCalled) && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}
