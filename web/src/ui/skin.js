// The colours and strokes that widgets are made of.

import { css, WHITE } from "../render/colors.js";
import { snap, snapBox } from "../render/snap.js";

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
  const [left, top, right, bottom] = skin.patch ?? [0, 0, 0, 0];
  const image = left + top + right + bottom > 0 && renderer.assets.tinted(skin.texture, color);
  if (image) {
    const upright = b === 0 && c === 0;
    const rows = cuts(image.height, top, bottom, y, height, upright ? d : 0, f);
    for (const [fromX, across, toX, wide] of cuts(
      image.width,
      left,
      right,
      x,
      width,
      upright ? a : 0,
      e,
    )) {
      for (const [fromY, down, toY, high] of rows) {
        ctx.drawImage(image, fromX, fromY, across, down, toX, toY, wide, high);
      }
    }
  } else {
    const detail = Math.max(Math.hypot(a, b), Math.hypot(c, d));
    renderer.assets.draw(ctx, skin.texture, null, color, box, detail);
  }
  ctx.globalAlpha = alpha;
}

/**
 * One axis of a nine-patch, as rows of source start, source length, start and length. The inner
 * cuts fall on whole device pixels, or seams would show.
 * @type {(...numbers: number[]) => number[][]}
 */
function cuts(source, near, far, start, length, scale, origin) {
  const fit = Math.min(1, (source - 1) / (near + far || 1));
  const shrink = Math.min(fit, length / (near + far || 1));
  /** @type {(edge: number, border: number) => number} */
  const cut = (edge, border) => (scale && border ? snap(edge, scale, origin) : edge);
  const end = start + length;
  const from = [0, near * fit, source - far * fit, source];
  const to = [start, cut(start + near * shrink, near), cut(end - far * shrink, far), end];
  return [0, 1, 2]
    .map((i) => [from[i], from[i + 1] - from[i], to[i], to[i + 1] - to[i]])
    .filter((row) => row[1] > 0 && row[3] > 0);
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
