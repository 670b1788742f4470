// The sheet that slides over the page to ask something.

import { make, named } from "/dom.js";
import { table } from "/table.js";

// The second half of a double tap must not choose whatever has just come under the finger.
const OPENING_MS = 300;
const dialog = document.getElementById("choice");
let followed = null;

export const closeChoice = () => dialog.close();

export function present(title, ...content) {
  followed = null;
  dialog.replaceChildren(make("", null, make("h2", null, title), content.flat(),
    make("button.action.muted", { onclick: closeChoice }, table.words.close)));
  if (!dialog.open) {
    dialog.classList.add("opening");
    setTimeout(() => dialog.classList.remove("opening"), OPENING_MS);
    dialog.showModal();
  }
  dialog.focus();
  dialog.scrollTop = 0;
}

export function option(label, needed, act) {
  return make("button.action", { onclick: () => (closeChoice(), act()) },
    named(label), needed && make("span.tail.accent", null, needed));
}

// Shows what `select` finds in the state, again whenever that changes, and closes once it finds nothing.
export function presentLive(select, draw) {
  const found = select(table.state);
  if (!found || found.length === 0) return closeChoice();
  draw(found);
  followed = { select, draw, shown: JSON.stringify(found) };
}

export function refreshChoice() {
  if (dialog.open && followed && JSON.stringify(followed.select(table.state)) !== followed.shown) {
    presentLive(followed.select, followed.draw);
  }
}

dialog.addEventListener("click", ({ target }) => {
  if (target === dialog && !dialog.matches(".opening, .waiting *")) closeChoice();
});
