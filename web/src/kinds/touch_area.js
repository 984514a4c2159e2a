// A clear box that leads an object to the finger.

import { enterBox } from "../render/shapes.js";
import { body } from "../ui/parts.js";
import { isDown } from "../ui/picking.js";

/** @type {import("../render/kinds.js").Kind} */
export default {
  paint(ctx, node, renderer) {
    if (node.color === null && node.texture === null) return;
    enterBox(ctx, node, renderer);
    body(ctx, node, renderer, 0);
  },

  attributes: (node) => ({
    role: "application",
    "aria-roledescription": "touch area",
    "aria-label": node.accessible_label || "Touch area",
  }),

  control: true,
  steers: () => true,

  gesture(_client, _node, _start, taken) {
    if (taken) return null;
    return ({ x, y }, phase) => ({ held: isDown(phase), finger: isDown(phase) ? [x, y] : null });
  },
};
