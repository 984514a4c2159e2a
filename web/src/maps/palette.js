// What each tile of a map looks like, and which frame an animated one shows.

/** @import { Box } from "../render/kinds.js" */

export const [FLIP_X, FLIP_Y, FLIP_DIAGONAL] = [1 << 31, 1 << 30, 1 << 29];
/** The bits of a cell that say which tile it holds. */
export const NUMBER = (1 << 28) - 1;

/** The defaults of `Sheet` in `server/tickwire/maps/level.py`, which explains them. */
const PLAIN = {
  first: 0,
  image: "",
  width: 0,
  height: 0,
  count: 1,
  columns: 1,
  x: 0,
  y: 0,
  spacing: 0,
  offset: [0, 0],
  key: -1,
  color: 0,
  alpha: 1,
  stretch: false,
  keep_aspect: false,
};

/** @typedef {typeof PLAIN} Sheet */
/** @typedef {[tile: number, milliseconds: number][]} Frames */
/** @typedef {Sheet & { frames?: Frames }} Tile Its `x` and `y` are its own, in the image. */

export class Palette {
  /** The milliseconds that the animations have run for. */
  time = 0;
  /** When the first animation that has been asked for next changes. */
  due = Infinity;

  #sheets;
  #frames;
  /** @type {Map<number, Tile | null>} */
  #tiles = new Map();

  /** @param {{ sheets: Partial<Sheet>[], frames: Record<number, Frames>, order: string }} sent */
  constructor(sent) {
    this.#sheets = sent.sheets.map((sheet) => ({ ...PLAIN, ...sheet })).reverse();
    this.#frames = sent.frames;
    this.leftward = sent.order.startsWith("left");
    this.upward = sent.order.endsWith("up");
  }

  /** @param {number} number */
  tile(number) {
    let tile = this.#tiles.get(number);
    if (tile === undefined) {
      const sheet = this.#sheets.find(({ first }) => first <= number);
      tile = null;
      if (sheet && number < sheet.first + sheet.count) {
        const { first, columns, width, height, spacing } = sheet;
        const x = sheet.x + ((number - first) % columns) * (width + spacing);
        const y = sheet.y + Math.floor((number - first) / columns) * (height + spacing);
        tile = { ...sheet, x, y, frames: this.#frames[number] };
      }
      this.#tiles.set(number, tile);
    }
    return tile;
  }

  /**
   * The tile whose picture this one now shows. As in Tiled, a frame of no length is the last.
   * @param {Tile} tile
   */
  shown(tile) {
    const { frames } = tile;
    if (!frames) return tile;
    const loops = frames.every(([, length]) => length > 0);
    let rest = loops ? this.time % frames.reduce((sum, [, length]) => sum + length, 0) : this.time;
    for (const [number, length] of frames) {
      if (length <= 0) return this.tile(number);
      rest -= length;
      if (rest < 0) {
        this.due = Math.min(this.due, this.time - rest);
        return this.tile(number);
      }
    }
    return tile;
  }
}

/**
 * Where a tile lies that is stretched over a box of this size.
 * @param {Tile} tile
 * @param {number} width
 * @param {number} height
 * @returns {Box}
 */
export function boxIn(tile, width, height) {
  let [across, down] = [width / tile.width, height / tile.height];
  if (tile.keep_aspect) across = down = Math.min(across, down);
  return [
    tile.offset[0] * across + (width - tile.width * across) / 2,
    tile.offset[1] * down + (height - tile.height * down) / 2,
    tile.width * across,
    tile.height * down,
  ];
}
