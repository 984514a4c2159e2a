// Parts of images on canvases of their own, with a tint and a transparent colour applied.
//
// A part that stands alone can be scaled smoothly without its neighbours bleeding in.

/** @import { Box } from "../render/kinds.js" */

const NO_TINT = 0xffffff;
/** For each image. Only a colour that keeps changing gets this far. */
const MOST_PIXELS = 1 << 23;

/** @type {WeakMap<HTMLImageElement, { parts: Map<string, HTMLCanvasElement>, pixels: number }>} */
let made = new WeakMap();

/** Counts the times that the browser has emptied the canvases, and calls `react` for each. */
export const losses = { count: 0, react() {} };

/** A canvas off the page. */
export function surface(width = 0, height = 0) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.addEventListener("contextrestored", () => {
    made = new WeakMap();
    losses.count++;
    losses.react();
  });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * @param {HTMLImageElement} image
 * @param {Box | null} part All of it, if null.
 * @param {number} tint As 0xRRGGBB.
 * @param {number} [key] The colour to make transparent, as 0xRRGGBB.
 * @returns {HTMLImageElement | HTMLCanvasElement}
 */
export function picture(image, part, tint, key = -1) {
  const [x, y, width, height] = part ?? [0, 0, image.width, image.height];
  const plain = tint === NO_TINT && key < 0;
  if (plain && !x && !y && width === image.width && height === image.height) return image;
  let known = made.get(image);
  const name = `${part} ${tint} ${key}`;
  const found = known?.parts.get(name);
  if (found) return found;

  const ctx = surface(Math.max(1, Math.round(width)), Math.max(1, Math.round(height)));
  const { canvas } = ctx;
  ctx.imageSmoothingEnabled = false;
  ctx.drawImage(image, x, y, width, height, 0, 0, canvas.width, canvas.height);
  if (!plain) recolor(ctx, tint, key);
  if (!known || known.pixels > Math.max(MOST_PIXELS, 4 * image.width * image.height)) {
    known = { parts: new Map(), pixels: 0 };
    made.set(image, known);
  }
  known.parts.set(name, canvas);
  known.pixels += Math.max(1024, canvas.width * canvas.height);
  return canvas;
}

/**
 * A colour multiplied by a tint.
 * @param {number} color As 0xRRGGBBAA.
 * @param {number} tint As 0xRRGGBB.
 */
export function multiplied(color, tint) {
  const channel = (/** @type {number} */ shift) =>
    (((color >>> (shift + 8)) & 255) * ((tint >> shift) & 255)) / 255;
  return `rgb(${channel(16)} ${channel(8)} ${channel(0)} / ${(color & 255) / 255})`;
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {number} tint
 * @param {number} key
 */
function recolor(ctx, tint, key) {
  const pixels = ctx.getImageData(0, 0, ctx.canvas.width, ctx.canvas.height);
  const { data } = pixels;
  const [red, green, blue] = [16, 8, 0].map((shift) => ((tint >> shift) & 255) / 255);
  for (let i = 0; i < data.length; i += 4) {
    if (((data[i] << 16) | (data[i + 1] << 8) | data[i + 2]) === key) data[i + 3] = 0;
    data[i] *= red;
    data[i + 1] *= green;
    data[i + 2] *= blue;
  }
  ctx.putImageData(pixels, 0, 0);
}
