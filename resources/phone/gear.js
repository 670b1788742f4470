// What is done with an item: it is used on someone, moved, given or spent. A stack asks how many.

import { closeChoice, confirmFirst, numberForm, option, presentLive } from "./choice.js";
import { make } from "./dom.js";
import { say } from "./news.js";
import { chooseSeveral, run, targetOf } from "./orders.js";
import { fill, findItem, isStashed, table } from "./table.js";

/**
 * A question about an item follows it, and says so if someone else takes it meanwhile.
 * @param {string} id @param {(item: Item) => import("./choice.js").Question} ask
 */
const askAbout = (id, ask) => presentLive(() => findItem(id), ask, table.words.taken);

/** @param {Item} item @param {string} targetId */
export function useAt(item, targetId) {
  const uses = item.uses ?? [];
  const index = uses.findIndex(({ choices }) => choices?.some((choice) => targetOf(choice) === targetId));
  const choice = uses[index]?.choices?.find((one) => targetOf(one) === targetId);
  if (!choice) return null;
  const select = () => findItem(item.id)?.uses?.[index]?.choices;
  const asksWhoElse = uses[index].several && uses[index].choices?.some((one) => targetOf(one) && one !== choice);
  return asksWhoElse ? () => chooseSeveral(item.label, select, targetId) : () => run(choice.command);
}

/**
 * @param {string} id @param {string} action @param {(item: Item) => number} mostOf
 * @param {(count: number) => Command} commandFor
 */
function askHowMany(id, action, mostOf, commandFor) {
  const { words } = table;
  /** @param {number} count */
  const take = (count) => {
    closeChoice();
    run(commandFor(count));
  };
  const { form, field } = numberForm(words.howMany, 1, 1, take);
  askAbout(id, (item) => {
    const most = mostOf(item);
    field.max = `${most}`;
    const one = option({ label: "1" }, () => take(1));
    const all = option({ label: fill(words.all, { count: most }) }, () => take(most));
    return { title: `${item.label} → ${action}`, content: [make(".chips", null, one, all), form] };
  });
  return field;
}

/** By how many, and not down to how many: the GM may have changed the count meanwhile. @param {string} id @param {number} count */
export const spending = (id, count) => ({ do: "set_count", item: id, by: -count });

/** @param {Item} item */
export function spendSome({ id }) {
  askHowMany(id, table.words.spending, (item) => item.spendable ?? 0, (count) => spending(id, count)).focus();
}

/** The last of a stack. It asks first, since then nothing is left. @param {Item} item */
export function writeOff({ id }) {
  const { words } = table;
  askAbout(id, ({ label, spendable }) => {
    const isStillTheLast = spendable === 1;
    return {
      title: isStillTheLast ? fill(words.askWriteOff, { item: label }) : label,
      content: option({ label: isStillTheLast ? words.markItOff : words.markOff }, () => run(spending(id, 1))),
    };
  });
}

/** @param {string} id @param {Place} place */
export function move(id, { area, hero, slot }) {
  const { words, state } = table;
  const item = findItem(id);
  if (!item) return say(words.taken);
  if (state.barred) return say(state.barred);
  if (area === "stash" && isStashed(id)) return;
  const ally = state.party.find((one) => one.id === hero);
  if (ally && isStashed(id)) return say(words.takeFirst);
  const whyNot = ally && item.gifts?.[ally.id];
  if (whyNot) {
    // What is brought to a fallen hero is meant to help them.
    const use = ally.life && item.helps && useAt(item, ally.id);
    if (!use) return say(whyNot);
    // A drag opens no card, and only the card tells of this cost.
    return item.unpacks ? confirmFirst(`${item.label} → ${ally.name}`, words.takeOut, use) : use();
  }
  const goal = { item: id, area, hero, slot: slot === undefined ? undefined : Number(slot) };
  const whole = { do: "move_item", ...goal };
  const isOwn = hero === state.hero.id;
  const changesHands = isStashed(id) ? isOwn : !isOwn;
  if (item.absorbs && isOwn) {
    askAbout(id, ({ label }) =>
      ({ title: fill(words.askAbsorb, { item: label }), content: option({ label: words.absorb }, () => run(whole)) }));
  } else if (changesHands && item.stack > 1) {
    const taker = isOwn ? state.hero.name : (ally?.name ?? words.stash);
    askHowMany(id, taker, ({ stack }) => stack, (uses) => ({ do: "split_item", ...goal, uses }));
  } else if (changesHands) {
    // With its count, so that no more changes hands than the player saw.
    run({ do: "split_item", ...goal, uses: 1 });
  } else {
    run(whole);
  }
}

/** @param {Item} item @param {Brief} ally @param {string} label */
function giftOption(item, ally, label) {
  return option({ label, why: item.gifts?.[ally.id] }, () => move(item.id, { area: "backpack", hero: ally.id }));
}

/** @param {Item} item */
export function chooseTaker({ id }) {
  askAbout(id, (item) => ({ title: item.label, content: table.state.party.map((ally) => giftOption(item, ally, ally.name)) }));
}

/**
 * A tap on another hero. Help is used at once; for anything else it asks, since the player may only be reading.
 * @param {Item} item @param {Brief} ally
 */
export function bringTo(item, ally) {
  const { words } = table;
  const use = useAt(item, ally.id);
  if (use && item.helps) return use();
  if (isStashed(item.id)) return say(words.takeFirst);
  askAbout(item.id, (now) => ({
    title: `${now.label} → ${ally.name}`,
    content: [
      use && option({ label: words.use }, use),
      now.helps && now.cannot.filter(({ label }) => label === words.use).map((dimmed) => option(dimmed, () => {})),
      now.gifts?.[ally.id] !== undefined && giftOption(now, ally, words.give),
    ],
  }));
}
