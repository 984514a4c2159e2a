// A window that its header moves.

import { drag } from "../behaviours/press.js";
import { css } from "../render/colors.js";
import { enterBox } from "../render/shapes.js";
import { body, line, part } from "../ui/parts.js";
import { toFace } from "../ui/picking.js";
import { inkOn, outline, THEME } from "../ui/skin.js";

const CORNER_GRIP = 28;

/**
 * The part of a panel's face that shows its children: x, y, width, height.
 * @param {import("../render/world.js").Node} panel
 * @returns {[number, number, number, number]}
 */
function contentArea({ size, patch_margin: [left, top, right, bottom], header_height }) {
  const y = Math.max(top, header_height);
  return [left, y, Math.max(0, size[0] - left - right), Math.max(0, size[1] - y - bottom)];
}

/**
 * @param {import("../render/world.js").Node} panel
 * @param {{ x: number, y: number }} point On its face.
 */
function handleAt(panel, { x, y }) {
  const [right, below] = [panel.size[0] - x, panel.size[1] - y];
  const margin = panel.resize_margin;
  const edge = Math.min(x, right, below) <= margin || Math.max(right, below) <= CORNER_GRIP;
  if (panel.can_resize && margin > 0 && edge) return "edge";
  if (panel.can_move && y <= panel.header_height) return "header";
}

/** @type {import("../render/kinds.js").Kind} */
export default {
  paint(ctx, node, renderer) {
    enterBox(ctx, node, renderer);
    const [width, height] = node.size;
    const radius = node.corner_radius;
    const header = Math.min(height, node.header_height);
    body(ctx, node, renderer, THEME.surface);
    if (!node.texture || node.header_texture || node.header_color !== null) {
      const corners = [radius, radius, 0, 0];
      part(ctx, node, renderer, "header", [0, 0, width, header], THEME.raised, corners);
    }
    if (!node.texture) outline(ctx, [0, 0, width, height], radius, THEME.line);
    const font = renderer.assets.font(node.title_font, node.title_font_size, true);
    const ink = node.title_color ?? inkOn((!node.header_texture && node.header_color) || 0);
    line(ctx, node.title, ink, font, node.title_font_size, width, header);
    if (node.can_resize && node.resize_margin > 0 && !node.texture) {
      ctx.beginPath();
      for (const reach of [12, 18]) {
        ctx.moveTo(width - reach, height - 6);
        ctx.lineTo(width - 6, height - reach);
      }
      Object.assign(ctx, { strokeStyle: css(THEME.muted), lineWidth: 1.5, lineCap: "round" });
      ctx.stroke();
    }
    ctx.save();
    ctx.beginPath();
    ctx.rect(...contentArea(node));
    ctx.clip();
    return true;
  },

  attributes: (node) => ({
    role: "group",
    "aria-label": node.accessible_label || node.title || null,
  }),

  clip: contentArea,

  steers: (client, node, start) => handleAt(node, toFace(client, node, start)) !== undefined,

  gesture(client, node, start, taken) {
    const handle = handleAt(node, toFace(client, node, start));
    if (taken || handle === "edge") return null;
    if (handle === "header") return drag(node, start, false);
  },
};
