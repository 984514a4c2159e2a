// Keeps each text field's input element and the server's text in step.
//
// What the player types stands until the server has answered it and no composition is under way.
// The server's text then replaces it, so a game can correct, cut or clear a field.

import { directionOf } from "../render/text.js";
import { graphemes } from "../render/wrap.js";

/** @import { Client } from "../client.js" */
/** @import { Node } from "../render/world.js" */
/** @import { Mirror } from "./mirror.js" */

/** The server's bounds on a field's code points: in all, and for each character of its limit. */
const MOST_CODE_POINTS = 2000;
const CODE_POINTS_EACH = 16;

/**
 * @param {Client} client
 * @param {Mirror} mirror
 * @returns {() => void} Call it to show the server's text wherever that is due.
 */
export function watchTyping(client, mirror) {
  /** The last edit to each input that the server has not answered. A `seq` of 0 was not sent. */
  const unanswered = /** @type {Map<HTMLInputElement, number>} */ (new Map());
  /** Each input's value, as the server last heard or set it. @type {WeakMap<object, string>} */
  const agreed = new WeakMap();
  /** @type {EventTarget | null} */
  let composing = null;
  /** The character that last found no room. A keyboard may send the rest of it later. */
  let refused = "";

  /** @param {EventTarget | null} target */
  const report = (target) => {
    const [input, node] = [/** @type {HTMLInputElement} */ (target), mirror.nodeOf(target)];
    if (!node) return;
    if (composing !== input) refused = limit(input, node);
    orient(input, node);
    if (input.value === agreed.get(input)) return;
    const text = shorten(input.value, node.max_text_size);
    // JSON can carry half of a surrogate pair, and the server would take it for a broken client.
    const seq = client.note("ui.edit", [node.id, text.replace(/\p{Cs}/gu, "\ufffd")]);
    if (seq) agreed.set(input, input.value);
    unanswered.set(input, seq);
    node.guess = { text: node.password ? "•".repeat([...text].length) : input.value };
  };

  const { root } = mirror;
  root.addEventListener("input", ({ target }) => report(target));
  root.addEventListener("beforeinput", (event) => {
    if (composing || !mirror.nodeOf(event.target)) return;
    const joined = refused + (event.data ?? "");
    if (refused && event.inputType === "insertText" && graphemes(joined).length === 1) {
      refused = joined;
      event.preventDefault();
    } else if (event.inputType === "deleteContentBackward" && event.cancelable) {
      if (!deleteWhole(/** @type {HTMLInputElement} */ (event.target))) return;
      event.preventDefault();
      report(event.target);
      client.redraw();
    }
  });
  root.addEventListener("focusin", () => {
    refused = "";
  });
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
      orient(input, node);
    }
  };
}

/**
 * As many whole characters as a field with this limit takes.
 * @param {string} text
 * @param {number} most
 */
function shorten(text, most) {
  let room = Math.min(MOST_CODE_POINTS, most * CODE_POINTS_EACH);
  let kept = "";
  for (const letter of graphemes(text.slice(0, 2 * room + 2)).slice(0, most)) {
    room -= [...letter].length;
    if (room < 0) break;
    kept += letter;
  }
  return kept;
}

/**
 * Takes back as much of what was just typed as goes past the field's limit.
 * @param {HTMLInputElement} input
 * @param {Node} node
 * @returns {string} The last character that it took, if any.
 */
function limit(input, node) {
  /** @param {string} text */
  const fits = (text) => shorten(text, node.max_text_size) === text;
  if (fits(input.value)) return "";
  const caret = input.selectionEnd ?? 0;
  const [before, after] = [input.value.slice(0, caret), input.value.slice(caret)];
  const letters = graphemes(shorten(before, node.max_text_size));
  let kept = 0;
  for (let step = 2048; step >= 1; step /= 2) {
    if (fits(letters.slice(0, kept + step).join("") + after)) kept += step;
  }
  input.setRangeText("", letters.slice(0, kept).join("").length, caret, "end");
  return graphemes(before.slice(-64)).pop() ?? "";
}

/**
 * Deletes the character before the caret if it has several parts, of which a browser might take
 * only the last. Returns whether it did.
 * @param {HTMLInputElement} input
 */
function deleteWhole(input) {
  const caret = input.selectionEnd ?? 0;
  const letter = graphemes(input.value.slice(0, caret)).pop() ?? "";
  if (input.selectionStart !== caret || [...letter].length < 2) return false;
  input.setRangeText("", caret - letter.length, caret, "end");
  return true;
}

/**
 * Gives an input the direction that the canvas gives its text. "auto" ignores a placeholder.
 * @param {HTMLInputElement} input
 * @param {Node} node
 */
function orient(input, node) {
  const shown = node.password && input.value ? "•" : input.value;
  const direction = directionOf(shown || node.placeholder);
  if (input.dir !== direction) input.dir = direction;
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
