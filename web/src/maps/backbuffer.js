// Keeps the tiles near the screen on one canvas, which is then drawn as one image.
//
// Tiles meet there on whole pixels, so no zoom, turn or pixel ratio can open a seam. A frame costs
// one `drawImage`, and scrolling paints only the strip that has come into reach.

import { losses, surface } from "./pictures.js";
import { meet, NOTHING, overlap, union } from "./view.js";

/** @import { Context } from "../render/kinds.js" */
/** @import { Area } from "./view.js" */

/**
 * Paints the tiles that touch an area. A point of the area is at `scale` times its coordinates,
 * less `x` and `y`, and the painter rounds that. It leaves the context's transform as it was.
 * @typedef {(ctx: Context, area: Area, scale: number, x: number, y: number) => void} Painter
 */

/** The pixels kept beyond the screen, on two sides together, are between one and two of these. */
const SLACK = 96;
/** iOS refuses a canvas of more than 2 ** 24 pixels. */
const [FEW_PIXELS, MOST_PIXELS, LONGEST_SIDE] = [4e6, 14e6, 8000];
/** With more damaged areas than this, it is quicker to paint once around them all. */
const MOST_AREAS = 32;

export class Backbuffer {
  #paint;
  #ctx = surface();
  /** Its pixels to one of the node's units: a power of two, or 0 while it holds nothing. */
  #scale = 0;
  #corner = [0, 0];
  #losses = losses.count;
  /** @type {Area[]} */
  #damaged = [];

  /** @param {Painter} paint */
  constructor(paint) {
    this.#paint = paint;
  }

  /**
   * The area that it holds.
   * @returns {Area}
   */
  get held() {
    const [scale, [x, y], { width, height }] = [this.#scale, this.#corner, this.#ctx.canvas];
    return scale ? [x / scale, y / scale, (x + width) / scale, (y + height) / scale] : NOTHING;
  }

  /**
   * Has an area painted again before it is next shown.
   * @param {Area} [area] Everything, by default.
   */
  damage(area = this.held) {
    if (!meet(area, this.held)) return;
    this.#damaged.push(area);
    if (this.#damaged.length > MOST_AREAS) this.#damaged = [this.#damaged.reduce(union)];
  }

  /** Gives its memory back at once, since Safari counts a canvas until it is collected. */
  release() {
    this.#ctx.canvas.width = this.#ctx.canvas.height = this.#scale = 0;
  }

  /**
   * @param {Context} ctx In the node's coordinates, with y down.
   * @param {Area} view
   * @param {Area} extent Nothing is ever painted outside this.
   * @param {number} detail The scale beyond which the tiles have no more to show.
   * @param {boolean} smooth
   */
  show(ctx, view, extent, detail, smooth) {
    if (!meet(view, extent)) {
      this.release();
      return;
    }
    const { a, b, c, d } = ctx.getTransform();
    const magnified = Math.max(Math.hypot(a, b), Math.hypot(c, d));
    const spans = [0, 1].map((i) => Math.min(view[i + 2] - view[i], extent[i + 2] - extent[i]));
    const scale = scaleFor(Math.min(detail, magnified), spans, ctx.canvas);
    this.#cover(view, extent, spans, scale);
    this.#repair();
    ctx.imageSmoothingEnabled = smooth || magnified < 0.999 * scale;
    const [left, top, right, bottom] = this.held;
    ctx.drawImage(this.#ctx.canvas, left, top, right - left, bottom - top);
  }

  /**
   * Moves or resizes it, if it lacks any of the view.
   * @param {Area} view
   * @param {Area} extent
   * @param {number[]} spans The most that can be seen, across and down.
   * @param {number} scale
   */
  #cover(view, extent, spans, scale) {
    const ctx = this.#ctx;
    const { canvas } = ctx;
    // An empty border keeps the image's own soft edge away from the tiles, where maps may touch.
    const need = overlap(view, extent).map((edge, i) => edge * scale + (i < 2 ? -2 : 2));
    const wanted = spans.map((span) => (Math.ceil((span * scale) / SLACK) + 1) * SLACK);
    let size = [canvas.width, canvas.height];
    const fits = size.every((side, i) => side >= wanted[i] - SLACK / 2 && side <= 2 * wanted[i]);
    const kept = fits && scale === this.#scale && this.#losses === losses.count;
    const old = this.#corner;
    if (kept && [0, 1].every((i) => need[i] >= old[i] && need[i + 2] <= old[i] + size[i])) return;

    if (!fits) [canvas.width, canvas.height] = size = wanted;
    const [x, y] = [0, 1].map((i) => Math.round((need[i] + need[i + 2] - size[i]) / 2));
    const before = this.held;
    [this.#scale, this.#corner, this.#losses] = [scale, [x, y], losses.count];
    const now = this.held;
    if (!kept || !meet(before, now)) {
      this.#damaged = [now];
      return;
    }
    ctx.globalCompositeOperation = "copy";
    ctx.drawImage(canvas, old[0] - x, old[1] - y);
    ctx.globalCompositeOperation = "source-over";
    const [left, top, right, bottom] = overlap(before, now);
    this.#damaged.push(
      [now[0], now[1], now[2], top],
      [now[0], bottom, now[2], now[3]],
      [now[0], top, left, bottom],
      [right, top, now[2], bottom],
    );
  }

  #repair() {
    const [ctx, scale, [x, y]] = [this.#ctx, this.#scale, this.#corner];
    for (const damaged of this.#damaged.splice(0)) {
      const [left, top, right, bottom] = overlap(damaged, this.held).map((edge, i) =>
        (i < 2 ? Math.floor : Math.ceil)(edge * scale),
      );
      if (left >= right || top >= bottom) continue;
      ctx.save();
      ctx.beginPath();
      ctx.rect(left - x, top - y, right - left, bottom - top);
      ctx.clip();
      ctx.clearRect(left - x, top - y, right - left, bottom - top);
      this.#paint(ctx, [left / scale, top / scale, right / scale, bottom / scale], scale, x, y);
      ctx.restore();
    }
  }
}

/**
 * The least power of two that is as fine as wanted, unless that would take too much memory.
 * @param {number} wanted
 * @param {number[]} spans
 * @param {HTMLCanvasElement} screen
 */
function scaleFor(wanted, [across, down], screen) {
  const pixels = Math.min(MOST_PIXELS, Math.max(FEW_PIXELS, 1.5 * screen.width * screen.height));
  const most = Math.min(Math.sqrt(pixels / (across * down)), LONGEST_SIDE / Math.max(across, down));
  return 2 ** Math.min(Math.ceil(Math.log2(wanted) - 1e-3), Math.floor(Math.log2(most)));
}
