// How far a node's painting can reach, so that one which is out of sight need not be painted.

import { kindOf } from "./kinds.js";

/** @import { Node } from "./world.js" */

const BOXED = new Set(["sprite", "image", "button", "text", "scroll_view", "progressbar"]);
const TRACED = new Set(["circle", "polygon", "line"]);

/**
 * Left, top, right and bottom in its own coordinates, with room to spare, or null if unknown.
 * @param {Node} node
 * @returns {number[] | null}
 */
export function boxOf(node) {
  if (node.box !== undefined) return node.box;
  const { kind, size, pivot } = node;
  let [x, y, width, height] = [0, 0, 0, 0];
  let across = Math.max(node.width ?? 0, node.outline_width ?? 0) + 8;
  let down = across;
  if (BOXED.has(kind)) {
    [x, y, width, height] = [-pivot[0] * size[0], -pivot[1] * size[1], size[0], size[1]];
    // Words are not measured, and may spill out of their box on any side.
    const [words, font] = [node.text ?? node.label ?? "", node.font_size ?? node.label_font_size];
    const run = words && 1.5 * font * words.length;
    const lines =
      words && words.split("\n").length + (width && Math.min(words.length, run / width));
    across += width ? 0 : +run;
    down += Math.max(0, lines && 1.5 * font * lines - height);
  } else if (TRACED.has(kind) && !(node.points?.length > 1000)) {
    [x, y, width, height] = kindOf(node).bounds?.(node) ?? [];
  } else return null;
  node.box = [x - across, y - down, x + width + across, y + height + down];
  return node.box;
}

/**
 * Whether a node, as it has just been placed, is sure to paint nothing in a window on the canvas.
 * @param {Node} node
 * @param {number[]} window Left, top, right and bottom.
 */
export function misses(node, window) {
  const m = node.matrix;
  if (m[4] >= window[0] && m[5] >= window[1] && m[4] <= window[2] && m[5] <= window[3])
    return false;
  const box = boxOf(node);
  if (!box) return false;
  const [x, y] = [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
  for (let axis = 0; axis < 2; axis++) {
    const middle = m[axis] * x + m[axis + 2] * y + m[axis + 4];
    const reach = Math.abs(m[axis]) * (box[2] - x) + Math.abs(m[axis + 2]) * (box[3] - y);
    if (middle + reach < window[axis] || middle - reach > window[axis + 2]) return true;
  }
  return false;
}
