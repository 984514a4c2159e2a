// Draws what lies off the grid: tile objects, and the picture of an image layer.

import { boxIn, FLIP_X, FLIP_Y, NUMBER } from "./palette.js";
import { picture } from "./pictures.js";
import { around, meet } from "./view.js";

/** @import { Assets } from "../render/assets.js" */
/** @import { Context } from "../render/kinds.js" */
/** @import { Node } from "../render/world.js" */
/** @import { Palette } from "./palette.js" */
/** @import { Area } from "./view.js" */

const UNIT = [0, 0, 1, 1];

export class Pieces {
  #plan;
  #palette;
  #assets;
  #pieces;

  /**
   * @param {Node} node
   * @param {Palette} palette
   * @param {Assets} assets
   */
  constructor({ plan }, palette, assets) {
    this.#plan = plan;
    this.#palette = palette;
    this.#assets = assets;
    this.#pieces = /** @type {number[][]} */ (plan.pieces).flatMap((row) => {
      const [place, cell, x, y, rotation, left, top, width, height] = row;
      const tile = palette.tile(cell & NUMBER);
      if (!tile) return [];
      const box = boxIn(tile, width, height);
      // From the picture, as a square of side 1, to the layer.
      const matrix = new DOMMatrix()
        .translateSelf(x, y)
        .rotateSelf(rotation)
        .translateSelf(left + box[0], top + box[1])
        .scaleSelf(box[2], box[3])
        .scaleSelf(cell & FLIP_X ? -1 : 1, cell & FLIP_Y ? -1 : 1, 1, 0.5, 0.5);
      return [{ place, tile, matrix, area: around(matrix, UNIT), square: rotation % 90 === 0 }];
    });
  }

  /**
   * Drops the objects that the game has removed, which the node has as fields named `#place`.
   * @param {Node} node
   */
  update(node) {
    this.#pieces = this.#pieces.filter(({ place }) => !node[`#${place}`]);
  }

  release() {}

  /**
   * @param {Context} ctx
   * @param {Area} view
   * @param {boolean} smooth
   */
  draw(ctx, view, smooth) {
    const outer = ctx.getTransform();
    const repeats = this.#plan.repeat.includes(true);
    for (const { tile, matrix, area, square } of this.#pieces) {
      const shown = (repeats || meet(area, view)) && this.#palette.shown(tile);
      const image = shown && this.#assets.image(shown.image);
      if (!shown || !image) continue;
      const { x, y, width, height, key } = shown;
      const source = picture(image, [x, y, width, height], this.#plan.tint >>> 8, key);
      const whole = outer.multiply(matrix);
      ctx.imageSmoothingEnabled = smooth || Math.hypot(whole.a, whole.b) < width / 2;
      if (repeats) {
        this.#repeat(ctx, source, area, view);
      } else {
        ctx.setTransform(square ? sealed(whole) : whole);
        ctx.drawImage(source, 0, 0, 1, 1);
      }
    }
  }

  /** @type {(ctx: Context, source: CanvasImageSource, area: Area, view: Area) => void} */
  #repeat(ctx, source, area, view) {
    const { repeat } = this.#plan;
    const [left, top, right, bottom] = view.map((edge, i) => (repeat[i % 2] ? edge : area[i]));
    const way = repeat.includes(false) ? `repeat-${repeat[0] ? "x" : "y"}` : "repeat";
    ctx.translate(area[0], area[1]);
    ctx.fillStyle = /** @type {CanvasPattern} */ (ctx.createPattern(source, way));
    ctx.fillRect(left - area[0], top - area[1], right - left, bottom - top);
  }
}

/**
 * Moves a square's edges so that nothing shows between it and one that it touches: onto whole
 * pixels if they run along the screen's, and otherwise outward, past their own softness.
 * @param {DOMMatrix} matrix
 */
function sealed(matrix) {
  const { a, b, c, d, e, f } = matrix;
  if (Math.abs(a * b) + Math.abs(c * d) > 1e-3) {
    const [across, down] = [1 + 1.5 / Math.hypot(a, b), 1 + 1.5 / Math.hypot(c, d)];
    return matrix.scaleSelf(across, down, 1, 0.5, 0.5);
  }
  // Two pieces may reach one edge by sums that differ in the last digit.
  const round = (/** @type {number} */ edge) => Math.round(edge + 1e-3);
  const [x, y] = [round(e), round(f)];
  return new DOMMatrix([
    round(e + a) - x,
    round(f + b) - y,
    round(e + c) - x,
    round(f + d) - y,
    x,
    y,
  ]);
}
