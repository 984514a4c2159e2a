// Draws parts of images, tinted, with nothing of their neighbours. It loads with the first image.
//
// A browser filters across the edge of a source rectangle, so each part gets a canvas of its own.

import { snap } from "./snap.js";

/** A part of more pixels is not copied. Half a pixel is left off its edges instead. */
const LARGEST_COPY = 512 * 512;
const NO_TINT = 0xffffff;

/** @typedef {CanvasRenderingContext2D} Context */

export class Pictures {
  /** @param {import("./cuts.js").Cuts} cuts */
  constructor(cuts) {
    this.cuts = cuts;
  }

  /**
   * Draws a sprite's texture. If its corners are round, the context's path is its outline.
   * @param {Context} ctx
   * @param {HTMLImageElement} image
   * @param {import("./world.js").Node} node
   * @param {number[]} box
   * @param {number} detail
   */
  sprite(ctx, image, node, box, detail) {
    if (node.corner_radius > 0) {
      ctx.save();
      ctx.clip();
    }
    if (node.flip_x) ctx.transform(-1, 0, 0, 1, 2 * box[0] + box[2], 0);
    if (node.flip_y) ctx.transform(1, 0, 0, -1, 0, 2 * box[1] + box[3]);
    if (node.turned) ctx.transform(0, -1, 1, 0, box[0], box[1] + box[3]);
    ctx.globalAlpha *= (node.color & 255) / 255;
    ctx.imageSmoothingEnabled = node.smooth;
    const place = node.turned ? [0, 0, box[3], box[2]] : box;
    this.draw(ctx, image, node.region, node.color, place, node.smooth ? detail : Infinity);
    if (node.corner_radius > 0) ctx.restore();
  }

  /**
   * Draws an image into a box with its border unstretched.
   * @param {Context} ctx
   * @param {HTMLImageElement} image
   * @param {number[]} border Left, top, right and bottom.
   * @param {number} color
   * @param {number[]} box
   */
  patch(ctx, image, [left, top, right, bottom], color, box) {
    const { a, b, c, d, e, f } = ctx.getTransform();
    if (left + top + right + bottom === 0) {
      return this.draw(ctx, image, null, color, box, Math.max(Math.hypot(a, b), Math.hypot(c, d)));
    }
    const source =
      color >>> 8 === NO_TINT ? image : this.cuts.tint(this.cuts.cut(image, null, 1), color >>> 8);
    const [x, y, width, height] = box;
    const upright = b === 0 && c === 0;
    const columns = slices(source.width, left, right, x, width, upright ? a : 0, e);
    const rows = slices(source.height, top, bottom, y, height, upright ? d : 0, f);
    for (const [fromX, across, toX, wide] of columns) {
      for (const [fromY, down, toY, high] of rows) {
        ctx.drawImage(source, fromX, fromY, across, down, toX, toY, wide, high);
      }
    }
  }

  /**
   * Draws an image, or a region of it, into a box.
   * @param {Context} ctx
   * @param {HTMLImageElement} image
   * @param {number[] | null} region
   * @param {number} color
   * @param {number[]} box
   * @param {number} detail The most device pixels to a unit of the box. Infinity keeps every pixel.
   */
  draw(ctx, image, region, color, [left, top, width, height], detail) {
    const rgb = color >>> 8;
    if (!region && rgb === NO_TINT) return ctx.drawImage(image, left, top, width, height);
    let [x, y, across, down] = region ?? [0, 0, image.naturalWidth, image.naturalHeight];
    if (across < 0) [x, across] = [x + across, -across];
    if (down < 0) [y, down] = [y + down, -down];
    if (!(across * down * width * height * detail)) return;

    /** @type {number[] | null} */
    let part = null;
    if (region && across * down > LARGEST_COPY) {
      [x, y, across, down] = [x + 0.5, y + 0.5, across - 1, down - 1];
    } else if (region) {
      const [fromX, fromY] = [Math.round(x), Math.round(y)];
      const size = [Math.round(x + across) - fromX || 1, Math.round(y + down) - fromY || 1];
      part = [fromX, fromY, ...size];
    }
    // A tint costs each of its pixels, so a picture that is shown small is tinted small.
    const surplus = Math.min(across / Math.abs(width), down / Math.abs(height)) / detail;
    const asItIs = rgb === NO_TINT || (region && !part);
    const shrink = asItIs ? 1 : 2 ** Math.floor(Math.log2(Math.max(1, surplus)));
    const cut = this.cuts.cut(image, part, shrink);
    const source = rgb === NO_TINT ? cut.plain : this.cuts.tint(cut, rgb);
    const rim = part ? 1 : 0;
    const scaleX = (source.width - 2 * rim) / (part?.[2] ?? image.naturalWidth);
    const scaleY = (source.height - 2 * rim) / (part?.[3] ?? image.naturalHeight);
    x = rim + (x - (part?.[0] ?? 0)) * scaleX;
    y = rim + (y - (part?.[1] ?? 0)) * scaleY;
    ctx.drawImage(source, x, y, across * scaleX, down * scaleY, left, top, width, height);
  }
}

/**
 * One axis of a nine-patch, as rows of source start, source length, start and length. The inner
 * cuts fall on whole device pixels, or seams would show.
 * @type {(...numbers: number[]) => number[][]}
 */
function slices(source, near, far, start, length, scale, origin) {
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
