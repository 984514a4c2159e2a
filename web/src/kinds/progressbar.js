// A box that is partly filled.

import { enterBox } from "../render/shapes.js";
import { ariaRange, body, inset, part } from "../ui/parts.js";
import { THEME } from "../ui/skin.js";

/** @type {import("../render/kinds.js").Kind} */
export default {
  paint(ctx, node, renderer) {
    enterBox(ctx, node, renderer);
    body(ctx, node, renderer, THEME.raised);
    const [x, y, width, height] = inset(node.size, node.fill_margin);
    const { value } = node;
    const filled =
      node.type === 0
        ? [x, y, width * value, height]
        : [x, y + height * (1 - value), width, height * value];
    ctx.save();
    if (!node.fill_texture) {
      ctx.beginPath();
      ctx.roundRect(x, y, width, height, node.corner_radius);
      ctx.clip();
    }
    part(ctx, node, renderer, "fill", filled, THEME.accent, 0);
    ctx.restore();
  },

  attributes: (node) => ({ role: "progressbar", ...ariaRange(node.value) }),
};
