// A disc centred on its position.

import { fillAndOutline, outlineReach } from "../render/shapes.js";

/** @type {import("../render/kinds.js").Kind} */
export default {
  paint(ctx, node) {
    ctx.beginPath();
    ctx.arc(0, 0, node.radius, 0, 2 * Math.PI);
    fillAndOutline(ctx, node);
  },

  bounds: ({ radius }) => [-radius, -radius, 2 * radius, 2 * radius],
  covers: (node, { x, y }) => Math.hypot(x, y) <= node.radius + outlineReach(node),
};
