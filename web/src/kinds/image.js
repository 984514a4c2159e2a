// A box that takes pointers.

import { WHITE } from "../render/colors.js";
import { enterBox } from "../render/shapes.js";
import { body } from "../ui/parts.js";

/** @type {import("../render/kinds.js").Kind} */
export default {
  paint(ctx, node, renderer) {
    enterBox(ctx, node, renderer);
    body(ctx, node, renderer, WHITE);
  },

  attributes: (node) => ({ role: node.accessible_label ? "img" : null }),
};
