// Text in a box.

import { css } from "../render/colors.js";
import { kindOf } from "../render/kinds.js";
import { enterBox } from "../render/shapes.js";
import { directionOf, drawText, LINE_HEIGHT } from "../render/text.js";

const FLEX = { left: "start", top: "start", right: "end", bottom: "end", baseline: "end" };

/** @type {import("../render/kinds.js").Kind} */
export default {
  paint(ctx, node, renderer) {
    enterBox(ctx, node, renderer);
    ctx.fillStyle = css(node.color);
    ctx.font = renderer.assets.font(node.font, node.font_size, node.bold);
    drawText(
      ctx,
      node,
      node.text,
      node.size,
      node.font_size,
      node.align,
      node.vertical_align,
      renderer.assets,
    );
  },

  attributes: () => ({}),

  style({ assets }, node, element) {
    // The words get an element of their own size, so that the box around them hides nothing.
    const words = /** @type {HTMLElement} */ (
      element.firstChild ?? element.appendChild(document.createElement("span"))
    );
    words.textContent = node.text;
    words.dir = directionOf(node.text);
    const mirrored = words.dir === "rtl" && (node.align === "start" || node.align === "end");
    const onControl = kindOf(node.scene.nodes.get(node.parent)).control;
    words.style.pointerEvents = onControl ? "none" : "auto";
    Object.assign(element.style, {
      display: "flex",
      direction: mirrored ? "rtl" : "ltr",
      justifyContent: FLEX[/** @type {"left"} */ (node.align)] ?? node.align,
      alignItems: FLEX[/** @type {"top"} */ (node.vertical_align)] ?? "center",
      whiteSpace: node.size[0] ? "pre-wrap" : "pre",
      font: assets.font(node.font, node.font_size, node.bold),
      lineHeight: LINE_HEIGHT,
    });
  },
};
