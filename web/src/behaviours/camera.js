// A camera under the fingers, or on an object. The server's `scene/camera_rig.py` does the same.

import { approach, keepInside, zoomAbout } from "./framing.js";
import { rotated } from "./motion.js";
import { predictionsOf } from "./prediction.js";

/** @import { Client, Pointer } from "../client.js" */
/** @import { Point } from "../render/kinds.js" */
/** @import { Node } from "../render/world.js" */
/** @import { Behaviour } from "./prediction.js" */

const ORTHO = 1;
const ZOOM_PER_NOTCH = 1.2;
/** A camera that has trailed to within this of the server's is handed back to it. */
const CAUGHT_UP = 0.25;

/** @type {Behaviour} */
const PAN = {
  read: ({ x, y, zoom }) => ({ x, y, zoom }),
  show(camera, state) {
    camera.guess = state;
    camera.local = state && !camera.target ? { x: state.x, y: state.y } : null;
  },
  blended: { x: 0.1, y: 0.1, zoom: 0.0005 },
};

/**
 * A camera's measures at a zoom of 1: from its position to its centre, and from there to its edges.
 * @param {Node} camera
 * @param {number[]} canvas
 */
function lensOf({ span, scale, rotation, type }, canvas) {
  const [x, y] = [0, 1].map((n) => ((span?.every(Boolean) ? span : canvas)[n] * scale[n]) / 2);
  const [corner, other] = [rotated([x, y], rotation), rotated([x, -y], rotation)];
  return {
    corner,
    half: corner.map((n, axis) => Math.max(Math.abs(n), Math.abs(other[axis]))),
    /** @param {Point} point */
    fromCentre(point) {
      const down = ((2 * point.y) / canvas[1] - 1) * (type === ORTHO ? -y : y);
      return rotated([((2 * point.x) / canvas[0] - 1) * x, down], rotation);
    },
  };
}

/**
 * Where a node is about to be drawn in its scene, and whether that is ahead of the server.
 * @param {Node | undefined} node
 */
function placeOf(node) {
  let [place, ahead] = [[0, 0], false];
  for (; node?.scale; node = node.scene.nodes.get(node.parent)) {
    const { x, y } = node.local ?? node;
    const turned = rotated([place[0] * node.scale[0], place[1] * node.scale[1]], node.rotation);
    place = [x + turned[0], y + turned[1]];
    ahead ||= node.local !== null;
  }
  return { place, ahead };
}

/** @param {Client} client */
export function install(client) {
  const { world } = client;
  const predictions = predictionsOf(client);
  /** @type {Map<Pointer["id"], Point>} */
  const hand = new Map();

  const cameras = () =>
    (world.stage?.layers ?? [])
      .flatMap(({ scene, camera }) => world.scenes.get(scene)?.nodes.get(camera) ?? [])
      .filter((camera) => camera.kind === "camera" && !camera.parent);

  /** @type {(camera: Node, seq: number, start: Point, end: Point, factor: number) => void} */
  const steer = (camera, seq, start, end, factor) =>
    predictions.input(camera, PAN, seq, (state) => {
      if (!camera.zooms || !world.stage) return;
      const { corner, half, fromCentre } = lensOf(camera, world.stage.canvas);
      const [from, to] = [start, end].map((point) => (camera.target ? [0, 0] : fromCentre(point)));
      const centre = [state.x + corner[0], state.y + corner[1]];
      const { zooms, bounds } = camera;
      const [moved, zoom] = zoomAbout([centre, state.zoom], from, to, factor, zooms, half, bounds);
      Object.assign(state, { x: moved[0] - corner[0], y: moved[1] - corner[1], zoom });
    });

  const grip = () => {
    const [a, b = a] = hand.values();
    const spread = Math.max(1, Math.hypot(a.x - b.x, a.y - b.y));
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread };
  };

  client.on("press", (/** @type {Pointer} */ { id, x, y }, node) => {
    const [width, height] = world.stage?.canvas ?? [0, 0];
    const onCanvas = x >= 0 && y >= 0 && x <= width && y <= height;
    if (!node && onCanvas && hand.size < 2 && cameras().some(({ zooms }) => zooms)) {
      hand.set(id, { x, y });
    }
  });

  client.on("pointer", (/** @type {Pointer} */ { id, phase, x, y, seq }) => {
    if (!hand.has(id) || phase === "start") return;
    if (phase !== "move") return hand.delete(id);
    const before = grip();
    hand.set(id, { x, y });
    const after = grip();
    for (const camera of cameras()) {
      if (camera.zooms) steer(camera, seq, before, after, after.spread / before.spread);
    }
  });

  client.on("wheel", async (turn) => {
    await null; // A scroll view has the first claim, whichever behaviour was loaded first.
    const camera = cameras()
      .filter(({ zooms }) => zooms)
      .pop();
    if (turn.taken || !camera) return;
    steer(camera, turn.seq, turn.point, turn.point, ZOOM_PER_NOTCH ** turn.y);
  });

  // The server's camera is as late as the server's target. So while the target is shown ahead,
  // and until the two cameras agree again, this one does its own following.
  /** @type {Map<Node, number[]>} */
  let trailing = new Map();
  let then = 0;
  client.on("drawing", (now) => {
    const [before, seconds] = [trailing, Math.min(0.1, (now - then) / 1000)];
    [trailing, then] = [new Map(), now];
    for (const camera of before.keys()) camera.local = null;
    for (const camera of cameras()) {
      const target = camera.scene.nodes.get(camera.target);
      if (!target || !world.stage) continue;
      const { corner, half } = lensOf(camera, world.stage.canvas);
      const { place, ahead } = placeOf(target);
      const served = [camera.x + corner[0], camera.y + corner[1]];
      const last = before.get(camera) ?? served;
      const apart = Math.hypot(last[0] - served[0], last[1] - served[1]) > CAUGHT_UP;
      const closing = apart && camera.smoothing > 0 && !client.connection.stepped;
      if (!ahead && !camera.guess && !closing) continue;
      const { zoom } = camera.guess ?? camera;
      const [start, goal] = [last, place].map((at) => keepInside(at, zoom, half, camera.bounds));
      const centre = approach(start, goal, camera.smoothing, seconds);
      trailing.set(camera, centre);
      camera.local = { x: centre[0] - corner[0], y: centre[1] - corner[1] };
      if (centre !== goal) client.redraw();
    }
  });
}
