// Elements are built, never parsed, so users' text stays text.

const LONG_NAME = 24;
const LONG_WORD = /\S{10}/;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Child} child @returns {(Node | string)[]} */
export function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  return child ? [child] : [];
}

/**
 * @param {string} tagAndClasses Such as "button.chip". With no tag it is a div.
 * @param {{data?: object, css?: Record<string, string>, label?: string, [property: string]: unknown} | null} [properties]
 * @param {...Child} children
 */
export function make(tagAndClasses, properties, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  const { data = {}, css = {}, label, ...rest } = properties ?? {};
  Object.assign(element, rest);
  Object.assign(element.dataset, data);
  for (const [name, value] of Object.entries(css)) element.style.setProperty(name, value);
  if (label) element.setAttribute("aria-label", label);
  element.append(...nodes(children));
  return element;
}

/**
 * A child that is there already stays in the document, so a field keeps its focus and the phone its keyboard.
 * @param {HTMLElement} parent @param {Child} children
 */
export function setChildren(parent, children) {
  const wanted = nodes(children).map((child) => (typeof child === "string" ? new Text(child) : child));
  for (const child of [...parent.childNodes]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, place) => {
    if (parent.childNodes[place] !== child) parent.insertBefore(child, parent.childNodes[place] ?? null);
  });
}

/** @param {string} name @param {string} [tone] */
export function icon(name, tone = "") {
  const path = name.startsWith("ui/") ? name : `game/${name}`;
  return make(`span.icon.${tone}`, { css: { "--icon": `url("/icons/${path}.svg")` } });
}

/**
 * A tile has no room for a long name, so the words that it shares with another give way to the rest.
 * @param {string} name @param {{name: string}[]} others
 */
export function toldApart(name, others) {
  if (name.length <= LONG_NAME) return name;
  const words = name.split(" ");
  const firstDifferences = others.map((other) => {
    const theirs = other.name.split(" ");
    return words.findIndex((word, place) => word !== theirs[place]);
  });
  const shared = Math.max(0, ...firstDifferences);
  return shared > 1 ? `${words[0]}… ${words.slice(shared).join(" ")}` : name;
}

/** A word that may be too long for a line brings smaller letters, and hyphens. @param {string} name @param {{name: string}[]} others */
export const tileName = (name, others) => make(`span.name.${LONG_WORD.test(name) ? "has-long-word" : ""}`, null, toldApart(name, others));
