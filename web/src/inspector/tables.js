// What the timeline and the list of subscribers share.

import { element, tag } from "../devtools/dom.js";

/** @type {(heads: string[], body: HTMLElement) => HTMLElement} */
export const table = (heads, body) =>
  tag("table", tag("thead", tag("tr", ...heads.map((text) => tag("th", text)))), body);

/** @type {(label: string, oninput: () => void) => HTMLInputElement} */
export const filterField = (label, oninput) =>
  element("input", {
    type: "search",
    placeholder: "Filter, such as touch -move",
    "aria-label": label,
    oninput,
  });

/**
 * Whether a text has each word of a filter, and none of those that start with a minus.
 * @param {HTMLInputElement} filter
 * @param {string} text
 */
export function matches(filter, text) {
  const words = filter.value.toLowerCase().split(/\s+/);
  const has = (/** @type {string} */ word) => text.toLowerCase().includes(word);
  return words.every((word) => (word[0] === "-" ? word === "-" || !has(word.slice(1)) : has(word)));
}
