// Keys, by their place on the keyboard, and the characters that they type.

import { KEYS } from "../protocol.js";
import { capture, inField, modifiers } from "./surface.js";

/** @import { Client } from "../client.js" */

/** Keys that would scroll the page around an iframe, or open a browser's quick find. */
const CLAIMED = /^(Arrow|Page|Space$|Home$|End$|Backspace$|Slash$|Quote$)/;

/** @param {Client} client */
export function watchKeyboard(client) {
  /** @type {Set<number>} */
  const held = new Set();

  // This one bubbles, so that a focused widget can claim the key first.
  addEventListener("keydown", (event) => {
    if (!client.live || event.defaultPrevented || event.isComposing || inField(event)) return;
    const key = KEYS[event.code];
    if (key !== undefined) {
      held.add(key);
      const fields = { key, repeat: event.repeat, mods: modifiers(event) };
      client.emit("keys", held, client.outbox.send("KeyDown", fields));
    }
    // Windows reports AltGr as Control with Alt.
    if (event.metaKey || (event.ctrlKey && !event.altKey)) return;
    if ([...event.key].length === 1) {
      client.outbox.send("Char", { codepoint: event.key.codePointAt(0) });
    }
    if (CLAIMED.test(event.code) && !event.altKey && event.target === document.body) {
      event.preventDefault();
    }
  });

  capture("keyup", (event) => {
    for (const key of liftedBy(event, held)) {
      if (!held.delete(key)) continue;
      client.emit("keys", held, client.outbox.send("KeyUp", { key, mods: modifiers(event) }));
    }
  });

  client.on("release", () => {
    held.clear();
    client.emit("keys", held, client.outbox.lastSent);
  });
}

/**
 * The keys that a `keyup` stands for, since some get none of their own.
 * @param {KeyboardEvent} event
 * @param {Set<number>} held
 */
function liftedBy(event, held) {
  // macOS reports no release for a key that is lifted while Command is down.
  if (event.key === "Meta") return [...held];
  // With both Shift keys down, Windows reports only the one that is lifted last.
  if (event.key === "Shift" && !event.shiftKey) return [KEYS.ShiftLeft, KEYS.ShiftRight];
  return [KEYS[event.code]];
}
