// An image, or a coloured box.

import { css } from "../render/colors.js";
import { enterBox } from "../render/shapes.js";
import { snapBox } from "../render/snap.js";

/** How many device pixels a tilted tile reaches over its neighbours, to cover their soft edges. */
const OVERLAP = 0.7;

// Used again for each sprite, since the hot loop makes no objects.
const box = [0, 0, 0, 0];
const toPixels = [1, 0, 0, 1, 0, 0];

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {import("../render/world.js").Node} node
 * @param {import("../render/renderer.js").Renderer} renderer
 * @param {number[]} m The context's transform, as far as the canvas's units.
 * @param {number} rotation Its own, in degrees.
 */
export function paintSprite(ctx, node, renderer, m, rotation) {
  const { size, pivot, trim, texture, corner_radius: radius } = node;
  const width = size[0];
  const height = size[1];
  enterBox(ctx, node, renderer);
  box[0] = box[1] = 0;
  box[2] = width;
  box[3] = height;
  if (trim) {
    box[0] = width * (node.flip_x ? 1 - trim[0] - trim[2] : trim[0]);
    box[1] = height * (node.flip_y ? 1 - trim[1] - trim[3] : trim[1]);
    box[2] *= trim[2];
    box[3] *= trim[3];
  }
  const square = rotation % 90 === 0;
  if (square || texture !== null) {
    const { scaleX, scaleY, x, y } = renderer.device;
    const up = renderer.flipped ? -1 : 1;
    const left = -pivot[0] * width;
    const top = (+renderer.flipped - pivot[1]) * height;
    toPixels[0] = m[0] * scaleX;
    toPixels[1] = m[1] * scaleY;
    toPixels[2] = m[2] * scaleX * up;
    toPixels[3] = m[3] * scaleY * up;
    toPixels[4] = (m[0] * left + m[2] * top + m[4]) * scaleX + x;
    toPixels[5] = (m[1] * left + m[3] * top + m[5]) * scaleY + y;
  }
  // A sprite that only its parent or camera tilts may be a tile. See-through overlaps would show.
  if (
    square &&
    !radius &&
    !snapBox(box, toPixels) &&
    ctx.globalAlpha * (node.color & 255) === 255
  ) {
    for (let axis = 0; axis < 2; axis++) {
      const scale = pixelsAlong(axis);
      if (box[axis + 2] * scale < 4) continue;
      box[axis] -= OVERLAP / scale;
      box[axis + 2] += (2 * OVERLAP) / scale;
    }
  }
  if (radius > 0) {
    ctx.beginPath();
    ctx.roundRect(0, 0, width, height, radius);
  }
  if (texture === null) {
    if (!renderer.inked) ctx.fillStyle = css(node.color);
    if (radius > 0) ctx.fill();
    else ctx.fillRect(box[0], box[1], box[2], box[3]);
    return;
  }
  const image = renderer.assets.image(texture);
  const detail = Math.max(pixelsAlong(0), pixelsAlong(1));
  if (image) renderer.assets.pictures?.sprite(ctx, image, node, box, detail);
}

/** @param {number} axis */
const pixelsAlong = (axis) => Math.sqrt(toPixels[2 * axis] ** 2 + toPixels[2 * axis + 1] ** 2);

/** @type {import("../render/kinds.js").Kind} */
export default {
  paint: (ctx, node, renderer) => paintSprite(ctx, node, renderer, node.matrix, node.rotation),
  ink: (node) => (node.texture === null ? node.color : NaN),
};
