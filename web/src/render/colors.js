export const WHITE = 0xffffffff;

const MAX_CACHED = 4096;
/** @type {Map<number, string>} */
const cache = new Map();

/**
 * Turns 0xRRGGBBAA into a CSS colour.
 * @param {number} color
 */
export function css(color) {
  let text = cache.get(color);
  if (text === undefined) {
    if (cache.size >= MAX_CACHED) cache.clear();
    text = `#${color.toString(16).padStart(8, "0")}`;
    cache.set(color, text);
  }
  return text;
}
