// Builds the controls. Text is only ever set as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {object} [properties]
 * @param {Record<string, string>} [attributes] For those that older browsers do not reflect.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function add(parent, tag, properties = {}, attributes = {}) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

/**
 * @param {Element} parent
 * @param {string} textContent
 * @param {() => unknown} onclick
 * @param {"main" | "quiet" | ""} [look]
 */
export function addChoice(parent, textContent, onclick, look = "") {
  const className = `choice ${look}`;
  return add(parent, "button", { type: "button", className, textContent, onclick });
}

/**
 * @param {Element} parent
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function addCross(parent, label, onclick) {
  const properties = { className: "choice cross", textContent: "✕", onclick };
  return add(parent, "button", properties, { "aria-label": label });
}

/**
 * Keeps from the game the keys that press a control inside this element.
 * @param {HTMLElement} element
 */
export function claimKeys(element) {
  element.addEventListener("keydown", (event) => {
    if (event.key === "Enter" || event.key === " ") event.stopPropagation();
  });
}
