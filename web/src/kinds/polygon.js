// A closed shape, filled by the non-zero rule.

import {
  boundsOfPoints,
  distanceToStroke,
  fillAndOutline,
  outlineReach,
} from "../render/shapes.js";

/** @type {import("../render/kinds.js").Kind} */
export default {
  paint(ctx, node) {
    ctx.beginPath();
    for (const [x, y] of node.points) ctx.lineTo(x, y);
    ctx.closePath();
    fillAndOutline(ctx, node);
  },

  bounds: boundsOfPoints,

  covers(node, { x, y }) {
    let turns = 0;
    let from = node.points[node.points.length - 1];
    for (const to of node.points) {
      if (distanceToStroke({ x, y }, from, to) < outlineReach(node)) return true;
      const side = (to[0] - from[0]) * (y - from[1]) - (x - from[0]) * (to[1] - from[1]);
      if (from[1] <= y && y < to[1] && side > 0) turns++;
      if (to[1] <= y && y < from[1] && side < 0) turns--;
      from = to;
    }
    return turns !== 0;
  },
};
