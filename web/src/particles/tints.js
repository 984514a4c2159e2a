// Frames of textures in the colours that particles ask for.

/** @typedef {[x: number, y: number, width: number, height: number]} Box */

/** A larger frame is tinted at this size. */
const LARGEST_SIDE = 512;
const MOST_PIXELS = 4_000_000;
const PIXELS_A_DRAWING = 100_000;
/** A canvas costs about as much as this many pixels, however small it is. */
const OVERHEAD = 4096;
/** A cache that has refused this many drawings in a row holds colours that are no longer used. */
const PATIENCE = 300;

/** @type {(width: number, height: number) => CanvasRenderingContext2D} */
function blank(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** One frame of an image. Being cut out, it takes nothing from its neighbours when stretched. */
class Cell {
  /** @type {Map<number, HTMLCanvasElement>} */
  tints = new Map();

  /**
   * @param {HTMLImageElement} image
   * @param {Box} box
   */
  constructor(image, box) {
    const shrink = Math.min(1, LARGEST_SIDE / Math.max(box[2], box[3]));
    const [width, height] = [2, 3].map((i) => Math.max(1, Math.round(box[i] * shrink)));
    const ctx = blank(width, height);
    ctx.drawImage(image, ...box, 0, 0, width, height);
    this.pixels = ctx.getImageData(0, 0, width, height);
    this.cost = width * height + OVERHEAD;
  }

  /** @param {number} rgb */
  tint(rgb) {
    const { data, width, height } = this.pixels;
    const tinted = new ImageData(data.slice(), width, height);
    for (let channel = 0; channel < 3; channel++) {
      const share = ((rgb >> (16 - 8 * channel)) & 255) / 255;
      for (let i = channel; i < data.length; i += 4) tinted.data[i] *= share;
    }
    const ctx = blank(width, height);
    ctx.putImageData(tinted, 0, 0);
    this.tints.set(rgb, ctx.canvas);
    return ctx.canvas;
  }
}

export class Tints {
  /** @type {WeakMap<HTMLImageElement, Map<string, Cell>>} */
  #cells = new WeakMap();
  #held = 0;
  #made = 0;
  #refused = false;
  #refusals = 0;

  /**
   * @param {HTMLImageElement} image
   * @param {Box} box
   */
  cell(image, box) {
    const cells = this.#cells.get(image) ?? new Map();
    this.#cells.set(image, cells);
    const key = box.join();
    if (!cells.has(key)) cells.set(key, new Cell(image, box));
    return /** @type {Cell} */ (cells.get(key));
  }

  /**
   * A frame in a colour, or null if making it would take too much time or memory.
   * @param {Cell} cell
   * @param {number} rgb
   */
  cheaply(cell, rgb) {
    const known = cell.tints.get(rgb);
    if (known) return known;
    this.#refused ||= this.#held > MOST_PIXELS;
    if (this.#refused || this.#made > PIXELS_A_DRAWING) return null;
    this.#made += cell.cost;
    return this.surely(cell, rgb);
  }

  /**
   * @param {Cell} cell
   * @param {number} rgb
   */
  surely(cell, rgb) {
    const known = cell.tints.get(rgb);
    if (!known) this.#held += cell.cost;
    return known ?? cell.tint(rgb);
  }

  forget() {
    this.#cells = new WeakMap();
    this.#held = this.#refusals = 0;
  }

  /** Ends a drawing. */
  rest() {
    this.#refusals = this.#refused ? this.#refusals + 1 : 0;
    if (this.#refusals > PATIENCE) this.forget();
    this.#made = 0;
    this.#refused = false;
  }
}
