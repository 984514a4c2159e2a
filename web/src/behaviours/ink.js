// Ink under the finger. A pad shows this player's wet strokes in place of the server's copy.

import { STEPS } from "../kinds/drawing_pad.js";
import { toFace } from "../ui/picking.js";
import { predictionsOf } from "./prediction.js";

/** @import { Client, Pointer } from "../client.js" */
/** @import { Node } from "../render/world.js" */
/** @import { Behaviour, State } from "./prediction.js" */

/** @param {Client} client */
export function install(client) {
  const predictions = predictionsOf(client);
  /** @type {Map<Pointer["id"], Node>} */
  const pens = new Map();
  const me = () => client.world.stage?.player;

  /** @type {Behaviour} */
  const INK = {
    read(pad) {
      pad.scene.roots; // This brings `children` up to date.
      const mine = pad.children.find((ink) => ink.wet && ink.artist === me());
      const open = mine && { color: mine.color, width: mine.width, points: [...mine.points] };
      return { replaces: mine, open, strokes: open ? [open] : [] };
    },
    show(pad, state) {
      pad.predicted = state;
    },
  };

  /** @type {(pad: Node, pointer: { x: number, y: number }) => number[]} */
  const inSteps = (pad, pointer) => {
    const { x, y } = toFace(client, pad, pointer);
    return [Math.round(x * STEPS), Math.round(y * STEPS)];
  };

  client.on("press", (/** @type {Pointer} */ pointer, /** @type {Node=} */ pad) => {
    if (pad?.kind !== "drawing_pad" || [...pens.values()].includes(pad)) return;
    pens.set(pointer.id, pad);
    client.traced.add(pointer.id);
    const start = inSteps(pad, pointer);
    predictions.input(pad, INK, pointer.seq, (state) => {
      if (state.open || pad.disabled || pad.full || (pad.artist_id || me()) !== me()) return;
      state.open = { color: pad.ink_color, width: pad.ink_width, points: [start] };
      state.strokes.push(state.open);
    });
  });

  client.on("pointer", (/** @type {Pointer} */ pointer) => {
    const { id, phase, seq } = pointer;
    const pad = pens.get(id);
    if (!pad || phase === "start") return;
    const point = inSteps(pad, pointer);
    if (phase === "move") {
      predictions.input(pad, INK, seq, (state) => state.open?.points.push(point));
      return;
    }
    pens.delete(id);
    client.traced.delete(id);
    predictions.input(pad, INK, seq, (/** @type {State} */ state) => {
      if (phase === "cancel" && state.open) state.strokes.pop();
      state.open = null;
    });
  });
}
