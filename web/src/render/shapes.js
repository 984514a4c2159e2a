// What the basic kinds share in drawing and hit testing.

import { css } from "./colors.js";

/** @import { Renderer } from "./renderer.js" */
/** @import { Node } from "./world.js" */

/**
 * Moves the origin to the top-left corner of a node's box, with y down, whatever the camera.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Node} node
 * @param {Renderer} renderer
 */
export function enterBox(ctx, { size, pivot }, { flipped }) {
  if (flipped) ctx.transform(1, 0, 0, -1, -pivot[0] * size[0], (1 - pivot[1]) * size[1]);
  else if (pivot[0] || pivot[1]) ctx.translate(-pivot[0] * size[0], -pivot[1] * size[1]);
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Node} node
 */
export function fillAndOutline(ctx, node) {
  ctx.fillStyle = css(node.color);
  ctx.fill();
  if (node.outline !== null) stroke(ctx, node.outline, node.outline_width);
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {number} color
 * @param {number} width
 */
export function stroke(ctx, color, width) {
  if (width === 0) return;
  ctx.strokeStyle = css(color);
  ctx.lineWidth = width;
  ctx.lineCap = ctx.lineJoin = "round";
  ctx.stroke();
}

/** @param {Node} node */
export function boundsOfPoints({ points }) {
  if (points.length === 0) return [0, 0, 0, 0];
  const [xs, ys] = [0, 1].map((axis) => points.map((/** @type {number[]} */ p) => p[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return [x, y, Math.max(...xs) - x, Math.max(...ys) - y];
}

/** @type {(node: Node) => number} */
export const outlineReach = (node) => (node.outline === null ? 0 : node.outline_width / 2);

/** @type {(point: { x: number, y: number }, start: number[], end: number[]) => number} */
export function distanceToStroke({ x, y }, [fromX, fromY], [toX, toY]) {
  const [across, down] = [toX - fromX, toY - fromY];
  const share = ((x - fromX) * across + (y - fromY) * down) / (across ** 2 + down ** 2 || 1);
  const along = Math.min(1, Math.max(0, share));
  return Math.hypot(x - fromX - across * along, y - fromY - down * along);
}
