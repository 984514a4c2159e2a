// Double taps. The second must not act on something that the first has put under the finger.

import { capture, onStage } from "./surface.js";

/** @import { Client } from "../client.js" */

const PAUSE_MS = 350;
const LONGEST_TAP_MS = 500;
const REACH = 40;

/**
 * Marks a second tap for the server, which knows the game's widgets. The page's own sheets are
 * guarded here. It must listen before the other input modules do.
 * @param {Client} client
 */
export function watchTaps(client) {
  /** @type {PointerEvent | null} */
  let down = null;
  /** @type {{ time: number, x: number, y: number, sheet: Element | null } | null} */
  let last = null;
  let swallowing = false;

  /** @type {(event: Event) => Element | null} */
  const sheetOf = ({ target }) => (target instanceof Element ? target.closest("dialog") : null);
  /** @type {(event: PointerEvent, x: number, y: number) => boolean} */
  const near = (event, x, y) => Math.hypot(event.clientX - x, event.clientY - y) <= REACH;
  /** @param {Event} event */
  const swallow = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  /** @type {Element | null} */
  let sheet = null;

  capture("pointerdown", (event) => {
    const first = client.scripted ? null : last;
    const again = first && event.timeStamp - first.time < PAUSE_MS && near(event, first.x, first.y);
    sheet = sheetOf(event);
    swallowing = !!again && sheet !== first.sheet;
    client.outbox.again = !!again;
    down = (sheet || onStage(client, event)) && !client.scripted && !swallowing ? event : null;
    last = null;
    client.scripted = false;
    if (swallowing) swallow(event);
  });

  capture("pointerup", (event) => {
    if (down?.pointerId !== event.pointerId || !near(event, down.clientX, down.clientY)) return;
    const { timeStamp: time, clientX: x, clientY: y } = event;
    if (time - down.timeStamp < LONGEST_TAP_MS) last = { time, x, y, sheet };
  });

  capture("click", (event) => {
    if (swallowing && event.detail > 0) swallow(event);
  });
}
