// Leaves out the parts of a tree that are far from a window onto it, so that a long list costs
// what its visible rows do. Each node keeps a box around itself and its descendants.

import { kindOf } from "./kinds.js";
import { boxOf } from "./reach.js";

/** @import { Renderer } from "./renderer.js" */
/** @import { Node, World } from "./world.js" */

/** Boxes here are left, top, right and bottom. */
const EVERYWHERE = [-Infinity, -Infinity, Infinity, Infinity];
/** Fewer siblings than this cost less to place than to sift. */
const FEWEST = 8;

/** @type {(matrix: DOMMatrix, box: number[]) => number[]} */
function mapped({ a, b, c, d, e, f }, [left, top, right, bottom]) {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const across = Math.abs(a) * (right - x) + Math.abs(c) * (bottom - y);
  const down = Math.abs(b) * (right - x) + Math.abs(d) * (bottom - y);
  const [midX, midY] = [a * x + c * y + e, b * x + d * y + f];
  const box = [midX - across, midY - down, midX + across, midY + down];
  return box.some(Number.isNaN) ? EVERYWHERE : box;
}

/**
 * The box around a node and its descendants, in its parent's coordinates.
 * @param {Node} node
 * @returns {number[]}
 */
function extentOf(node) {
  if (node.extent) return node.extent;
  const box = [...(boxOf(node) ?? (kindOf(node).paint ? EVERYWHERE : [0, 0, 0, 0]))];
  for (const child of node.kind === "scroll_view" ? [] : node.children) {
    if (!child.scale) continue;
    extentOf(child).forEach((edge, side) => {
      box[side] = (side < 2 ? Math.min : Math.max)(box[side], edge);
    });
  }
  const matrix = new DOMMatrix().translateSelf(node.x, node.y).rotateSelf(node.rotation);
  node.extent = mapped(matrix.scaleSelf(...node.scale), box);
  return node.extent;
}

/** @param {Node | undefined} node */
function forget(node) {
  for (; node; node = node.scene.nodes.get(node.parent)) node.extent = null;
}

/** @type {WeakSet<World>} */
const watched = new WeakSet();

/** @param {World} world */
function watch(world) {
  if (watched.has(world)) return;
  watched.add(world);
  world.on("created", forget);
  world.on("changed", forget);
  world.on("patched", (scene, { exact }) => {
    const words = new Uint32Array(exact);
    for (let i = 0; i < words.length; i += 4) forget(scene.nodes.get(words[i]));
  });
}

/**
 * Runs `draw` with the renderer's window narrowed to a box. What is within half a window of it is
 * still placed, so that the Tab key and a screen reader can go on to it.
 * @param {Renderer} renderer
 * @param {number[]} matrix
 * @param {number[]} box x, y, width and height, under that matrix.
 * @param {() => void} draw
 */
export function through(renderer, matrix, [x, y, width, height], draw) {
  watch(renderer.world);
  const { window, sift } = renderer;
  const onCanvas = new DOMMatrix(matrix);
  renderer.window = mapped(onCanvas, [x, y, x + width, y + height]);
  const near = mapped(onCanvas, [x - width / 2, y - height / 2, x + 1.5 * width, y + 1.5 * height]);
  renderer.sift = (nodes, outer) => {
    if (nodes.length < FEWEST) return nodes;
    const [left, top, right, bottom] = mapped(new DOMMatrix(outer).invertSelf(), near);
    return nodes.filter((node) => {
      if (!node.visible || node.local || node.focused) return true;
      const box = node.extent ?? extentOf(node);
      return box[1] <= bottom && box[3] >= top && box[0] <= right && box[2] >= left;
    });
  };
  draw();
  Object.assign(renderer, { window, sift });
}
