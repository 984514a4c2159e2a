// An image, or a coloured box.

import { css } from "../render/colors.js";
import { enterBox } from "../render/shapes.js";

/** @type {import("../render/kinds.js").Kind} */
export default {
  paint(ctx, node, renderer) {
    const width = node.size[0];
    const height = node.size[1];
    enterBox(ctx, node, renderer);
    if (node.corner_radius > 0) {
      ctx.beginPath();
      ctx.roundRect(0, 0, width, height, node.corner_radius);
    }
    if (node.texture === null) {
      if (!renderer.inked) ctx.fillStyle = css(node.color);
      if (node.corner_radius > 0) ctx.fill();
      else ctx.fillRect(0, 0, width, height);
      return;
    }
    const image = renderer.assets.tinted(node.texture, node.color);
    if (!image) return;
    if (node.corner_radius > 0) {
      ctx.save();
      ctx.clip();
    }
    if (node.flip_x) ctx.transform(-1, 0, 0, 1, width, 0);
    if (node.flip_y) ctx.transform(1, 0, 0, -1, 0, height);
    ctx.globalAlpha *= (node.color & 255) / 255;
    ctx.imageSmoothingEnabled = node.smooth;
    const part = node.region;
    if (part) ctx.drawImage(image, part[0], part[1], part[2], part[3], 0, 0, width, height);
    else ctx.drawImage(image, 0, 0, width, height);
    if (node.corner_radius > 0) ctx.restore();
  },

  ink: (node) => (node.texture === null ? node.color : NaN),
};
