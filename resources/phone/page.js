// Follows the laptop, and draws each state that it sends.

import { pick, refreshCard } from "./card.js";
import { closeChoice, refreshChoice } from "./choice.js";
import { byId, setChildren } from "./dom.js";
import { allowDrags, isPressed } from "./drag.js";
import { move } from "./gear.js";
import { fetchWords, follow } from "./laptop.js";
import { noteContact, tellNews, whatWasMissed } from "./news.js";
import { isOnThePad, noteState } from "./orders.js";
import { drawSheet, drawVitals } from "./sheet.js";
import { shielded } from "./shields.js";
import { dieAwaited, isSame, table } from "./table.js";

const [vitals, sheet, trouble, bottom] = ["vitals", "sheet", "trouble", "bottom"].map(byId);
/** @type {State | undefined} */
let drawn;
/** @type {unknown[]} */
let heldUp = [];

/** What stands at the top of the sheet, and is for the player to see now. @param {State} state */
function thingsHeldUp(state) {
  const { call, lifeDie, showing, lifeNote, lifeRoll } = state;
  return [call?.text, lifeDie?.text, showing, lifeNote, lifeRoll?.command, whatWasMissed(state)[0]?.number];
}

// Not under a finger: a tile that is replaced in mid-drag stops getting its events.
function draw() {
  const { state } = table;
  if (drawn === state || isPressed()) return;
  const now = thingsHeldUp(state);
  shielded(() => {
    setChildren(sheet, drawSheet(state));
    if (now.some((thing, index) => thing && !isSame(thing, heldUp[index]))) scrollTo(0, 0);
  });
  [drawn, heldUp] = [state, now];
  refreshCard();
}

/** @param {State} state */
function show(state) {
  // The GM has changed the laptop's language, and the page's own words are in the old one.
  if (state.language !== table.words.language) return location.reload();
  /** @type {State | undefined} */
  const before = table.state;
  table.state = state;
  document.title = `${state.hero.name} · ${table.words.title}`;
  // An open pad must not take the face that is rolled for the GM's call. A roll that is half typed waits.
  const awaited = dieAwaited(state);
  if (awaited && before && awaited.text !== dieAwaited(before)?.text && !isOnThePad(awaited.command)) {
    closeChoice();
    pick(null);
  }
  noteState(state, before);
  tellNews(state, before);
  setChildren(vitals, drawVitals(state));
  draw();
  refreshChoice();
}

/** @param {Problem} problem */
function report(problem) {
  table.problem = problem;
  noteContact(Boolean(problem));
  document.body.classList.toggle("offline", Boolean(problem));
  Object.assign(trouble, { hidden: !problem, textContent: problem ? table.words[problem] : "" });
  // A link that is refused shows nothing of the game, even if the laptop then falls silent.
  if (problem !== "offline") vitals.hidden = sheet.hidden = bottom.hidden = problem === "badLink";
  if (problem !== "badLink") return;
  pick(null);
  closeChoice();
}

// Whatever the item's card covers can be scrolled clear of it.
new ResizeObserver(() => (document.body.style.paddingBottom = `${byId("picked").offsetHeight + 10}px`)).observe(byId("picked"));
allowDrags({ start: () => pick(null), drop: move, release: draw });
fetchWords().then((words) => {
  table.words = words;
  document.documentElement.lang = words.language;
  follow(show, report);
});
