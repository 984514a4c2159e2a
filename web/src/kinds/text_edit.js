// A one-line field, which a real input element edits.

import { css } from "../render/colors.js";
import { enterBox } from "../render/shapes.js";
import { body, DISABLED_ALPHA, fieldInk, line, PADDING } from "../ui/parts.js";
import { outline, THEME } from "../ui/skin.js";
import { watchTyping } from "../ui/typing.js";

/** Below this many pixels, iOS zooms the page to a focused field. */
const READABLE_PX = 16;

/** @param {import("../render/world.js").Node} node */
const zoom = (node) => Math.max(1, READABLE_PX / node.font_size);

/** @type {import("../render/kinds.js").Kind & { watch: typeof watchTyping }} */
export default {
  paint(ctx, node, renderer) {
    enterBox(ctx, node, renderer);
    const [width, height] = node.size;
    if (node.disabled) ctx.globalAlpha *= DISABLED_ALPHA;
    body(ctx, node, renderer, THEME.surface);
    if (node.focused) {
      // The input element is showing the text.
      outline(ctx, [0, 0, width, height], node.corner_radius, THEME.accent, 2);
      return;
    }
    if (!node.texture) outline(ctx, [0, 0, width, height], node.corner_radius, THEME.line);
    const text = node.guess?.text ?? node.text;
    const ink = text ? fieldInk(node) : (node.placeholder_color ?? THEME.muted);
    const font = renderer.assets.font(node.text_font, node.font_size, false);
    line(ctx, text || node.placeholder, ink, font, node.font_size, width, height);
  },

  attributes: (node) => ({
    type: node.password ? "password" : "text",
    placeholder: node.placeholder,
    "aria-label": node.accessible_label || node.placeholder || null,
    disabled: node.disabled ? "" : null,
    autocomplete: "off",
    enterkeyhint: "done",
  }),

  control: true,
  editable: true,
  zoom,
  watch: watchTyping,

  style({ assets }, node, { style }) {
    style.cssText += `;border:0;background:none;padding:0 ${PADDING * zoom(node)}px;
      -webkit-user-select:text;user-select:text;color:${css(fieldInk(node))}`;
    style.caretColor = css(node.cursor_color ?? fieldInk(node));
    style.font = assets.font(node.text_font, node.font_size * zoom(node), false);
  },
};
