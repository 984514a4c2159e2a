// Keeps the browser's focus and the server's in step, and follows the mouse for a widget's look.

import { kindOf } from "../render/kinds.js";
import { watchFields } from "./fields.js";
import { pick, reachable } from "./picking.js";

/** @import { Client, Pointer } from "../client.js" */
/** @import { Node } from "../render/world.js" */
/** @import { Mirror } from "./mirror.js" */

const SCROLLING_KEY = /^(Arrow|Page|Space$|Home$|End$)/;

/**
 * @param {Client} client
 * @param {Mirror} mirror
 */
export function watchFocus(client, mirror) {
  const { root } = mirror;
  const showServerText = watchFields(client, mirror);
  const active = () => /** @type {HTMLElement} */ (document.activeElement);
  /** Whether the server knows of the change of focus under way. */
  let known = false;
  /** Cues that wait for their element. @type {(() => void)[]} */
  const due = [];
  /** What the last pointer went down on. @type {Node=} */
  let pressed;
  /** Whether that was a tap which has yet to give its field the focus. */
  let tapped = false;

  const focusTapped = () => {
    if (!kindOf(pressed).editable) return;
    const element = mirror.find((node) => node === pressed);
    if (!element?.isConnected) return;
    tapped = false;
    element.focus();
  };

  /** @param {() => void} change */
  const quietly = (change) => {
    known = true;
    change();
    known = false;
  };

  /** @type {(type: string, listener: (node: Node, event: any) => void) => void} */
  const listen = (type, listener) =>
    root.addEventListener(type, (event) => {
      const node = mirror.nodeOf(event.target);
      if (node) listener(node, event);
    });

  for (const focused of [true, false]) {
    listen(focused ? "focusin" : "focusout", (node, { target }) => {
      node.focused = focused;
      if (kindOf(node).editable) target.style.opacity = focused ? "1" : "0";
      if (!known) client.note(focused ? "ui.focus" : "ui.blur", [node.id]);
      client.redraw();
    });
    listen(focused ? "pointerover" : "pointerout", (node, { pointerType }) => {
      node.hovered = focused && pointerType === "mouse";
      client.redraw();
    });
  }

  client.on("pointer", (/** @type {Pointer} */ { phase, x, y }) => {
    if (phase === "start") {
      pressed = pick(client, { x, y });
      tapped = false;
      const focused = mirror.nodeOf(active());
      if (focused && focused !== pressed) active().blur();
      else if (focused && !kindOf(focused).editable) quietly(() => active().blur());
    } else if (phase === "end" && pressed && pick(client, { x, y }) === pressed) {
      // A phone shows its keyboard only for a focus that is given inside the tap.
      tapped = true;
      focusTapped();
    }
  });
  listen("mousedown", (node, event) => {
    if (!kindOf(node).editable || node !== pressed) event.preventDefault();
  });
  // A screen reader may click without any pointer.
  listen("click", (node, event) => {
    if (kindOf(node).clickable && !event.detail) client.note("ui.activate", [node.id]);
  });

  listen("keydown", (node, event) => {
    // Safari ends a composition before the Enter that confirms it, which has this code.
    if (!kindOf(node).editable || event.isComposing || event.keyCode === 229) return;
    if (event.key === "Enter" && !event.repeat) client.note("ui.activate", [node.id]);
    if (event.key === "Escape") event.target.blur();
  });
  // This runs after the key has been sent to the game.
  addEventListener("keydown", (event) => {
    const node = mirror.nodeOf(event.target);
    if (node && !kindOf(node).editable && SCROLLING_KEY.test(event.code)) event.preventDefault();
  });
  // The browser moves the focus. It is only kept from stopping at what cannot be touched.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Tab") return;
    const stops = /** @type {HTMLElement[]} */ ([
      ...root.querySelectorAll("[tabindex], input:enabled"),
    ]);
    if (stops.length > 0) event.stopPropagation();
    if (event.shiftKey) stops.reverse();
    for (const stop of stops.slice(stops.indexOf(active()) + 1)) {
      stop.tabIndex = reachable(client, /** @type {Node} */ (mirror.nodeOf(stop))) ? 0 : -1;
      if (stop.tabIndex === 0) break;
    }
  });

  /** @type {(topic: string, act: (element: any, ...body: any[]) => void) => void} */
  const onCue = (topic, act) =>
    client.on(`cue:ui.${topic}`, ([id, ...body]) => {
      due.push(() => {
        const element = mirror.find((node) => node.id === id);
        if (element) quietly(() => act(element, ...body));
      });
      client.redraw();
    });
  onCue("focus", (element, focused) => (focused ? element.focus() : element.blur()));
  onCue("select", (input, anchor, caret) => {
    const [from, to] = [anchor, caret].map((n) => [...input.value].slice(0, n).join("").length);
    const direction = to < from ? "backward" : "forward";
    input.setSelectionRange(Math.min(from, to), Math.max(from, to), direction);
  });
  mirror.synced = () => {
    showServerText();
    // An element may be waiting for its kind to load.
    if (client.assets.pending > 0) return;
    if (tapped) focusTapped();
    tapped = false;
    for (const act of due.splice(0)) act();
  };

  // The server drops a player's focus with their connection.
  client.on("welcome", () => {
    const node = mirror.nodeOf(active());
    if (node) client.note("ui.focus", [node.id]);
  });
}
