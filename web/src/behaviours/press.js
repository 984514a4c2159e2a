// What a press does to the widget under it: its look, and a drag.
//
// It adds these events to the client, for the other behaviours:
//   "press" (pointer, node)        a pointer went down on a node, or on none
//   "gesture" (node, fields, seq)  a widget's gesture gave these fields
// and it listens for "steal" (pointer), which cancels that pointer's gesture.

import { kindOf } from "../render/kinds.js";
import { bounds, isDown, pick } from "../ui/picking.js";
import { confine } from "./motion.js";
import { predictionsOf } from "./prediction.js";

/** @import { Client, Pointer } from "../client.js" */
/** @import { Point } from "../render/kinds.js" */
/** @import { Node } from "../render/world.js" */
/** @import { Behaviour } from "./prediction.js" */

/**
 * Gives the fields to draw a node with, and under `place` its position.
 * @typedef {(point: Point, phase: string) => Record<string, any>} Gesture
 */

const DRAG_DISTANCE = 4;

/** @type {Behaviour} */
const LOOK = {
  read: ({ held, knob, base, step }) => ({ held, knob, base, step }),
  show(node, state) {
    if (!kindOf(node).editable) node.guess = state;
  },
  blended: { step: 0.001 },
};

/** @type {Behaviour} */
const PLACE = {
  read: ({ x, y }) => ({ x, y }),
  show(node, state) {
    node.local = state && { x: state.x, y: state.y };
  },
  blended: { x: 0.1, y: 0.1 },
};

/** @param {Client} client */
export function install(client) {
  const predictions = predictionsOf(client);
  /** @type {Map<Pointer["id"], { node: Node, gesture: Gesture, first: number }>} */
  const holds = new Map();
  /** @param {Node} node */
  const isHeld = (node) => [...holds.values()].some((hold) => hold.node === node);

  /** @param {Pointer} pointer */
  const follow = (pointer) => {
    const { id, phase, seq } = pointer;
    const hold = holds.get(id);
    if (!hold) return;
    const { node, gesture } = hold;
    if (!isDown(phase)) holds.delete(id);
    const { place, ...fields } = gesture(pointer, phase);
    if (place) predictions.input(node, PLACE, seq, (state) => Object.assign(state, place));
    if (!isDown(phase) && isHeld(node)) return;
    predictions.input(node, LOOK, seq, (state) => Object.assign(state, fields));
    client.emit("gesture", node, fields, seq);
  };

  client.on("pointer", (/** @type {Pointer} */ pointer) => {
    if (pointer.phase !== "start" || pointer.seq === 0) return follow(pointer);
    const node = pick(client, pointer);
    const taken = node && (isHeld(node) || predictions.state(node, LOOK).held);
    const gesture = node && gestureFor(client, node, pointer, taken);
    if (gesture) holds.set(pointer.id, { node, gesture, first: pointer.seq });
    follow(pointer);
    client.emit("press", pointer, node);
  });
  client.on("steal", (pointer) => follow({ ...pointer, phase: "cancel" }));

  client.on("frame", () => {
    for (const [id, { node, first }] of holds) {
      // The server saw the press and holds nothing: it was refused, or has been cancelled.
      if (client.applied < first || node.held) continue;
      holds.delete(id);
      if (isHeld(node)) continue;
      for (const behaviour of [LOOK, PLACE]) predictions.withdraw(node, behaviour);
    }
  });
}

/**
 * The gesture that a press starts, if it shows.
 * @param {Client} client
 * @param {Node} node
 * @param {Point} start
 * @param {boolean} taken Whether another pointer has the node. Only a button can be shared.
 * @returns {Gesture | undefined}
 */
function gestureFor(client, node, start, taken) {
  if (node.disabled) return;
  const own = kindOf(node).gesture?.(client, node, start, taken);
  if (own !== undefined) return own ?? undefined;
  return node.draggable && !taken ? drag(node, start, true) : undefined;
}

/**
 * @param {Node} node
 * @param {Point} start
 * @param {boolean} carried Whether it waits for the drag distance, and goes home if cancelled.
 * @returns {Gesture}
 */
export function drag(node, start, carried) {
  const { x, y } = node.local ?? node;
  const pressed = toParent(node, start);
  let moving = !carried;
  return (point, phase) => {
    const held = isDown(phase);
    moving ||=
      phase === "move" && Math.hypot(point.x - start.x, point.y - start.y) >= DRAG_DISTANCE;
    if (!moving || phase === "cancel") return { held, place: moving && carried && { x, y } };
    const at = toParent(node, point);
    const to = within(node, [x + at[0] - pressed[0], y + at[1] - pressed[1]], node.drag_bounds);
    const axis = node.drag_axis;
    return { held, place: axis ? { [axis]: to[axis === "x" ? 0 : 1] } : { x: to[0], y: to[1] } };
  };
}

/**
 * A canvas point in the coordinates of a node's parent, as they were last drawn.
 * @param {Node} node
 * @param {Point} point
 */
export function toParent(node, { x, y }) {
  const parent = node.scene.nodes.get(node.parent);
  const outer = parent?.scrolled ?? parent?.matrix ?? node.scene.projection;
  const inside = new DOMMatrix(outer).invertSelf().transformPoint({ x, y });
  return [inside.x, inside.y];
}

/**
 * The nearest position that keeps all of a node inside an area of its parent's.
 * @type {(node: Node, position: number[], area: number[] | null) => number[]}
 */
export function within(node, position, area) {
  const rotation = node.kind === "circle" ? 0 : node.rotation;
  return area ? confine(position, bounds(node), rotation, node.scale, area) : position;
}
