// Draws copies of one look: an emitter's, a set of points' or a sprite's.

import { css, WHITE } from "../render/colors.js";

/** @import { Renderer } from "../render/renderer.js" */
/** @import { Node } from "../render/world.js" */
/** @import { Box, Tints } from "./tints.js" */

/**
 * @typedef {object} Copy
 * @property {number} x
 * @property {number} y
 * @property {number} rotation In degrees.
 * @property {number} size NaN for the size of its frame. A sprite's copies have the sprite's.
 * @property {number} scaleX
 * @property {number} scaleY
 * @property {number[]} color Red, green, blue and alpha, from 0 to 1.
 * @property {Box | null} frame In pixels, or in fractions if it is no larger than 1.
 */

const RADIANS = Math.PI / 180;
const PLAIN_SIZE = 8;
const PRIMARIES = [0xff0000, 0x00ff00, 0x0000ff];
/** Levels of each channel in a tint. Fewer colours are more often found ready. */
const LEVELS = 51;

/** @type {(share: number, levels: number) => number} */
const byte = (share, levels) =>
  (Math.round(Math.max(0, Math.min(1, share)) * levels) * 255) / levels;

/** @returns {Copy} */
export function blankCopy() {
  const color = [1, 1, 1, 1];
  return { x: 0, y: 0, rotation: 0, size: 1, scaleX: 1, scaleY: 1, color, frame: null };
}

export class Brush {
  #ctx;
  #look;
  #tints;
  #image;
  #alpha;
  #tint;
  #up;
  #fill = -1;
  /** @type {Map<Box | null, { box: Box, whole: boolean, cell: ReturnType<Tints["cell"]> | null }>} */
  #frames = new Map();

  /**
   * Call `ctx.save()` first, and restore it after the last stamp.
   * @param {CanvasRenderingContext2D} ctx
   * @param {Node} look
   * @param {Renderer} renderer
   * @param {Tints} tints
   */
  constructor(ctx, look, renderer, tints) {
    this.#ctx = ctx;
    this.#look = look;
    this.#tints = tints;
    this.#image = look.texture === null ? null : renderer.assets.image(look.texture);
    this.#tint = [24, 16, 8, 0].map((shift) => (((look.color ?? WHITE) >>> shift) & 255) / 255);
    this.#alpha = ctx.globalAlpha * this.#tint[3];
    this.#up = renderer.flipped ? -1 : 1;
    ctx.imageSmoothingEnabled = look.smooth;
    if (look.additive) ctx.globalCompositeOperation = "lighter";
  }

  /**
   * @param {number[]} m From the copy's coordinates to the device's pixels.
   * @param {Copy} copy
   */
  stamp(m, copy) {
    const ctx = this.#ctx;
    const look = this.#look;
    const image = this.#image;
    const alpha = this.#alpha * Math.min(1, copy.color[3]);
    if (!(alpha > 0) || (look.texture !== null && !image)) return;
    const frame = image && this.#frame(image, copy.frame);

    let width = Number.isNaN(copy.size) ? (frame?.box[2] ?? PLAIN_SIZE) : copy.size;
    let height = frame && look.kind === "emitter" ? (width * frame.box[3]) / frame.box[2] : width;
    let left = -0.5;
    let top = -0.5;
    if (look.pivot) {
      [width, height] = look.size;
      left = look.flip_x ? look.pivot[0] - 1 : -look.pivot[0];
      top = this.#up < 0 !== look.flip_y ? look.pivot[1] - 1 : -look.pivot[1];
    }
    width *= copy.scaleX * (look.flip_x ? -1 : 1);
    height *= copy.scaleY * (look.flip_y ? -1 : 1) * this.#up;
    const cos = Math.cos(copy.rotation * RADIANS);
    const sin = Math.sin(copy.rotation * RADIANS);
    const a = (m[0] * cos + m[2] * sin) * width;
    const b = (m[1] * cos + m[3] * sin) * width;
    const c = (m[2] * cos - m[0] * sin) * height;
    const d = (m[3] * cos - m[1] * sin) * height;
    const x = m[0] * copy.x + m[2] * copy.y + m[4] + a * (left + 0.5) + c * (top + 0.5);
    const y = m[1] * copy.x + m[3] * copy.y + m[5] + b * (left + 0.5) + d * (top + 0.5);
    const reach = Math.abs(a) + Math.abs(b) + Math.abs(c) + Math.abs(d);
    const { width: right, height: bottom } = ctx.canvas;
    if (!(x > -reach && y > -reach && x < right + reach && y < bottom + reach)) return;

    ctx.setTransform(a, b, c, d, x, y);
    ctx.globalAlpha = alpha;
    const levels = image ? LEVELS : 255;
    let rgb = 0;
    for (let i = 0; i < 3; i++) rgb = (rgb << 8) | byte(copy.color[i] * this.#tint[i], levels);
    if (!image || !frame) this.#plain(rgb);
    else if (rgb === WHITE >>> 8 && frame.whole) ctx.drawImage(image, -0.5, -0.5, 1, 1);
    else {
      frame.cell ??= this.#tints.cell(image, frame.box);
      this.#tinted(frame.cell, rgb, alpha);
    }
  }

  /** @param {number} rgb */
  #plain(rgb) {
    const ctx = this.#ctx;
    if (rgb !== this.#fill) ctx.fillStyle = css(rgb * 256 + 255);
    this.#fill = rgb;
    if (this.#look.shape === "circle") {
      ctx.beginPath();
      ctx.arc(0, 0, 0.5, 0, 2 * Math.PI);
      ctx.fill();
    } else {
      ctx.fillRect(-0.5, -0.5, 1, 1);
    }
  }

  /**
   * @param {ReturnType<Tints["cell"]>} cell
   * @param {number} rgb
   * @param {number} alpha
   */
  #tinted(cell, rgb, alpha) {
    const ctx = this.#ctx;
    const ready = this.#tints.cheaply(cell, rgb);
    // Any colour is also a black silhouette with shares of the three primaries added to it.
    ctx.drawImage(ready ?? this.#tints.surely(cell, 0), -0.5, -0.5, 1, 1);
    if (ready) return;
    ctx.globalCompositeOperation = "lighter";
    for (const primary of PRIMARIES) {
      ctx.globalAlpha = (alpha * (rgb & primary)) / primary;
      ctx.drawImage(this.#tints.surely(cell, primary), -0.5, -0.5, 1, 1);
    }
    if (!this.#look.additive) ctx.globalCompositeOperation = "source-over";
  }

  /**
   * @param {HTMLImageElement} image
   * @param {Box | null} part
   */
  #frame(image, part) {
    let frame = this.#frames.get(part);
    if (!frame) {
      const { naturalWidth: across, naturalHeight: down } = image;
      /** @type {Box} */
      const [x, y, width, height] = part ?? this.#look.region ?? [0, 0, 1, 1];
      /** @type {Box} */
      const box =
        Math.max(width, height) > 1
          ? [x, y, width, height]
          : [(x % 1) * across, (y % 1) * down, width * across, height * down];
      frame = { box, whole: box.join() === `0,0,${across},${down}`, cell: null };
      this.#frames.set(part, frame);
    }
    return frame;
  }
}
