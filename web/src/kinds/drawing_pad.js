// A surface to draw on. Its strokes are children of the kind "ink", which it paints itself.

import { css, WHITE } from "../render/colors.js";
import { enterBox } from "../render/shapes.js";
import { body, focusRing } from "../ui/parts.js";
import { outline, THEME } from "../ui/skin.js";

/** @typedef {{ points: number[][], color: number, width: number }} Stroke */

/** Ink's points count these to a unit. */
export const STEPS = 4;

/** @type {WeakMap<object, { path: Path2D, count: number }>} */
const paths = new WeakMap();

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Stroke | import("../render/world.js").Node} stroke
 */
function paintStroke(ctx, { points, color, width }) {
  if (points.length === 0) return;
  const known = paths.get(points) ?? { path: new Path2D(), count: 0 };
  paths.set(points, known);
  for (; known.count < points.length; known.count++) {
    const [x, y] = points[known.count];
    // Browsers differ on a line of no length, so a dot is given a little.
    if (known.count === 0) known.path.moveTo(x - 0.01, y);
    known.path.lineTo(x, y);
  }
  ctx.strokeStyle = css(color);
  ctx.lineWidth = width * STEPS;
  ctx.stroke(known.path);
}

/** @type {import("../render/kinds.js").Kind} */
export default {
  paint(ctx, pad, renderer) {
    const [width, height] = pad.size;
    enterBox(ctx, pad, renderer);
    body(ctx, pad, renderer, WHITE);
    focusRing(ctx, pad);
    ctx.save();
    ctx.beginPath();
    ctx.roundRect(0, 0, width, height, pad.corner_radius);
    ctx.clip();
    ctx.scale(1 / STEPS, 1 / STEPS);
    ctx.lineCap = ctx.lineJoin = "round";
    const { replaces, strokes = [] } = pad.predicted ?? {};
    for (const ink of pad.children)
      if (ink.kind === "ink" && ink !== replaces) paintStroke(ctx, ink);
    for (const stroke of strokes) paintStroke(ctx, stroke);
    ctx.restore();
    if (pad.focused) {
      const [x, y] = pad.pen ?? [width / 2, height / 2];
      outline(ctx, [x - 8, y - 8, 16, 16], 8, THEME.accent, 2);
    }
  },

  attributes: (pad) => ({
    role: "application",
    tabindex: pad.disabled ? null : 0,
    "aria-roledescription": "drawing pad",
    "aria-label": pad.accessible_label || "Drawing pad",
  }),

  control: true,
  steers: () => true,
  gesture: () => null,
};
