// Scrolls a list under the finger, and lets it glide. The server's `ui/scroll_grab.py` and
// `ui/scrolling.py` make the same choices.

import { barOf } from "../kinds/scroll_view.js";
import { kindOf } from "../render/kinds.js";
import { pick, toFace } from "../ui/picking.js";
import { clamp, glide, MOST_SPEED, pull } from "./motion.js";
import { predictionsOf } from "./prediction.js";

/** @import { Client, Pointer } from "../client.js" */
/** @import { Point } from "../render/kinds.js" */
/** @import { Node } from "../render/world.js" */
/** @import { Behaviour, State } from "./prediction.js" */

/**
 * A pointer that went down inside scroll views. `view` is the one that has taken it.
 * @typedef {{ row: Node, origin: Point, view?: Node, gearing: number, first: number,
 *   trail: number[][] }} Grab
 */

const WOBBLE_PIXELS = 8;
const CATCHING_SPEED = 60;
const FLING_MS = 100;
const WHEEL_UNITS = 100;
const BAR_GRIP = 16;

/** @type {(view: Node) => number} */
const axisOf = (view) => (view.axis === "y" ? 1 : 0);

/** @type {Behaviour} */
const SCROLL = {
  read: ({ offset, velocity, held }) => ({ offset, velocity, held }),
  show(view, state) {
    view.predicted = state;
  },
  blended: { offset: 0.1 },
  moving: ({ limits: [least, most] }, { offset, velocity, held }) =>
    !held && (velocity !== 0 || offset < least || offset > most),
  advance(view, state, seconds) {
    if (state.held) return;
    [state.offset, state.velocity] = glide(state.offset, state.velocity, view.limits, seconds);
  },
};

/**
 * The views that a node is, or is inside, innermost first.
 * @param {Node | undefined} node
 */
function around(node) {
  const views = [];
  for (; node; node = node.scene.nodes.get(node.parent)) {
    if (node.kind === "scroll_view") views.push(node);
  }
  return views;
}

/** @type {(view: Node, state: State, distance: number) => void} */
function jump({ limits }, state, distance) {
  state.offset = clamp(state.offset + distance, limits[0], limits[1]);
  state.velocity = 0;
}

/** @param {Client} client */
export function install(client) {
  const predictions = predictionsOf(client);
  /** @type {Map<Pointer["id"], Grab>} */
  const grabs = new Map();

  /** @param {Node} view */
  const stateOf = (view) => predictions.state(view, SCROLL);
  /** @param {Node} row */
  const freeViews = (row) => around(row).filter((view) => view.solid && !stateOf(view).held);
  /** @type {(view: Node, point: Point) => number[]} */
  const faceOf = (view, point) => {
    const { x, y } = toFace(client, view, point);
    return [x, y];
  };
  /** @type {(view: Node, distance: number) => boolean} */
  const canGo = (view, distance) => {
    const { offset } = stateOf(view);
    return (distance > 0 && offset < view.limits[1]) || (distance < 0 && offset > view.limits[0]);
  };

  /**
   * Sets a catch's offset or a fling's velocity. The server, which hears of each move unevenly,
   * is told ours. While a test steps its clock, its own is the one that counts.
   * @type {(view: Node, name: string, value: number) => void}
   */
  const refine = (view, name, value) => {
    const seq = client.connection.stepped ? 0 : client.note("ui.scroll", [view.id, value]);
    if (seq)
      predictions.input(view, SCROLL, seq, (state) => Object.assign(state, { [name]: value }));
  };

  /** @type {(grab: Grab, view: Node, pointer: Pointer, gearing?: number) => void} */
  const take = (grab, view, pointer, gearing = 0) => {
    const { offset, velocity } = stateOf(view);
    client.emit("steal", pointer);
    Object.assign(grab, { view, gearing, first: pointer.seq });
    grab.trail = [[-Infinity, faceOf(view, grab.origin)[axisOf(view)]]];
    const stopped = { held: true, velocity: 0 };
    predictions.input(view, SCROLL, pointer.seq, (state) => Object.assign(state, stopped));
    if (velocity && pointer.phase === "start") refine(view, "offset", offset);
  };

  /** @type {(grab: Grab, pointer: Pointer) => Node | undefined} */
  const choose = ({ row, origin }, pointer) => {
    let willing;
    for (const view of freeViews(row)) {
      const [axis, before, after] = [axisOf(view), faceOf(view, origin), faceOf(view, pointer)];
      const [along, across] = [axis, 1 - axis].map((n) => before[n] - after[n]);
      const carried = row.draggable && (row.drag_axis ?? view.axis) === view.axis;
      if (carried || Math.abs(along) < Math.abs(across)) continue;
      if (canGo(view, along)) return view;
      if (view.limits[1] > view.limits[0]) willing ??= view;
    }
    return willing;
  };

  /** @type {(grab: Grab, pointer: Pointer) => void} */
  const move = (grab, pointer) => {
    if (!grab.view) {
      if (client.renderer.pixelsBetween(grab.origin, pointer) < WOBBLE_PIXELS) return;
      const chosen = choose(grab, pointer);
      if (chosen) take(grab, chosen, pointer);
      else if (grab.row.draggable) grabs.delete(pointer.id);
    }
    const { view, trail, gearing } = grab;
    if (!view) return;
    const place = faceOf(view, pointer)[axisOf(view)];
    const step = place - trail[trail.length - 1][1];
    const time = pointer.event?.timeStamp ?? performance.now();
    grab.trail = [...trail.filter(([then]) => time - then <= FLING_MS), [time, place]];
    predictions.input(view, SCROLL, pointer.seq, (state) => {
      if (!state.held) return;
      if (gearing) jump(view, state, step * gearing);
      else state.offset = pull(state.offset, -step, view.limits, view.size[axisOf(view)]);
    });
  };

  /** @type {(grab: Grab, pointer: Pointer) => void} */
  const letGo = ({ view, trail, gearing }, { phase, seq, event }) => {
    if (!view) return;
    const recent = trail.filter(([then]) => (event?.timeStamp ?? 0) - then <= FLING_MS);
    const flung = phase === "end" && !gearing && recent.length > 1 && !client.connection.stepped;
    const [from, to] = [recent[0], recent[recent.length - 1]];
    const speed = flung ? (1000 * (from[1] - to[1])) / Math.max(8, to[0] - from[0]) : 0;
    const velocity = clamp(speed, -MOST_SPEED, MOST_SPEED);
    predictions.input(view, SCROLL, seq, (state) =>
      Object.assign(state, { held: false, velocity }),
    );
    if (phase === "end") refine(view, "velocity", velocity);
  };

  client.on("press", (/** @type {Pointer} */ pointer, /** @type {Node=} */ row) => {
    if (!row || around(row).length === 0) return;
    /** @type {Grab} */
    const grab = { row, origin: pointer, gearing: 0, first: 0, trail: [] };
    for (const view of freeViews(row)) {
      const [axis, face, { offset, velocity }] = [
        axisOf(view),
        faceOf(view, pointer),
        stateOf(view),
      ];
      const bar = barOf(view, offset);
      const beside = bar && face[axis] >= bar.start && face[axis] <= bar.start + bar.length;
      const onBar = beside && view.size[1 - axis] - face[1 - axis] <= BAR_GRIP;
      if (!onBar && Math.abs(velocity) <= CATCHING_SPEED) continue;
      take(grab, view, pointer, onBar ? bar.gearing : 0);
      break;
    }
    if (grab.view || !steers(client, row, pointer)) grabs.set(pointer.id, grab);
  });

  client.on("pointer", (/** @type {Pointer} */ pointer) => {
    const grab = grabs.get(pointer.id);
    if (!grab || pointer.phase === "start") return;
    if (pointer.phase === "move") return move(grab, pointer);
    grabs.delete(pointer.id);
    letGo(grab, pointer);
  });

  client.on("frame", () => {
    for (const [id, { view, first }] of grabs) {
      // A move can share its number with earlier ones, so only a later answer shows a refusal.
      if (view && client.applied > first && !view.held) grabs.delete(id);
    }
  });

  client.on("wheel", (turn) => {
    const views = around(pick(client, turn.point)).filter((view) => !stateOf(view).held);
    const turns = [
      ...views.map((view) => ({ view, notches: turn[view.axis] })),
      ...views.filter((view) => view.axis === "x").map((view) => ({ view, notches: turn.y })),
    ];
    const { view, notches = 0 } = turns.find((each) => canGo(each.view, -each.notches)) ?? {};
    if (!view) return;
    turn.taken = true;
    predictions.input(view, SCROLL, turn.seq, (state) => jump(view, state, -notches * WHEEL_UNITS));
  });
}

/**
 * Whether a press starts a gesture that needs every move, as a slider's does.
 * @type {(client: Client, row: Node, point: Point) => boolean}
 */
function steers(client, row, point) {
  const { steers } = kindOf(row);
  return !row.disabled && (steers?.(client, row, point) ?? false);
}
