// The mouse.

import { capture, inField, modifiers, onStage, samples } from "./surface.js";

/** @import { Client, Pointer } from "../client.js" */

/** From a browser's `button` to ours, which is also its bit in `buttons`. */
const BUTTONS = [0, 2, 1, 3, 4];
const LEFT = 0;
/** How much of each `deltaMode` unit makes one notch of a wheel. */
const NOTCH = [100, 3, 1];

/** @param {Client} client */
export function watchMouse(client) {
  const { outbox, renderer, stage } = client;
  /** @type {Set<number>} */
  const held = new Set();
  let point = { x: 0, y: 0 };
  let scroll = { x: 0, y: 0 };
  let entered = false;

  /**
   * @param {Pointer["phase"]} phase
   * @param {number} seq
   * @param {PointerEvent} [event]
   */
  const announce = (phase, seq, event) =>
    client.emit("pointer", { phase, id: "mouse", ...point, seq, event });

  /**
   * @param {PointerEvent} event
   * @param {number | undefined} button
   * @param {boolean} down
   */
  const change = (event, button, down) => {
    if (button === undefined || held.has(button) === down) return;
    if (down && !(client.live && onStage(client, event))) return;
    if (down) held.add(button);
    else held.delete(button);
    point = renderer.toCanvas(event);
    const fields = { button, ...point, mods: modifiers(event) };
    const seq = outbox.send(down ? "MouseDown" : "MouseUp", fields);
    if (button === LEFT) announce(down ? "start" : "end", seq, event);
  };

  const forget = () => {
    if (held.has(LEFT)) announce("cancel", outbox.lastSent);
    held.clear();
  };

  const cancel = () => {
    if (held.size > 0) outbox.send("MouseCancel");
    forget();
  };

  /**
   * @param {"pointerdown" | "pointermove" | "pointerup" | "pointercancel"} type
   * @param {(event: PointerEvent) => void} listener
   */
  const listen = (type, listener) =>
    capture(type, (event) => event.pointerType === "mouse" && listener(event));

  listen("pointerdown", (event) => {
    cancel(); // This is the first button down, so any that we still hold lost its release.
    change(event, BUTTONS[event.button], true);
  });
  listen("pointerup", (event) => {
    for (const button of held) change(event, button, false);
  });
  listen("pointercancel", cancel);
  listen("pointermove", (event) => {
    if (event.isTrusted) {
      // A second button's press and release come as moves.
      const button = BUTTONS[event.button];
      if (button !== undefined) return change(event, button, (event.buttons & (1 << button)) > 0);
      if (event.buttons === 0) cancel();
    }
    if (!client.live || !(held.size > 0 || onStage(client, event))) return;
    for (const sample of samples(client, "mouse", event)) {
      if (client.traced.has("mouse")) outbox.flush();
      point = renderer.toCanvas(sample);
      const fields = { ...point, mods: modifiers(event) };
      const seq = outbox.defer("mouse", () => outbox.send("MouseMove", fields));
      if (held.has(LEFT)) announce("move", seq, sample);
    }
  });

  for (const type of /** @type {const} */ (["pointerenter", "pointerleave"])) {
    stage.addEventListener(type, (event) => {
      if (event.pointerType !== "mouse") return;
      entered = type === "pointerenter";
      outbox.send("MouseCross", { entered });
    });
  }
  // To the server, a new connection has no mouse, and one that never entered cannot leave.
  client.on("welcome", () => entered && outbox.send("MouseCross", { entered }));

  capture("wheel", (event) => {
    if (!client.live || !onStage(client, event)) return;
    event.preventDefault();
    const [x, y] = [event.deltaX, event.deltaY].map((delta) => -delta / NOTCH[event.deltaMode]);
    scroll = { x: scroll.x + x, y: scroll.y + y };
    const seq = outbox.defer("wheel", () => {
      outbox.send("MouseScroll", { ...scroll, mods: modifiers(event) });
      scroll = { x: 0, y: 0 };
    });
    client.emit("wheel", { x, y, point, seq });
  });

  // A menu swallows the release of the button or finger that opened it.
  capture("contextmenu", (event) => {
    if (onStage(client, event) && !inField(event)) event.preventDefault();
  });

  client.on("release", forget);
}
