// What the page knows now: the laptop's words, the latest state, and what is wrong with the link.

export const table = { words: null, state: null, problem: null };

export const carried = ({ hero }) => [...hero.areas.flatMap((area) => area.slots).filter(Boolean), ...hero.absorbed];
export const findItem = (id) => [...carried(table.state), ...table.state.stash].find((item) => item.id === id);
export const fill = (text, names) => text.replace(/\{(\w+)\}/g, (_whole, key) => names[key]);

export function placeOf(id) {
  const { hero } = table.state;
  const area = hero.areas.find(({ slots }) => slots.some((item) => item?.id === id));
  return area && { area: area.key, hero: hero.id, slot: area.slots.findIndex((item) => item?.id === id) };
}
