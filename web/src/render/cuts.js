// Keeps copies of the parts of images, and their tints, within a budget.

/** The pixels that are kept for later, of four bytes each. What is on the screen may go over. */
const BUDGET = 2 ** 23;
/** Even a tiny canvas costs about this many. */
const LEAST_COST = 1024;

/**
 * @typedef {CanvasRenderingContext2D} Context
 * @typedef {HTMLImageElement | HTMLCanvasElement} Source
 *
 * @typedef {object} Cut A part of an image, and its tints.
 * @property {Source} plain
 * @property {Context} [solid] Its colours, with no transparency.
 * @property {Map<number, { ctx: Context, used: number }>} tints Least recently used first.
 * @property {Context[]} canvases All that it has made.
 * @property {number} used The last drawing that showed it.
 */

export class Cuts {
  /** @type {Map<string, Cut>} */
  #cuts = new Map();
  #cost = 0;
  #drawing = 0;
  #open = false;
  #restored;

  /** @param {() => void} restored Called when the browser has emptied one of the canvases. */
  constructor(restored) {
    this.#restored = restored;
  }

  clear() {
    for (const key of this.#cuts.keys()) this.#drop(key);
  }

  /**
   * @param {HTMLImageElement} image
   * @param {number[] | null} part In whole pixels. Its copy has a rim that repeats its edge.
   * @param {number} shrink
   */
  cut(image, part, shrink) {
    this.#begin();
    const key = `${shrink} ${part} ${image.id}`;
    let cut = this.#cuts.get(key);
    if (!cut) {
      cut = { plain: image, tints: new Map(), canvases: [], used: 0 };
      if (part || shrink > 1) cut.plain = this.#copy(cut, image, part, shrink);
      this.#cuts.set(key, cut);
    }
    cut.used = this.#drawing;
    return cut;
  }

  /** @type {(cut: Cut, image: HTMLImageElement, part: number[] | null, shrink: number) => Source} */
  #copy(cut, image, part, shrink) {
    const [x, y, across, down] = part ?? [0, 0, image.naturalWidth, image.naturalHeight];
    const [width, height] = [Math.ceil(across / shrink), Math.ceil(down / shrink)];
    const rim = part ? 1 : 0;
    const ctx = this.#canvas(cut, width + 2 * rim, height + 2 * rim);
    const { canvas } = ctx;
    ctx.imageSmoothingQuality = "high";
    if (part && shrink > 1) {
      ctx.drawImage(this.cut(image, part, 1).plain, 1, 1, across, down, 1, 1, width, height);
    } else {
      ctx.imageSmoothingEnabled = shrink > 1;
      ctx.drawImage(image, x, y, across, down, rim, rim, width, height);
    }
    if (!part) return canvas;
    ctx.imageSmoothingEnabled = false;
    ctx.drawImage(canvas, 1, 1, 1, height, 0, 1, 1, height);
    ctx.drawImage(canvas, width, 1, 1, height, width + 1, 1, 1, height);
    ctx.drawImage(canvas, 0, 1, width + 2, 1, 0, 0, width + 2, 1);
    ctx.drawImage(canvas, 0, height, width + 2, 1, 0, height + 1, width + 2, 1);
    return canvas;
  }

  /**
   * A cut multiplied by 0xRRGGBB. Draw it at once: its canvas may be used again.
   * @param {Cut} cut
   * @param {number} rgb
   */
  tint(cut, rgb) {
    const { plain, tints } = cut;
    let tint = tints.get(rgb);
    if (tint?.used === this.#drawing) return tint.ctx.canvas;
    if (!tint) {
      // A colour that the last drawing did not show has passed, as in a tween. Its canvas is free.
      const [oldest] = tints;
      if (oldest && (oldest[1].used < this.#drawing - 1 || this.#cost > 2 * BUDGET)) {
        tint = oldest[1];
        tints.delete(oldest[0]);
      }
      tint ??= { ctx: this.#canvas(cut, plain.width, plain.height), used: 0 };
      const { ctx } = tint;
      ctx.globalCompositeOperation = "source-over";
      ctx.fillStyle = `#${rgb.toString(16).padStart(6, "0")}`;
      ctx.fillRect(0, 0, plain.width, plain.height);
      ctx.globalCompositeOperation = "multiply";
      ctx.drawImage(this.#solid(cut), 0, 0);
      ctx.globalCompositeOperation = "destination-in";
      ctx.drawImage(plain, 0, 0);
    }
    tint.used = this.#drawing;
    tints.delete(rgb);
    tints.set(rgb, tint);
    return tint.ctx.canvas;
  }

  /**
   * A canvas multiplies only opaque pixels truly: the tint itself would show through a soft edge.
   * @param {Cut} cut
   */
  #solid(cut) {
    if (!cut.solid) {
      const { width, height } = cut.plain;
      const ctx = this.#canvas(cut, width, height);
      ctx.drawImage(cut.plain, 0, 0);
      // Drawn over itself, a pixel keeps its colour, and a faint one doubles its alpha.
      for (let pass = 0; pass < 8; pass++) ctx.drawImage(ctx.canvas, 0, 0);
      ctx.globalCompositeOperation = "destination-over";
      ctx.fillRect(0, 0, width, height);
      cut.solid = ctx;
    }
    return cut.solid.canvas;
  }

  /** @type {(cut: Cut, width: number, height: number) => Context} */
  #canvas(cut, width, height) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.addEventListener("contextrestored", this.#restored);
    const ctx = /** @type {Context} */ (canvas.getContext("2d"));
    cut.canvases.push(ctx);
    this.#cost += Math.max(LEAST_COST, width * height);
    return ctx;
  }

  /** A drawing is one run of code, so it is over when a microtask gets its turn. */
  #begin() {
    if (this.#open) return;
    this.#open = true;
    this.#drawing++;
    queueMicrotask(() => {
      this.#open = false;
      if (this.#cost <= BUDGET) return;
      for (const [key, cut] of [...this.#cuts].sort((a, b) => a[1].used - b[1].used)) {
        if (this.#cost > BUDGET * 0.75 && cut.used < this.#drawing) this.#drop(key);
      }
    });
  }

  /** @param {string} key */
  #drop(key) {
    for (const { canvas } of this.#cuts.get(key)?.canvases ?? []) {
      this.#cost -= Math.max(LEAST_COST, canvas.width * canvas.height);
      canvas.width = 0; // iOS counts a canvas against the page's limit until it is collected.
    }
    this.#cuts.delete(key);
  }
}
