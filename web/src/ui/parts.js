// The parts that widgets are drawn from. A node's `guess` overrides its fields while the server is behind.

import { css } from "../render/colors.js";
import { directionOf } from "../render/text.js";
import { inkOn, outline, plate, THEME } from "./skin.js";

/** @import { Renderer } from "../render/renderer.js" */
/** @import { Node } from "../render/world.js" */
/** @typedef {CanvasRenderingContext2D} Context */

/** The gap between a field's or a header's edge and its text. */
export const PADDING = 14;
export const DISABLED_ALPHA = 0.45;

/**
 * Draws a widget's own box.
 * @param {Context} ctx
 * @param {Node} node
 * @param {Renderer} renderer
 * @param {number} plain
 */
export function body(ctx, node, renderer, plain, { texture, color } = node) {
  const [width, height] = node.size;
  const turnOver = () => node.flip_y && ctx.transform(1, 0, 0, -1, 0, height);
  const skin = { texture, color, plain, radius: node.corner_radius, patch: node.patch_margin };
  turnOver();
  plate(ctx, renderer, [0, 0, width, height], skin);
  turnOver();
}

/**
 * Draws the part of a widget whose fields are named `<name>_texture` and so on.
 * @type {(ctx: Context, node: Node, renderer: Renderer, name: string, box: number[],
 *   plain: number, radius: number | number[]) => void}
 */
export function part(ctx, node, renderer, name, box, plain, radius) {
  const [texture, color, patch] = ["texture", "color", "patch_margin"].map(
    (field) => node[`${name}_${field}`],
  );
  plate(ctx, renderer, box, { texture, color, plain, radius, patch });
}

/**
 * Draws one line in a strip at the top of a widget, cut off at its ends.
 * @type {(ctx: Context, text: string, color: number, font: string, fontSize: number,
 *   width: number, height: number) => void}
 */
export function line(ctx, text, color, font, fontSize, width, height) {
  ctx.save();
  ctx.beginPath();
  ctx.rect(PADDING, 0, Math.max(0, width - 2 * PADDING), height);
  ctx.clip();
  const direction = directionOf(text);
  Object.assign(ctx, { font, direction, fillStyle: css(color), textAlign: "start" });
  ctx.textBaseline = "alphabetic";
  ctx.fillText(text, direction === "rtl" ? width - PADDING : PADDING, height / 2 + fontSize * 0.36);
  ctx.restore();
}

/** @type {(ctx: Context, node: Node) => void} */
export function focusRing(ctx, { focused, size, corner_radius }) {
  if (focused) outline(ctx, [-4, -4, size[0] + 8, size[1] + 8], corner_radius + 3, THEME.text, 2);
}

/** @type {(size: number[], margin: number[]) => number[]} */
export const inset = ([width, height], [left, top, right, bottom]) => [
  left,
  top,
  width - left - right,
  height - top - bottom,
];

/** @type {(node: Node) => number} */
export const fieldInk = (node) => node.text_color ?? inkOn((!node.texture && node.color) || 0);

/** @type {(share: number) => object} */
export const ariaRange = (share) => ({
  "aria-valuemin": 0,
  "aria-valuemax": 100,
  "aria-valuenow": Math.round(share * 100),
});
