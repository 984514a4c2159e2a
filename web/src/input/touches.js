// Fingers and pens. Each start that is sent is followed by one end or cancel.

import { capture, inField, onStage, samples } from "./surface.js";

/** @import { Client, Pointer } from "../client.js" */

/** @param {Client} client */
export function watchTouches(client) {
  const { outbox, renderer } = client;
  /** @type {Map<number, { x: number, y: number, real: boolean }>} */
  const held = new Map();
  /** @type {Map<number, number[][]>} */
  const moved = new Map();
  /** @type {number[]} */
  const cancelled = [];

  /**
   * @param {Pointer["phase"]} phase
   * @param {number} id
   * @param {{ x: number, y: number }} point
   * @param {number} seq
   * @param {PointerEvent} [event]
   */
  const announce = (phase, id, { x, y }, seq, event) =>
    client.emit("pointer", { phase, id, x, y, seq, event });

  const sendMoves = () => {
    const points = [...moved.values()].flat();
    moved.clear();
    while (points.length > 0) outbox.send("TouchMove", { points: points.splice(0, 64) });
  };

  // Browsers cancel pointers one at a time even when they mean all, so these are gathered first.
  const sendCancels = () => {
    const ids = cancelled.splice(0);
    if (held.size > 0) for (const id of ids) outbox.send("TouchCancel", { id });
    else if (ids.length > 0) outbox.send("TouchCancel");
  };

  /** @param {number} id */
  const cancel = (id) => {
    const finger = held.get(id);
    if (!finger) return;
    held.delete(id);
    cancelled.push(id);
    announce("cancel", id, finger, outbox.defer("cancels", sendCancels));
    setTimeout(() => outbox.flush());
  };

  // iOS can lose the end of an edge swipe. A later event gives that away.
  const cancelLost = () => {
    for (const [id, finger] of held) if (finger.real) cancel(id);
  };

  capture("pointerdown", (event) => {
    if (event.pointerType === "mouse" || !client.live || !onStage(client, event)) return;
    const id = event.pointerId;
    const real = event.isTrusted && event.pointerType === "touch";
    if (real && event.isPrimary) cancelLost();
    cancel(id);
    outbox.flush();
    const point = renderer.toCanvas(event);
    held.set(id, { ...point, real });
    announce("start", id, point, outbox.send("TouchStart", { id, ...point }), event);
  });

  capture("pointermove", (event) => {
    const id = event.pointerId;
    const finger = event.pointerType !== "mouse" && held.get(id);
    if (!finger) return;
    for (const sample of samples(client, id, event)) {
      const { x, y } = renderer.toCanvas(sample);
      if (x === finger.x && y === finger.y) continue; // Only its pressure or size changed.
      if (cancelled.length > 0) outbox.flush();
      Object.assign(finger, { x, y });
      moved.set(id, [...((client.traced.has(id) && moved.get(id)) || []), [id, x, y]]);
      announce("move", id, finger, outbox.defer("touches", sendMoves), sample);
    }
  });

  capture("pointerup", (event) => {
    const id = event.pointerId;
    if (event.pointerType === "mouse" || !held.has(id)) return;
    outbox.flush();
    held.delete(id);
    const point = renderer.toCanvas(event);
    announce("end", id, point, outbox.send("TouchEnd", { id, ...point }), event);
  });

  capture("pointercancel", (event) => event.pointerType !== "mouse" && cancel(event.pointerId));

  for (const type of /** @type {const} */ (["touchend", "touchcancel"])) {
    capture(type, (event) => event.touches?.length === 0 && cancelLost());
  }

  // iOS otherwise zooms, selects or shows its loupe, and cancels the finger when it does.
  capture("touchstart", (event) => {
    if (event.cancelable && onStage(client, event) && !inField(event)) event.preventDefault();
  });

  client.on("release", () => {
    for (const [id, finger] of held) announce("cancel", id, finger, outbox.lastSent);
    held.clear();
    moved.clear();
    cancelled.length = 0;
  });
}
