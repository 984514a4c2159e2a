// Builds elements in which text can never become markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @param {string} selector The element's name and then any classes, as in `p.muted`.
 * @param {Record<string, unknown>} [properties] A name with a hyphen is set as an attribute.
 * @param {...Child} children
 * @returns {any}
 */
export function element(selector, properties = {}, ...children) {
  const [name, ...classes] = selector.split(".");
  const made = document.createElement(name);
  made.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-") || key === "role") made.setAttribute(key, String(value));
    else Object.assign(made, { [key]: value });
  }
  for (const child of children) if (child) made.append(child);
  return made;
}

/** @type {(selector: string, ...children: Child[]) => HTMLElement} */
export const tag = (selector, ...children) => element(selector, {}, ...children);

/** @type {(label: string, onclick: (event: MouseEvent) => unknown, look?: string) => HTMLButtonElement} */
export const button = (label, onclick, look = "") =>
  element(`button.${look}`, { type: "button", onclick }, label);
