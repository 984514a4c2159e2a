// The colours and strokes that widgets are made of.

import { css, WHITE } from "../render/colors.js";
import { snapBox } from "../render/snap.js";

/** @import { Renderer } from "../render/renderer.js" */

export const THEME = {
  background: 0x0b1020ff,
  surface: 0x161d33ff,
  raised: 0x222b4aff,
  line: 0x33406bff,
  text: 0xeef2ffff,
  muted: 0x97a3c7ff,
  accent: 0x4cc9f0ff,
};

/**
 * Moves a colour some of the way to another, and keeps its alpha.
 * @type {(color: number, toward: number, share: number) => number}
 */
export function mix(color, toward, share) {
  let mixed = color & 255;
  for (const shift of [8, 16, 24]) {
    const [from, to] = [(color >>> shift) & 255, (toward >>> shift) & 255];
    mixed += Math.round(from + (to - from) * share) * 2 ** shift;
  }
  return mixed;
}

/**
 * Dark or light, whichever reads better on a colour.
 * @param {number} color
 */
export function inkOn(color) {
  const light = 0.3 * (color >>> 24) + 0.59 * ((color >>> 16) & 255) + 0.11 * ((color >>> 8) & 255);
  return (light * (color & 255)) / 255 > 140 ? THEME.background : THEME.text;
}

/**
 * @typedef {object} Skin
 * @property {string | null} texture
 * @property {number | null} color Tints the texture, or fills the box in place of `plain`.
 * @property {number} plain
 * @property {number | number[]} radius
 * @property {number[]} [patch] The texture's unstretched border: left, top, right, bottom.
 */

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Renderer} renderer
 * @param {number[]} box
 * @param {Skin} skin
 */
export function plate(ctx, renderer, [...box], skin) {
  if (box[2] <= 0 || box[3] <= 0) return;
  const { a, b, c, d, e, f } = ctx.getTransform();
  if (skin.texture !== null || !skin.radius) snapBox(box, [a, b, c, d, e, f]);
  const [x, y, width, height] = box;
  if (skin.texture === null) {
    ctx.beginPath();
    ctx.roundRect(x, y, width, height, skin.radius);
    ctx.fillStyle = css(skin.color ?? skin.plain);
    ctx.fill();
    return;
  }
  const color = skin.color ?? WHITE;
  const alpha = ctx.globalAlpha;
  ctx.globalAlpha *= (color & 255) / 255;
  ctx.imageSmoothingEnabled = true;
  const image = renderer.assets.image(skin.texture);
  if (image) renderer.assets.pictures?.patch(ctx, image, skin.patch ?? [0, 0, 0, 0], color, box);
  ctx.globalAlpha = alpha;
}

/**
 * Traces a box, just inside its edge.
 * @param {CanvasRenderingContext2D} ctx
 * @param {number[]} box
 * @param {number} radius
 * @param {number} color
 */
export function outline(ctx, [x, y, width, height], radius, color, thickness = 1) {
  const half = thickness / 2;
  ctx.beginPath();
  ctx.roundRect(x + half, y + half, width - thickness, height - thickness, radius);
  ctx.strokeStyle = css(color);
  ctx.lineWidth = thickness;
  ctx.stroke();
}
