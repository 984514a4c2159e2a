// A bar that slides along a track.

import { clamp } from "../behaviours/motion.js";
import { WHITE } from "../render/colors.js";
import { enterBox } from "../render/shapes.js";
import { ariaRange, body, DISABLED_ALPHA, focusRing, inset, part } from "../ui/parts.js";
import { isDown, toFace } from "../ui/picking.js";
import { mix, THEME } from "../ui/skin.js";

/** @type {import("../render/kinds.js").Kind} */
export default {
  paint(ctx, node, renderer) {
    enterBox(ctx, node, renderer);
    const { held, step } = node.guess ?? node;
    if (node.disabled) ctx.globalAlpha *= DISABLED_ALPHA;
    body(ctx, node, renderer, THEME.raised);
    focusRing(ctx, node);
    const axis = node.type === 0 ? 1 : 0;
    const bar = inset(node.size, node.bar_margin);
    bar[axis] += step * bar[axis + 2] * (1 - node.bar_size);
    bar[axis + 2] *= node.bar_size;
    const gap = node.bar_texture ? 0 : Math.min(4, bar[2] / 6, bar[3] / 6);
    const box = [bar[0] + gap, bar[1] + gap, bar[2] - 2 * gap, bar[3] - 2 * gap];
    const plain = mix(THEME.accent, WHITE, held ? 0.4 : node.hovered ? 0.15 : 0);
    part(ctx, node, renderer, "bar", box, plain, Math.max(0, node.corner_radius - gap));
  },

  attributes: (node) => ({
    role: "slider",
    tabindex: node.disabled ? null : 0,
    "aria-orientation": node.type === 0 ? "vertical" : "horizontal",
    ...ariaRange(node.step),
  }),

  control: true,
  steers: () => true,

  gesture(client, node, start, taken) {
    if (taken) return null;
    const axis = node.type === 0 ? 1 : 0;
    const track = node.size[axis] - node.bar_margin[axis] - node.bar_margin[axis + 2];
    const [length, travel] = [track * node.bar_size, track * (1 - node.bar_size)];
    /** @param {{ x: number, y: number }} point */
    const along = (point) => toFace(client, node, point)[axis ? "y" : "x"] - node.bar_margin[axis];
    let step = (node.guess ?? node).step;
    let grip = along(start) - step * travel;
    if (grip < 0 || grip > length) grip = length / 2;
    return (point, phase) => {
      if (isDown(phase) && travel > 0) step = clamp((along(point) - grip) / travel, 0, 1);
      return { held: isDown(phase), step };
    };
  },
};
