// Draws Lua's `Tilemap`: parts of textures, each placed and sized by hand.

import { Backbuffer } from "./backbuffer.js";
import { multiplied, picture } from "./pictures.js";
import { meet, NOTHING, union } from "./view.js";

/** @import { Assets } from "../render/assets.js" */
/** @import { Context } from "../render/kinds.js" */
/** @import { Node } from "../render/world.js" */
/** @import { Area } from "./view.js" */

/** @typedef {{ image: string, smooth: boolean }} Cut */
/** @typedef {{ cut: number, area: Area, width: number, height: number }} Placed */

export class Mosaic {
  #node;
  #assets;
  #up = false;
  #buffer = new Backbuffer((...given) => this.#paint(...given));
  /** By key, which is the drawing order. A removed tile leaves a hole. @type {Placed[]} */
  #tiles = [];
  #extent = NOTHING;
  /** What the buffer was painted with. @type {unknown[]} */
  #painted = [];

  /**
   * @param {Node} node
   * @param {Assets} assets
   */
  constructor(node, assets) {
    this.#node = node;
    this.#assets = assets;
    for (const row of node.tiles.rows) this.#put(row);
  }

  /**
   * Takes the changes to single tiles, which are fields named `#key`, off the node.
   * @param {Node} node
   */
  update(node) {
    for (const field of Object.keys(node).filter((name) => name[0] === "#")) {
      const [revision, ...row] = node[field];
      delete node[field];
      if (revision <= node.tiles.revision) continue;
      const key = Number(field.slice(1));
      if (this.#tiles[key]) this.#buffer.damage(this.#tiles[key].area);
      delete this.#tiles[key];
      if (row.length > 0) this.#put(row);
    }
  }

  release() {
    this.#buffer.release();
  }

  /**
   * @param {Context} ctx
   * @param {Area} view
   * @param {boolean} up Whether y is up, so that each picture must be turned over.
   */
  draw(ctx, view, up) {
    const { cuts, color, smooth } = this.#node;
    const names = new Set(cuts.map((/** @type {Cut} */ cut) => cut.image));
    const images = [...names].map((name) => name && this.#assets.image(name));
    const now = [cuts, color >>> 8, smooth, up, ...images];
    if (now.some((each, i) => each !== this.#painted[i])) this.#buffer.damage();
    [this.#painted, this.#up] = [now, up];
    ctx.globalAlpha *= (color & 255) / 255;
    this.#buffer.show(
      ctx,
      view,
      this.#extent,
      Infinity,
      smooth && cuts.every((/** @type {Cut} */ cut) => cut.smooth),
    );
  }

  /** @param {number[]} row */
  #put([key, cut, x, y, width, height]) {
    const area = union([x, y, x, y], [x + width, y + height, x + width, y + height]);
    this.#tiles[key] = { cut, area, width, height };
    this.#extent = union(this.#extent, area);
    this.#buffer.damage(area);
  }

  /** @type {import("./backbuffer.js").Painter} */
  #paint(ctx, area, scale, x, y) {
    const { cuts, color, smooth } = this.#node;
    for (const tile of Object.values(this.#tiles)) {
      const cut = meet(tile.area, area) && cuts[tile.cut];
      if (!cut) continue;
      const [left, top, right, bottom] = tile.area.map((edge) => Math.round(edge * scale));
      // A negative size, of the tile or of its part of the texture, is a mirror image.
      const across = (right - left) * (tile.width * cut.width < 0 ? -1 : 1);
      const down = (bottom - top) * (tile.height * cut.height < 0 !== this.#up ? -1 : 1);
      ctx.setTransform(across, 0, 0, down, (left + right) / 2 - x, (top + bottom) / 2 - y);
      const image = cut.image && this.#assets.image(cut.image);
      if (image) {
        const [width, height] = [Math.abs(cut.width), Math.abs(cut.height)];
        const [fromX, fromY] = [cut.x + Math.min(0, cut.width), cut.y + Math.min(0, cut.height)];
        ctx.imageSmoothingEnabled = smooth && cut.smooth;
        ctx.drawImage(picture(image, [fromX, fromY, width, height], color >>> 8), -0.5, -0.5, 1, 1);
      } else if (!cut.image) {
        ctx.fillStyle = multiplied(0xffffffff, color >>> 8);
        ctx.fillRect(-0.5, -0.5, 1, 1);
      }
    }
    ctx.resetTransform();
  }
}
