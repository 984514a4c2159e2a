// Draws a layer of tiles on a grid.

import { Backbuffer } from "./backbuffer.js";
import { Grid } from "./grid.js";
import { boxIn, FLIP_DIAGONAL, FLIP_X, FLIP_Y, NUMBER } from "./palette.js";
import { multiplied, picture } from "./pictures.js";
import { meet, NOTHING, union } from "./view.js";

/** @import { Assets } from "../render/assets.js" */
/** @import { Context } from "../render/kinds.js" */
/** @import { Node } from "../render/world.js" */
/** @import { Palette, Tile } from "./palette.js" */
/** @import { Area } from "./view.js" */

/**
 * How a cell is drawn. `area` is relative to the cell's top left.
 * @typedef {{ tile: Tile, area: Area, shown: Tile | null, source: CanvasImageSource | null }} Look
 */

export class Tiles {
  #plan;
  #palette;
  #assets;
  #grid;
  #buffer = new Backbuffer((...given) => this.#paint(...given));
  /** @type {Map<number, Look | null>} */
  #looks = new Map();
  /** Around the area of every look, since a tile may be larger than its cell. */
  #reach = NOTHING;
  #detail = 1;
  /** The opacity that each tile is painted with. */
  #opacity = 1;
  /** Where the buffer has looks that may change: animated ones, and those not loaded yet. */
  #restless = /** @type {Map<Look, Map<number, Area>>} */ (new Map());

  /**
   * @param {Node} node
   * @param {Palette} palette
   * @param {Assets} assets
   */
  constructor({ plan, cells }, palette, assets) {
    this.#plan = plan;
    this.#palette = palette;
    this.#assets = assets;
    this.#grid = new Grid(cells);
    for (const cell of this.#grid.distinct) this.#look(cell);
  }

  /**
   * Takes the changes to single cells, which are fields named `@column,row`, off the node.
   * @param {Node} node
   */
  update(node) {
    const grid = this.#grid;
    for (const field of Object.keys(node).filter((name) => name[0] === "@")) {
      const [revision, ...stack] = node[field];
      delete node[field];
      if (revision <= grid.revision) continue;
      const [column, row] = field.slice(1).split(",").map(Number);
      for (const [plane, cell] of stack.entries()) {
        const place = grid.place(plane, column, row);
        for (const look of [this.#look(grid.cells[place]), this.#look(cell)]) {
          if (look) this.#buffer.damage(this.#placed(look.area, column, row));
          if (look) this.#restless.get(look)?.delete(place);
        }
        grid.cells[place] = cell;
      }
    }
  }

  release() {
    this.#buffer.release();
  }

  /**
   * @param {Context} ctx
   * @param {Area} view
   * @param {boolean} smooth
   */
  draw(ctx, view, smooth) {
    // Tiled fades each tile, which shows where they overlap. Any more fading is done to the whole.
    const opacity = ctx.globalAlpha <= this.#plan.opacity + 0.004 ? this.#plan.opacity || 1 : 1;
    if (opacity !== this.#opacity) this.#buffer.damage();
    this.#opacity = opacity;
    ctx.globalAlpha = Math.min(1, ctx.globalAlpha / opacity);
    this.#refresh();
    const { left, top, columns, rows } = this.#grid;
    const first = this.#placed(this.#reach, left, top);
    const extent = union(first, this.#placed(this.#reach, left + columns - 1, top + rows - 1));
    this.#buffer.show(ctx, view, extent, this.#detail, smooth);
  }

  /** Damages the cells whose picture has changed, and forgets those that are no longer held. */
  #refresh() {
    const held = this.#buffer.held;
    for (const [look, places] of this.#restless) {
      if (!this.#load(look)) continue;
      for (const area of places.values()) if (meet(area, held)) this.#buffer.damage(area);
      this.#restless.delete(look);
    }
  }

  /**
   * Brings a look's picture up to date, and says whether that changed it.
   * @param {Look} look
   */
  #load(look) {
    const shown = this.#palette.shown(look.tile);
    const image = shown?.image ? this.#assets.image(shown.image) : null;
    const source = shown && image && picture(image, null, this.#plan.tint >>> 8, shown.key);
    const changed = shown !== look.shown || source !== look.source;
    Object.assign(look, { shown, source });
    return changed;
  }

  /** @param {number} cell */
  #look(cell) {
    let look = this.#looks.get(cell);
    if (look !== undefined) return look;
    const tile = this.#palette.tile(cell & NUMBER);
    look = tile && { tile, area: areaOf(tile, cell, this.#plan.grid), shown: null, source: null };
    this.#looks.set(cell, look);
    if (look) {
      const { width, height, stretch } = look.tile;
      const [across, down] = this.#plan.grid;
      this.#reach = union(this.#reach, look.area);
      if (stretch) this.#detail = Math.max(this.#detail, width / across, height / down);
    }
    return look;
  }

  /** @type {(area: Area, column: number, row: number) => Area} */
  #placed([left, top, right, bottom], column, row) {
    const [x, y] = [column * this.#plan.grid[0], row * this.#plan.grid[1]];
    return [x + left, y + top, x + right, y + bottom];
  }

  /** @type {import("./backbuffer.js").Painter} */
  #paint(ctx, area, scale, x, y) {
    const [grid, reach, [width, height]] = [this.#grid, this.#reach, this.#plan.grid];
    const columns = touching(
      area[0] - reach[2],
      area[2] - reach[0],
      width,
      grid.left,
      grid.columns,
    );
    const rows = touching(area[1] - reach[3], area[3] - reach[1], height, grid.top, grid.rows);
    if (this.#palette.leftward) columns.reverse();
    if (this.#palette.upward) rows.reverse();
    /** @type {Set<Look>} */
    const loaded = new Set(this.#restless.keys());
    ctx.imageSmoothingEnabled = false;
    for (let plane = 0; plane < grid.planes; plane++) {
      for (const row of rows) {
        for (const column of columns) {
          const place = grid.place(plane, column, row);
          const cell = grid.cells[place];
          const look = cell && this.#look(cell);
          if (!look) continue;
          if (!loaded.has(look)) this.#load(look);
          loaded.add(look);
          if (look.tile.frames || (look.tile.image && !look.source)) {
            const places = this.#restless.get(look) ?? new Map();
            this.#restless.set(look, places.set(place, this.#placed(look.area, column, row)));
          }
          const left = Math.round((column * width + look.area[0]) * scale) - x;
          const top = Math.round((row * height + look.area[1]) * scale) - y;
          const across = Math.round((column * width + look.area[2]) * scale) - x - left;
          const down = Math.round((row * height + look.area[3]) * scale) - y - top;
          if (across && down) this.#stamp(ctx, look, cell, left, top, across, down);
        }
      }
    }
  }

  /** @type {(ctx: Context, look: Look, cell: number, ...box: number[]) => void} */
  #stamp(ctx, { shown, source }, cell, left, top, across, down) {
    if (!shown) return;
    const { x, y, width, height } = shown;
    ctx.globalAlpha = this.#opacity * shown.alpha;
    if (!source) {
      ctx.fillStyle = multiplied(shown.color, this.#plan.tint >>> 8);
      ctx.fillRect(left, top, across, down);
    } else if (cell <= NUMBER) {
      ctx.drawImage(source, x, y, width, height, left, top, across, down);
    } else {
      const [a, d] = [cell & FLIP_X ? -across : across, cell & FLIP_Y ? -down : down];
      const [e, f] = [left + (a < 0 ? across : 0), top + (d < 0 ? down : 0)];
      if (cell & FLIP_DIAGONAL) ctx.setTransform(0, d, a, 0, e, f);
      else ctx.setTransform(a, 0, 0, d, e, f);
      ctx.drawImage(source, x, y, width, height, 0, 0, 1, 1);
      ctx.resetTransform();
    }
  }
}

/**
 * A cell holds its tile by the bottom left corner.
 * @param {Tile} tile
 * @param {number} cell
 * @param {[number, number]} grid
 * @returns {Area}
 */
function areaOf(tile, cell, grid) {
  const room = tile.stretch ? grid : [tile.width, tile.height];
  const [x, y, width, height] = boxIn(tile, room[0], room[1]);
  const bottom = y + height + grid[1] - room[1];
  const [across, down] = cell & FLIP_DIAGONAL ? [height, width] : [width, height];
  return [x, bottom - down, x + across, bottom];
}

/**
 * The columns or rows that start between two coordinates.
 * @type {(low: number, high: number, step: number, first: number, count: number) => number[]}
 */
function touching(low, high, step, first, count) {
  const from = Math.max(first, Math.floor(low / step) + 1);
  const length = Math.min(first + count, Math.ceil(high / step)) - from;
  return Array.from({ length }, (_, i) => from + i);
}
