// Keeps each text field's input element and the server's text in step.
//
// What the player types stands until the server has answered it and no composition is under way.
// The server's text then replaces it, so a game can correct, cut or clear a field.

/** @import { Client } from "../client.js" */
/** @import { Node } from "../render/world.js" */
/** @import { Mirror } from "./mirror.js" */

/**
 * @param {Client} client
 * @param {Mirror} mirror
 * @returns {() => void} Call it to show the server's text wherever that is due.
 */
export function watchFields(client, mirror) {
  /** The last edit to each input that the server has not answered. A `seq` of 0 was not sent. */
  const unanswered = /** @type {Map<HTMLInputElement, number>} */ (new Map());
  /** Each input's value, as the server last heard or set it. @type {WeakMap<object, string>} */
  const agreed = new WeakMap();
  /** @type {EventTarget | null} */
  let composing = null;

  /** @param {EventTarget | null} target */
  const report = (target) => {
    const [input, node] = [/** @type {HTMLInputElement} */ (target), mirror.nodeOf(target)];
    if (!node) return;
    if (composing !== input) limit(input, node);
    if (input.value === agreed.get(input)) return;
    const text = [...input.value].slice(0, node.max_text_size);
    // JSON can carry half of a surrogate pair, and the server would take it for a broken client.
    const seq = client.note("ui.edit", [node.id, text.join("").replace(/\p{Cs}/gu, "\ufffd")]);
    if (seq) agreed.set(input, input.value);
    unanswered.set(input, seq);
    node.guess = { text: node.password ? "•".repeat(text.length) : input.value };
  };

  const { root } = mirror;
  root.addEventListener("input", ({ target }) => report(target));
  root.addEventListener("compositionstart", ({ target }) => {
    composing = target;
  });
  for (const type of ["compositionend", "focusout"]) {
    root.addEventListener(type, ({ target }) => {
      if (composing !== target) return;
      composing = null;
      report(target);
      client.redraw();
    });
  }
  // Unlike a tap, typing is not lost with the link: a field holds a state, and not an event.
  client.on("welcome", () => {
    for (const input of unanswered.keys()) {
      agreed.delete(input);
      if (input.isConnected) report(input);
    }
  });

  const inputs = root.getElementsByTagName("input");
  return () => {
    for (const input of unanswered.keys()) if (!input.isConnected) unanswered.delete(input);
    for (const input of inputs) {
      const [node, seq] = [/** @type {Node} */ (mirror.nodeOf(input)), unanswered.get(input)];
      if (composing === input || seq === 0 || (seq ?? 0) > client.applied) continue;
      unanswered.delete(input);
      if (node.guess) client.redraw();
      node.guess = null;
      // A password comes back as its length alone.
      const same = [...input.value].length === [...node.text].length;
      const text = node.password ? (same ? input.value : "") : node.text;
      agreed.set(input, text);
      if (input.value !== text) replace(input, text);
    }
  };
}

/**
 * Takes back as much of what was just typed as goes past the field's limit.
 * @param {HTMLInputElement} input
 * @param {Node} node
 */
function limit(input, node) {
  const excess = [...input.value].length - node.max_text_size;
  if (excess <= 0) return;
  const caret = input.selectionEnd ?? 0;
  const kept = [...input.value.slice(0, caret)].slice(0, -excess).join("");
  input.setRangeText("", kept.length, caret, "end");
}

/**
 * Sets the value, and keeps the caret as far from the end as it was.
 * @param {HTMLInputElement} input
 * @param {string} text
 */
function replace(input, text) {
  const caret = Math.max(0, text.length - (input.value.length - (input.selectionEnd ?? 0)));
  input.value = text;
  if (input === document.activeElement) input.setSelectionRange(caret, caret);
}
