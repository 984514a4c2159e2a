// Draws maps: a `TileMap`'s layers, and Lua's `Tilemap`.

import { register } from "../render/kinds.js";
import { Mosaic } from "./mosaic.js";
import { Palette } from "./palette.js";
import { losses } from "./pictures.js";
import { Pieces } from "./pieces.js";
import { Tiles } from "./tiles.js";
import { seen } from "./view.js";

/** @import { Client } from "../client.js" */
/** @import { Context } from "../render/kinds.js" */
/** @import { Renderer } from "../render/renderer.js" */
/** @import { Node } from "../render/world.js" */

/** @typedef {{ palette: Palette, at: number, paused: boolean }} Animation */

const ORTHO = 1;

/** @param {Client} client */
export function install(client) {
  const { world } = client;
  // The inspector's mirror has no connection.
  const stepped = Boolean(client.connection?.stepped);
  /** By the map's node. @type {Map<Node, Animation>} */
  const animations = new Map();
  /** @type {Map<Node, Tiles | Pieces | Mosaic>} */
  const drawings = new Map();
  /** The nodes that have changed since they were drawn. @type {WeakSet<Node>} */
  const changed = new WeakSet();
  let timer = 0;

  /** Tiles are animated by the page's clock, unless a test moves the room's. */
  const now = () => (stepped ? client.steppedTo : performance.now());

  /**
   * Moves a map's animations on to a time.
   * @param {Node} map
   * @param {number} time
   */
  function animate(map, time) {
    const animation = animations.get(map) ?? {
      palette: new Palette(map.palette),
      at: time,
      paused: true,
    };
    const at = Math.max(animation.at, time);
    if (!animation.paused) animation.palette.time += at - animation.at;
    animations.set(map, Object.assign(animation, { at, paused: map.paused }));
    return animation.palette;
  }

  /** @param {Node} node */
  function forget(node) {
    drawings.get(node)?.release();
    drawings.delete(node);
    animations.delete(node);
  }

  /**
   * @template {Tiles | Pieces | Mosaic} T
   * @param {Node} node
   * @param {() => T} make
   */
  function drawingOf(node, make) {
    const known = /** @type {T | undefined} */ (drawings.get(node));
    const drawing = known ?? make();
    if (changed.delete(node) || !known) drawing.update(node);
    drawings.set(node, drawing);
    return drawing;
  }

  world.on("gone", forget);
  world.on("changed", (node, fields) => {
    if (fields.plan || fields.cells || fields.tiles || fields.palette) forget(node);
    else if (drawings.has(node)) changed.add(node);
  });
  client.on("frame", (frame) => {
    for (const map of animations.keys()) animate(map, stepped ? frame.time : now());
  });
  client.on("drawn", () => {
    let wait = Infinity;
    for (const { palette, paused } of animations.values()) {
      if (!paused) wait = Math.min(wait, palette.due - palette.time);
      palette.due = Infinity;
    }
    clearTimeout(timer);
    if (wait < Infinity && !stepped) timer = setTimeout(() => client.redraw(), wait);
  });
  losses.react = () => client.redraw();

  register({
    tilemap: {
      bounds({ box: [x, y, width, height], scene }) {
        const layer = world.stage?.layers.find((each) => each.scene === scene.id);
        const up = scene.nodes.get(layer?.camera ?? 0)?.type === ORTHO;
        return [x, up ? -y - height : y, width, height];
      },
    },
    map_layer: {
      paint(ctx, node, renderer) {
        const map = node.scene.nodes.get(node.plan.map);
        const view = map && enterLayer(ctx, node, renderer);
        if (!map || !view) return;
        const palette = animate(map, now());
        const Drawing = node.cells ? Tiles : Pieces;
        const drawing = drawingOf(node, () => new Drawing(node, palette, renderer.assets));
        ctx.globalAlpha *= (node.plan.tint & 255) / 255;
        drawing.draw(ctx, view, map.smooth);
      },
    },
    mosaic: {
      paint(ctx, node, renderer) {
        const view = seen(ctx, renderer);
        const drawing = drawingOf(node, () => new Mosaic(node, renderer.assets));
        if (view) drawing.draw(ctx, view, renderer.flipped);
      },
    },
  });
}

/**
 * Moves into the layer's pixels, as the editor counts them, and returns the area of them on show.
 * Parallax moves a layer by a share of the way from its origin to the middle of the view.
 * @param {Context} ctx
 * @param {Node} node
 * @param {Renderer} renderer
 */
function enterLayer(ctx, { plan: { parallax, offset } }, renderer) {
  if (renderer.flipped) ctx.scale(1, -1);
  const view = seen(ctx, renderer);
  if (!view) return null;
  const [across, down, originX, originY, zoom] = parallax;
  const x = (1 - across) * ((view[0] + view[2]) / 2 - originX);
  const y = (1 - down) * ((view[1] + view[3]) / 2 - originY);
  ctx.transform(zoom, 0, 0, zoom, x + offset[0], y + offset[1]);
  return seen(ctx, renderer);
}
