// What the input modules need to know about a browser event.

/** @import { Client } from "../client.js" */

/**
 * Whether an event is aimed at the game, and not at the page's own controls.
 * @param {Client} client
 * @param {Event} event
 */
export function onStage(client, { target }) {
  return (
    target instanceof Element && client.stage.contains(target) && !target.closest("[data-no-input]")
  );
}

/** @param {Event} event */
export function inField({ target }) {
  return target instanceof Element && target.matches("input, textarea, select");
}

/**
 * A move, after those that the browser merged into it if its pointer is traced: one in 4 ms.
 * @param {Client} client
 * @param {number | "mouse"} id
 * @param {PointerEvent} event
 */
export function samples(client, id, event) {
  const merged = (client.traced.has(id) && event.getCoalescedEvents?.().slice(-16, -1)) || [];
  const slots = new Map(merged.map((each) => [Math.floor(each.timeStamp / 4), each]));
  return [...slots.values(), event];
}

/** @param {MouseEvent | KeyboardEvent} event */
export function modifiers(event) {
  const names = ["Shift", "Control", "Alt", "Meta", "CapsLock", "NumLock"];
  return names.reduce((mods, name, bit) => mods | (Number(event.getModifierState(name)) << bit), 0);
}

/**
 * Listens on the window, before the page's elements do. A pointer is then followed wherever it
 * goes, even after the element that it started on has been removed.
 * @template {keyof WindowEventMap} Type
 * @param {Type} type
 * @param {(event: WindowEventMap[Type]) => unknown} listener
 */
export function capture(type, listener) {
  addEventListener(type, listener, { capture: true, passive: false });
}
