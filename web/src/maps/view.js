// What part of a node the player sees.

/** @import { Context } from "../render/kinds.js" */
/** @import { Renderer } from "../render/renderer.js" */

/** @typedef {[left: number, top: number, right: number, bottom: number]} Area */

/** @type {Area} */
export const NOTHING = [Infinity, Infinity, -Infinity, -Infinity];

/** @type {(a: Area, b: Area) => Area} */
export const union = (a, b) => [
  Math.min(a[0], b[0]),
  Math.min(a[1], b[1]),
  Math.max(a[2], b[2]),
  Math.max(a[3], b[3]),
];

/** @type {(a: Area, b: Area) => Area} */
export const overlap = (a, b) => [
  Math.max(a[0], b[0]),
  Math.max(a[1], b[1]),
  Math.min(a[2], b[2]),
  Math.min(a[3], b[3]),
];

/** @type {(a: Area, b: Area) => boolean} */
export const meet = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/**
 * The area around a box that has been transformed.
 * @param {DOMMatrix} matrix
 * @param {number[]} box
 * @returns {Area}
 */
export function around({ a, b, c, d, e, f }, [x, y, width, height]) {
  const [middleX, middleY] = [x + width / 2, y + height / 2];
  const [atX, atY] = [a * middleX + c * middleY + e, b * middleX + d * middleY + f];
  const across = (Math.abs(a * width) + Math.abs(c * height)) / 2;
  const down = (Math.abs(b * width) + Math.abs(d * height)) / 2;
  return [atX - across, atY - down, atX + across, atY + down];
}

/**
 * The area on show, in the context's present coordinates. It is null if they are scaled to nothing.
 * @param {Context} ctx
 * @param {Renderer} renderer
 */
export function seen(ctx, { device: { x, y, scaleX, scaleY }, view }) {
  const [width, height] = view?.canvas ?? [0, 0];
  const area = around(ctx.getTransform().invertSelf(), [x, y, width * scaleX, height * scaleY]);
  return area.every(Number.isFinite) ? area : null;
}
