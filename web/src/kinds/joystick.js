// A thumb stick.

import { enterBox } from "../render/shapes.js";
import { DISABLED_ALPHA, part } from "../ui/parts.js";
import { isDown, toFace } from "../ui/picking.js";
import { outline, plate, THEME } from "../ui/skin.js";

/** @type {import("../render/kinds.js").Kind} */
export default {
  paint(ctx, node, renderer) {
    enterBox(ctx, node, renderer);
    const { held, knob, base } = node.guess ?? node;
    const [width, height] = node.size;
    const radius = node.radius ?? Math.min(width, height) / 2;
    const [x, y] = base ?? [width / 2, height / 2];
    if (node.disabled) ctx.globalAlpha *= DISABLED_ALPHA;
    const ring = [x - radius, y - radius, 2 * radius, 2 * radius];
    const { texture, color } = node;
    plate(ctx, renderer, ring, { texture, color, plain: 0x222b4ab3, radius });
    if (!texture) outline(ctx, ring, radius, held ? THEME.muted : THEME.line, 2);
    const size = radius * 0.42;
    const [knobX, knobY] = [x + knob[0] * radius * 0.7, y + knob[1] * radius * 0.7];
    const box = [knobX - size, knobY - size, 2 * size, 2 * size];
    part(ctx, node, renderer, "knob", box, held ? THEME.accent : THEME.muted, size);
  },

  attributes: (node) => ({
    role: "application",
    "aria-roledescription": "joystick",
    "aria-label": node.accessible_label || "Joystick",
  }),

  control: true,
  steers: () => true,

  gesture(client, node, start, taken) {
    if (taken) return null;
    const pressed = toFace(client, node, start);
    const base = node.floating ? [pressed.x, pressed.y] : null;
    return (point, phase) => {
      if (!isDown(phase)) return { held: false, knob: [0, 0], base: null };
      const [width, height] = node.size;
      const [middleX, middleY] = base ?? [width / 2, height / 2];
      const face = toFace(client, node, point);
      const [x, y] = [face.x - middleX, face.y - middleY];
      const reach = Math.max(node.radius ?? Math.min(width, height) / 2, Math.hypot(x, y));
      return { held: true, knob: [x / reach, y / reach], base };
    };
  },
};
