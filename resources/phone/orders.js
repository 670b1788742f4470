// Sends the player's commands, one at a time, and asks for the faces of their real dice.

import { closeChoice, option, present, presentLive } from "/choice.js";
import { make, named } from "/dom.js";
import { pause, send } from "/laptop.js";
import { say } from "/news.js";
import { table } from "/table.js";

// However fast the laptop is, the second half of a double tap must find the page still waiting.
const LEAST_WAIT_MS = 450;
const STATE_WAIT_MS = 1000;
const MOST_FACE_BUTTONS = 25;
const waiting = document.getElementById("waiting");
let stateArrived = () => {};

export const noteState = () => stateArrived();

function showWaiting(isWaiting) {
  document.body.classList.toggle("waiting", isWaiting);
  Object.assign(waiting, { hidden: !isWaiting, textContent: table.words.waiting });
}

// A roll that was left half typed goes on from where it was.
function facesSoFar(command) {
  if (!table.state.mayType) return null;
  return table.state.halfTyped.find((roll) => JSON.stringify(roll.command) === JSON.stringify(command))?.faces ?? [];
}

// With `faces`, the laptop rolls nothing, and says which die it needs next.
export async function run(command, faces = facesSoFar(command)) {
  if (!waiting.hidden) return;
  if (table.problem) return closeChoice(), say(table.words.notNow);
  say("");
  showWaiting(true);
  const least = pause(LEAST_WAIT_MS);
  const nextState = new Promise((resolve) => (stateArrived = resolve));
  const answer = await send(faces ? { ...command, faces } : command);
  if (answer?.need) askForFace(command, faces, answer.need);
  else closeChoice();
  if (answer?.ok) await Promise.race([nextState, pause(STATE_WAIT_MS)]);
  else if (!answer?.need) say(answer ? answer.message : table.words.notSent);
  await least;
  showWaiting(false);
}

function askForFace(command, faces, { purpose, prompt, low, high, mayRoll }) {
  const give = (face) => run(command, [...faces, face]);
  const all = Array.from({ length: high - low + 1 }, (_none, index) => low + index);
  const field = make("input.action.grow", { type: "number", inputMode: "numeric", min: low, max: high, required: true, label: prompt });
  const pad = all.length <= MOST_FACE_BUTTONS
    ? make(".faces", null, all.map((face) => make("button", { onclick: () => give(face), data: { face } }, `${face}`)))
    : make("form.row", { onsubmit: (event) => (event.preventDefault(), give(field.valueAsNumber)) },
      field, make("button.action.primary", null, table.words.go));
  const draw = () => present(prompt, purpose && make("p.small.muted", null, purpose), pad,
    mayRoll && option(table.words.rollForMe, "", () => run(command, null)));
  presentLive((state) => state.mayType && (command.do !== "save" || state.call?.canAnswer), draw);
}

export const buttons = (choices) => choices.map(({ label, needed, command }) => option(label, needed, () => run(command)));
export const choose = (title, select) => presentLive(select, (choices) => present(title, buttons(choices)));

// Each choice is the same command at one target; ticked together, they make one command at them all.
export function chooseSeveral(title, select, first = []) {
  const ticked = new Set(first);
  presentLive(select, (choices) => {
    const aimed = choices.filter(({ command }) => command.targets?.length);
    const targets = () => aimed.map(({ command }) => command.targets[0]).filter((id) => ticked.has(id));
    const go = make("button.action.primary", { disabled: !targets().length, id: "go" }, table.words.go);
    go.onclick = () => (closeChoice(), run({ ...aimed[0].command, targets: targets() }));
    const boxes = aimed.map(({ label, needed, command: { targets: [id] } }) => {
      const onchange = ({ target }) => {
        ticked[target.checked ? "add" : "delete"](id);
        go.disabled = !targets().length;
      };
      return make("label.action.tick", null, make("input", { type: "checkbox", checked: ticked.has(id), onchange }),
        named(label), needed && make("span.tail.accent", null, needed));
    });
    present(title, boxes, go);
  });
}
