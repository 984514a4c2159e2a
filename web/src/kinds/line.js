// A stroke through points, or one for each pair of them.

import { boundsOfPoints, distanceToStroke, stroke } from "../render/shapes.js";

/** @type {import("../render/kinds.js").Kind} */
export default {
  paint(ctx, node) {
    ctx.beginPath();
    for (let i = 0; i < node.points.length; i++) {
      const [x, y] = node.points[i];
      if (!node.joined && i % 2 === 0) ctx.moveTo(x, y);
      else ctx.lineTo(x, y);
    }
    stroke(ctx, node.color, node.width);
  },

  bounds: boundsOfPoints,

  covers({ points, joined, width }, point) {
    for (let i = 1; i < points.length; i += joined ? 1 : 2) {
      if (distanceToStroke(point, points[i - 1], points[i]) <= width / 2) return true;
    }
    return false;
  },
};
