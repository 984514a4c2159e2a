// Where nodes were last drawn, and which is under a point. The server follows the same rules.

import { kindOf } from "../render/kinds.js";

/** @import { Client } from "../client.js" */
/** @import { Node } from "../render/world.js" */
/** @typedef {{ x: number, y: number }} Point */

const ORTHO = 1;
const PROBES = [
  [0.5, 0.5],
  [0.1, 0.1],
  [0.9, 0.1],
  [0.1, 0.9],
  [0.9, 0.9],
];

/** @type {(phase: string) => boolean} */
export const isDown = (phase) => phase === "start" || phase === "move";

/**
 * A node's box in its own coordinates: x, y, width, height.
 * @param {Node} node
 * @returns {number[]}
 */
export function bounds(node) {
  const { size = [0, 0], pivot = [0, 0] } = node;
  return kindOf(node).bounds?.(node) ?? [-pivot[0] * size[0], -pivot[1] * size[1], ...size];
}

/**
 * The map to the canvas from a node's face: its own units, right and down from its top-left.
 * @param {Client} client
 * @param {Node} node
 */
export function faceMatrix({ world }, node) {
  const layer = world.stage?.layers.find(({ scene }) => scene === node.scene.id);
  const up = node.scene.nodes.get(layer?.camera ?? 0)?.type === ORTHO;
  const [x, y, , height] = bounds(node);
  return new DOMMatrix(node.matrix).translateSelf(x, up ? y + height : y).scaleSelf(1, up ? -1 : 1);
}

/**
 * @param {Client} client
 * @param {Node} node
 * @param {Point} point On the canvas.
 * @returns {Point}
 */
export function toFace(client, node, { x, y }) {
  return faceMatrix(client, node).invertSelf().transformPoint({ x, y });
}

/**
 * The topmost node that takes a press at a canvas point.
 * @param {Client} client
 * @param {Point} point
 */
export function pick(client, point) {
  /** @type {(nodes: Node[]) => Node | undefined} */
  const search = (nodes) => {
    for (let i = nodes.length - 1; i >= 0; i--) {
      const node = nodes[i];
      if (!client.renderer.shows(node)) continue;
      const area = kindOf(node).clip?.(node);
      const cut = area && !inside(area, toFace(client, node, point));
      const child = cut ? undefined : search(node.children);
      if (child) return child;
      if (node.solid && covers(node, point)) return node;
    }
  };
  const stage = client.world.stage;
  if (!stage || !inside([0, 0, ...stage.canvas], point)) return;
  for (const layer of [...stage.layers].reverse()) {
    const found = layer.ui && search(client.world.scenes.get(layer.scene)?.roots ?? []);
    if (found) return found;
  }
}

/**
 * Whether any of a widget can be touched. A scroll view answers for its rows.
 * @param {Client} client
 * @param {Node} node
 */
export function reachable(client, node) {
  /** @type {(node?: Node) => Node | undefined} */
  const viewOf = (node) =>
    node && (viewOf(node.scene.nodes.get(node.parent)) ?? (node.scrolled && node));
  const whole = viewOf(node) ?? node;
  const face = faceMatrix(client, whole);
  return PROBES.some(([x, y]) => {
    const hit = pick(client, face.transformPoint({ x: x * whole.size[0], y: y * whole.size[1] }));
    return (viewOf(hit) ?? hit) === whole;
  });
}

/** @type {(box: number[], point: Point, slack?: number) => boolean} */
const inside = ([left, top, width, height], { x, y }, slack = 1e-6) =>
  x >= left - slack && y >= top - slack && x <= left + width + slack && y <= top + height + slack;

/**
 * @param {Node} node
 * @param {Point} point
 */
function covers(node, point) {
  const local = new DOMMatrix(node.matrix).invertSelf().transformPoint(point);
  return kindOf(node).covers?.(node, local) ?? inside(bounds(node), local);
}
