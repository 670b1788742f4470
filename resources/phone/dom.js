// Elements are built, never parsed, so users' text stays text.

export function make(tagAndClasses, properties, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".").map((part) => part.trim());
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  const { data = {}, css = {}, label, ...rest } = properties ?? {};
  Object.assign(element, rest);
  Object.assign(element.dataset, data);
  for (const [name, value] of Object.entries(css)) element.style.setProperty(name, value);
  if (label) element.setAttribute("aria-label", label);
  element.append(...children.flat().filter(Boolean));
  return element;
}

export function icon(name, tone) {
  const path = name.startsWith("ui/") ? name : `game/${name}`;
  return make(`span.icon.${tone}`, { css: { "--icon": `url("/icons/${path}.svg")` } });
}

// A name that is cut short keeps what ends it: "Goblin 3", "Arrows ×20", "Wand (2)".
export function named(text, tag = "span") {
  const [, name, tail] = text.match(/^(.+?)((?: (?:×?\d+|\(\d+\)))*)$/s) ?? ["", text, ""];
  return make(`${tag}.named`, null, make("span.line", null, name), tail && make("span.tail", null, tail));
}
