// Where nodes were last drawn, and which is under a point. The server follows the same rules.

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

/**
 * A node's box in its own coordinates: x, y, width, height.
 * @param {Node} node
 * @returns {number[]}
 */
export function bounds({ size, pivot, radius, points }) {
  if (size) return [-pivot[0] * size[0], -pivot[1] * size[1], ...size];
  if (!points?.length) return [-radius || 0, -radius || 0, 2 * radius || 0, 2 * radius || 0];
  const [xs, ys] = [0, 1].map((axis) => points.map((/** @type {number[]} */ p) => p[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return [x, y, Math.max(...xs) - x, Math.max(...ys) - y];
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
 * The part of a panel's face that shows its children: x, y, width, height.
 * @param {Node} panel
 * @returns {[number, number, number, number]}
 */
export function contentArea({ size, patch_margin: [left, top, right, bottom], header_height }) {
  const y = Math.max(top, header_height);
  return [left, y, Math.max(0, size[0] - left - right), Math.max(0, size[1] - y - bottom)];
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
      const cut = node.kind === "panel" && !inside(contentArea(node), toFace(client, node, point));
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
 * Whether any of a widget can be touched.
 * @param {Client} client
 * @param {Node} node
 */
export function reachable(client, node) {
  const face = faceMatrix(client, node);
  const [width, height] = node.size;
  return PROBES.some(
    ([x, y]) => pick(client, face.transformPoint({ x: x * width, y: y * height })) === node,
  );
}

/** @type {(box: number[], point: Point, slack?: number) => boolean} */
const inside = ([left, top, width, height], { x, y }, slack = 1e-6) =>
  x >= left - slack && y >= top - slack && x <= left + width + slack && y <= top + height + slack;

/**
 * @param {Node} node
 * @param {Point} point
 */
function covers(node, point) {
  const { x, y } = new DOMMatrix(node.matrix).invertSelf().transformPoint(point);
  if (node.kind === "circle") return Math.hypot(x, y) <= node.radius;
  if (node.kind !== "polygon") {
    return inside(bounds(node), { x, y }, node.kind === "line" ? node.width / 2 : undefined);
  }
  let turns = 0;
  let [fromX, fromY] = node.points.at(-1) ?? [];
  for (const [toX, toY] of node.points) {
    const side = (toX - fromX) * (y - fromY) - (x - fromX) * (toY - fromY);
    if (fromY <= y && y < toY && side > 0) turns++;
    if (toY <= y && y < fromY && side < 0) turns--;
    [fromX, fromY] = [toX, toY];
  }
  return turns !== 0;
}
