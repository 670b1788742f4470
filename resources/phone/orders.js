// Sends the player's commands, one at a time, and asks for the faces of their real dice.

import { actionButton, closeChoice, confirmFirst, numberForm, option, presentLive } from "./choice.js";
import { byId, make } from "./dom.js";
import { pause, send } from "./laptop.js";
import { say } from "./news.js";
import { SHIELD_MS } from "./shields.js";
import { dieAwaited, fill, isSame, table } from "./table.js";

const STATE_WAIT_MS = 1000;
const MOST_FACE_BUTTONS = 25;
const waiting = byId("waiting");
let stateArrived = () => {};
/** The command whose pad was opened last. @type {Command | null} */
let onThePad = null;
/** The command that this page has ended, or is about to. @type {Command | null} */
let finished = null;

/** @param {Command} command */
export const isOnThePad = (command) => byId("question").contains(byId("prompt")) && isSame(onThePad, command);

/** A hit that was typed does not go without a word. @param {State} state @param {State | undefined} before */
export function noteState(state, before) {
  stateArrived();
  for (const { command } of before?.halfTyped ?? []) {
    if (before && !padOf(state, command) && !isSame(command, finished) && state.mayType) {
      say(fill(table.words.rollGone, { title: padOf(before, command)?.title ?? "" }));
    }
  }
}

/** @param {boolean} isWaiting */
function showWaiting(isWaiting) {
  document.body.classList.toggle("waiting", isWaiting);
  Object.assign(waiting, { hidden: !isWaiting, textContent: table.words.waiting });
}

/** @param {State} state @param {Command} command */
const padOf = (state, command) => state.pads.find((pad) => isSame(pad.command, command));

/** Begins a command, or goes on with it if it was left half typed. @param {Command} command */
export function run(command) {
  const { mayType, halfTyped } = table.state;
  const faces = halfTyped.find((roll) => isSame(roll.command, command))?.faces ?? [];
  return order(command, mayType ? faces : null, true);
}

/**
 * With `faces`, the laptop rolls nothing, and says which die it needs next.
 * @param {Command} command @param {number[] | null} faces @param {boolean} [warn]
 */
async function order(command, faces, warn = false) {
  const { words } = table;
  if (!waiting.hidden) return;
  if (table.problem) {
    closeChoice();
    return say(words.notNow);
  }
  say("");
  showWaiting(true);
  // However fast the laptop is, the second half of a double tap must find the page still waiting.
  const least = pause(SHIELD_MS);
  const nextState = new Promise((resolve) => (stateArrived = () => resolve(null)));
  finished = command;
  const answer = await send({ ...command, faces: faces ?? undefined, warn });
  if (answer?.need) finished = null;
  const isChanging = answer?.ok || (answer?.need && !padOf(table.state, command));
  if (!answer?.need) closeChoice();
  if (isChanging) await Promise.race([nextState, pause(STATE_WAIT_MS)]);
  if (!answer) say(words.notSent);
  else if (answer.need) askForFace(command, faces ?? [], answer.need);
  else if (answer.mayInsist) confirmFirst(answer.message ?? "", words.insist, () => order(command, faces));
  else if (answer.message) say(answer.message);
  await least;
  showWaiting(false);
}

/** @param {Command} command @param {number[]} faces @param {Need} need */
function askForFace(command, faces, { purpose, prompt, low, high, mayRoll }) {
  const { words } = table;
  const awaited = dieAwaited(table.state);
  if (awaited && !isSame(awaited.command, command)) {
    // The player would type here the face that they rolled for the GM's call.
    closeChoice();
    scrollTo(0, 0);
    return say(words.callFirst);
  }
  onThePad = command;
  /** @param {number} face */
  const give = (face) => order(command, [...faces, face]);
  const count = high - low + 1;
  const columns = [5, 4, 3].find((number) => count % number === 0) ?? 5;
  const keys = count > MOST_FACE_BUTTONS
    ? numberForm(prompt, low, high, give).form
    : make(".faces", { css: { "--columns": `${columns}` } }, Array.from({ length: count }, (_none, index) => low + index).map((face) =>
      make("button", { onclick: () => give(face), data: { face, after: faces.length } }, `${face}`)));
  // On a slow network, the state that tells of this roll may come after the answer.
  let wasTold = false;
  /** @param {State} state */
  const select = (state) => {
    const pad = padOf(state, command);
    wasTold ||= Boolean(pad);
    return state.mayType && (pad ?? (!wasTold && { title: purpose, needed: "", words: [] }));
  };
  presentLive(select, (pad) => ({
    title: [make("span.grow", null, pad.title || purpose), pad.needed && make("span.tail.accent", null, pad.needed)],
    content: [
      pad.words.length && make(".words.small.muted", null, pad.words.map((line) => make("p", null, line))),
      make("p", { id: "prompt" }, faces.length && make("b.accent", null, `${faces.join(" · ")} — ${purpose}. `), prompt),
      keys,
      mayRoll && option({ label: words.rollForMe }, () => order(command, null)),
    ],
    close: faces.length ? words.later : words.close,
    holdsOn: true,
  }), "");
}

/** @param {Button} button */
export function press({ label, asks, command }) {
  if (command && asks) confirmFirst(label, table.words.insist, () => run(command), asks);
  else if (command) run(command);
}

/** @param {Button[]} choices */
export const options = (choices) => choices.map((choice) => option(choice, () => press(choice)));

/** @param {string} title @param {(state: State) => Button[] | undefined} select */
export const choose = (title, select) => presentLive(select, (choices) => ({ title, content: options(choices) }));

/** @param {Choice} choice */
export const targetOf = ({ command }) => command.target ?? command.targets?.[0];

/**
 * Each choice is the same command at one target; ticked together, they make one command at them all.
 * @param {string} title @param {() => Choice[] | undefined} select @param {string} first
 */
export function chooseSeveral(title, select, first) {
  const ticked = new Set([first]);
  presentLive(select, (choices) => {
    const aimed = choices.filter(targetOf);
    const targets = () => aimed.map((choice) => targetOf(choice) ?? "").filter((id) => ticked.has(id));
    const finish = () => {
      closeChoice();
      run({ ...aimed[0].command, targets: targets() });
    };
    const go = actionButton({ label: table.words.go }, finish, "primary");
    go.id = "go";
    const enable = () => go.toggleAttribute("disabled", !targets().length);
    const boxes = aimed.map((choice) => {
      const id = targetOf(choice) ?? "";
      const onchange = () => {
        if (!ticked.delete(id)) ticked.add(id);
        enable();
      };
      return make("label.action.tick", null, make("input", { type: "checkbox", checked: ticked.has(id), onchange }),
        make("span.grow", null, choice.label), choice.needed && make("span.tail.accent", null, choice.needed));
    });
    enable();
    return { title, content: [boxes, go] };
  });
}
