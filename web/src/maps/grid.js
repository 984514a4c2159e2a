// A layer's cells, unpacked from what `server/tickwire/maps/packing.py` sends.

import { inflate } from "./inflate.js";

/**
 * @typedef {object} Packed
 * @property {[planes: number, rows: number, columns: number]} shape
 * @property {[column: number, row: number]} corner
 * @property {ArrayBuffer} distinct
 * @property {ArrayBuffer} places
 * @property {number} width The bytes of one place.
 * @property {number} revision
 */

export class Grid {
  /** @param {Packed} packed */
  constructor({ shape, corner, distinct, places, width, revision }) {
    this.planes = shape[0];
    this.rows = shape[1];
    this.columns = shape[2];
    this.left = corner[0];
    this.top = corner[1];
    this.revision = revision;
    /** Each cell that the layer began with, once. */
    this.distinct = new Uint32Array(distinct);
    const count = this.planes * this.rows * this.columns;
    const bytes = inflate(places, count * width);
    this.cells = new Uint32Array(count);
    for (let i = 0; i < count; i++) {
      let place = 0;
      for (let byte = 0; byte < width; byte++) place |= bytes[byte * count + i] << (8 * byte);
      this.cells[i] = this.distinct[place];
    }
  }

  /**
   * Where a cell is in `cells`.
   * @param {number} plane
   * @param {number} column
   * @param {number} row
   */
  place(plane, column, row) {
    return (plane * this.rows + row - this.top) * this.columns + column - this.left;
  }
}
