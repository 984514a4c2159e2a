// A QR code, from its rows of modules.

import { enterBox } from "../render/shapes.js";

/** @type {import("../render/kinds.js").Kind} */
export default {
  paint(ctx, node, renderer) {
    /** @type {string[]} */
    const rows = node.text;
    if (rows.length === 0) return;
    enterBox(ctx, node, renderer);
    ctx.scale(node.size[0] / rows.length, node.size[1] / rows.length);
    ctx.fillStyle = "#fff";
    ctx.beginPath();
    ctx.roundRect(0, 0, rows.length, rows.length, 2);
    ctx.fill();
    // One path, so that no seam shows between neighbouring modules.
    ctx.beginPath();
    rows.forEach((row, y) => {
      for (const run of row.matchAll(/#+/g)) ctx.rect(run.index, y, run[0].length, 1);
    });
    ctx.fillStyle = "#000";
    ctx.fill();
  },
};
