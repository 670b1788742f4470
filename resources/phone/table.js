// What the page knows now: the laptop's words, the latest state, and what is wrong with the link.

// Nothing is drawn until the words and a state have come.
export const table = /** @type {{words: Words, state: State, problem: Problem}} */ ({});

/** @param {State} state */
export function itemsInSight({ hero, stash }) {
  const inSlots = hero.areas.flatMap((area) => area.slots.flatMap((item) => item ?? []));
  return [...inSlots, ...hero.absorbed, ...stash];
}

/** @param {string} id */
export const findItem = (id) => itemsInSight(table.state).find((item) => item.id === id);

/** @param {string} id */
export const isStashed = (id) => table.state.stash.some((item) => item.id === id);

/** The slot of the hero's own that it lies in. @param {string} id @returns {Place | undefined} */
export function placeOf(id) {
  const { hero } = table.state;
  const area = hero.areas.find(({ slots }) => slots.some((item) => item?.id === id));
  return area && { area: area.key, hero: hero.id, slot: area.slots.findIndex((item) => item?.id === id) };
}

/** The die that the GM is waiting for from this player. @param {State} state */
export const dieAwaited = ({ lifeDie, call }) => [lifeDie, call].find((one) => one?.canAnswer) ?? null;

/** While the table waits for the die of someone's life, it is nobody's turn. @param {State} state */
export const isOwnTurn = ({ ownTurn, awaited }) => Boolean(ownTurn?.isNow) && !awaited;

/** @param {unknown} one @param {unknown} other */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {string} text @param {Record<string, string | number>} names */
export const fill = (text, names) => text.replace(/\{(\w+)\}/g, (_whole, key) => `${names[key]}`);
