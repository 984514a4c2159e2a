// Shows what a pointer does to a widget at once, until the server's own answer arrives.
// The server's `ui` package has the same arithmetic.

import { kindOf } from "../render/kinds.js";
import { bounds, pick } from "./picking.js";

/** @import { Client, Pointer } from "../client.js" */
/** @import { Node } from "../render/world.js" */
/** @import { Point } from "./picking.js" */

/**
 * Gives the fields to draw a node with, and under `local` its position.
 * @typedef {(point: Point, phase: string) => Record<string, any>} Gesture
 */

const DRAG_DISTANCE = 4;

/** @type {(phase: string) => boolean} */
export const isDown = (phase) => phase === "start" || phase === "move";
/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/**
 * @typedef {object} Guess
 * @property {Node} node
 * @property {Gesture} gesture
 * @property {Pointer["id"] | null} id The pointer, or null once it has let go.
 * @property {number} first The `seq` of its press.
 * @property {number} last The `seq` of its newest event.
 */

/** @param {Client} client */
export function predict(client) {
  /** @type {Set<Guess>} */
  const guesses = new Set();

  /** @type {(node: Node, fields: Record<string, any> | null) => void} */
  const show = (node, fields) => {
    node.guess = kindOf(node).editable ? node.guess : fields;
    node.local = fields?.local ?? null;
    client.redraw();
  };

  /** @param {Pointer} pointer */
  const begin = ({ id, x, y, seq }) => {
    const node = pick(client, { x, y });
    if (!node) return;
    const earlier = [...guesses].filter((guess) => guess.node === node);
    const taken = earlier.length > 0 ? earlier.some((guess) => guess.id !== null) : node.held;
    const gesture = gestureFor(client, node, { x, y }, taken);
    if (!gesture) return;
    for (const guess of earlier) if (guess.id === null) guesses.delete(guess);
    guesses.add({ node, gesture, id, first: seq, last: seq });
  };

  client.on("pointer", (/** @type {Pointer} */ pointer) => {
    if (pointer.phase === "start" && pointer.seq > 0) begin(pointer);
    const guess = [...guesses].find(({ id }) => id === pointer.id);
    if (!guess) return;
    if (pointer.phase === "end" || pointer.phase === "cancel") {
      guess.id = null;
      if ([...guesses].some((other) => other.node === guess.node && other.id !== null)) {
        guesses.delete(guess);
        return;
      }
    }
    guess.last = pointer.seq;
    show(guess.node, guess.gesture(pointer, pointer.phase));
  });

  client.on("frame", () => {
    for (const guess of guesses) {
      const answered = client.applied >= guess.last;
      // The server saw the press and holds nothing: it was refused, or has been cancelled.
      const refused = guess.id !== null && client.applied >= guess.first && !guess.node.held;
      if (refused || (answered && guess.id === null)) guesses.delete(guess);
      if (refused || answered) show(guess.node, null);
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
  const home = node.local ?? { x: node.x, y: node.y };
  const pressed = toParent(node, start);
  let local = home;
  let moving = !carried;
  return (point, phase) => {
    moving ||=
      phase === "move" && Math.hypot(point.x - start.x, point.y - start.y) >= DRAG_DISTANCE;
    if (phase === "cancel" && carried) local = home;
    else if (moving && phase !== "cancel") {
      const { x, y } = toParent(node, point);
      local = constrain(node, [home.x + x - pressed.x, home.y + y - pressed.y]);
    }
    return { held: isDown(phase), local };
  };
}

/**
 * A canvas point in the coordinates of a node's parent, as they were last drawn.
 * @param {Node} node
 * @param {Point} point
 */
function toParent(node, { x, y }) {
  const outer = node.scene.nodes.get(node.parent)?.matrix ?? node.scene.projection;
  return new DOMMatrix(outer).invertSelf().transformPoint({ x, y });
}

/**
 * @param {Node} node
 * @param {number[]} wanted
 */
function constrain(node, wanted) {
  const [box, area] = [bounds(node), node.drag_bounds];
  const [x, y] = ["x", "y"].map((name, axis) => {
    if (node.drag_axis && node.drag_axis !== name) return node[name];
    if (!area) return wanted[axis];
    const ends = [box[axis], box[axis] + box[axis + 2]].map((end) => end * node.scale[axis]);
    const most = area[axis] + area[axis + 2] - Math.max(...ends);
    return clamp(wanted[axis], area[axis] - Math.min(...ends), most);
  });
  return { x, y };
}
