// The sheet that slides over the page to ask something.

import { byId, make, setChildren } from "./dom.js";
import { shielded } from "./shields.js";
import { fill, isSame, table } from "./table.js";

/**
 * A sheet that `holdsOn` is not closed by a tap outside it. `close` is the label of its last button.
 * @typedef {{title: Child, content: Child, close?: string, holdsOn?: boolean}} Question
 */

const dialog = /** @type {HTMLDialogElement} */ (byId("choice"));
let holdsOn = false;
let refresh = () => {};

export const closeChoice = () => shielded(() => dialog.close());
export const refreshChoice = () => dialog.open && refresh();

/** @param {Question} question */
function draw({ title, content, close = table.words.close, ...rest }) {
  holdsOn = Boolean(rest.holdsOn);
  shielded(() => {
    setChildren(byId("question"), [make("h2", null, title), content, make("button.action.muted.close", { onclick: closeChoice }, close)]);
    if (dialog.open) return;
    dialog.showModal();
    dialog.focus();
    dialog.scrollTop = 0;
  });
}

/** @param {Question} question */
export function present(question) {
  refresh = () => {};
  draw(question);
}

/**
 * Asks about what `select` finds in the state, and again whenever that changes. Once it finds nothing, the sheet
 * says `gone` until it is closed. With an empty `gone` it closes by itself.
 * @template T
 * @param {(state: State) => T | null | undefined | false} select @param {(found: T) => Question} ask
 */
export function presentLive(select, ask, gone = table.words.noLonger) {
  /** @type {unknown} */
  let shown = NaN;
  /** @type {Child} */
  let title = "";
  refresh = () => {
    const found = select(table.state);
    if (!found || (Array.isArray(found) && !found.length)) {
      return gone ? present({ title, content: make("p.bad", null, gone) }) : closeChoice();
    }
    if (isSame(found, shown)) return;
    const question = ask(found);
    [shown, title] = [found, question.title];
    draw(question);
  };
  refresh();
}

/**
 * One that can't be done is dimmed, with its reason. A tap on it does nothing.
 * @param {Button} button @param {() => unknown} [act] @param {string} [look]
 */
export function actionButton({ label, needed, why }, act, look = "") {
  return make(`button.action.${why ? "dimmed" : look}`, { onclick: why ? null : act, disabled: Boolean(why) },
    make("span.grow", null, label, why && make("small", null, why)),
    needed && !why && make("span.tail.accent", null, needed));
}

/** A button that closes the sheet. @param {Button} button @param {() => unknown} act @param {string} [look] */
export function option(button, act, look) {
  const closeAndAct = () => {
    closeChoice();
    act();
  };
  return actionButton(button, closeAndAct, look);
}

/** @param {string} title @param {string} label @param {() => unknown} act @param {string} [note] */
export function confirmFirst(title, label, act, note) {
  present({ title, content: [note && make("p.muted", null, note), option({ label }, act, "primary")] });
}

/**
 * `take` is called only with a whole number within the limits.
 * @param {string} label @param {number} low @param {number} high @param {(number: number) => unknown} take
 */
export function numberForm(label, low, high, take) {
  const properties = { type: "number", inputMode: "numeric", min: low, max: high, required: true, placeholder: label, label };
  const field = /** @type {HTMLInputElement} */ (make("input.action.grow", properties));
  const form = make("form.row", null, field, make("button.action.primary", { id: "go" }, table.words.go));
  // The browser's own message would be in the phone's language, and not in the page's.
  field.oninvalid = () => field.setCustomValidity(fill(table.words.range, { low, high: field.max }));
  field.oninput = () => field.setCustomValidity("");
  form.onsubmit = (event) => {
    event.preventDefault();
    take(field.valueAsNumber);
  };
  return { form, field };
}

dialog.addEventListener("click", ({ target }) => {
  if (target === dialog && !holdsOn && !document.body.matches(".waiting")) closeChoice();
});
