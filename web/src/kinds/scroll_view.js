// A window onto its children. Only those near it are placed, and only those in it are painted.

import { enterBox } from "../render/shapes.js";
import { through } from "../render/sift.js";
import { body, focusRing } from "../ui/parts.js";
import { bounds } from "../ui/picking.js";
import { mix, plate, THEME } from "../ui/skin.js";

/** @import { Node } from "../render/world.js" */

const SHORTEST_BAR = 32;
const [BAR_WIDTH, BAR_GAP] = [5, 3];

/**
 * Where the scroll bar is, and how far the content moves for each unit of it, if there is a bar.
 * @param {Node} view
 * @param {number} offset
 */
export function barOf({ size, axis, show_bar, limits: [least, most] }, offset) {
  const track = size[axis === "y" ? 1 : 0];
  if (!show_bar || most <= least || track <= SHORTEST_BAR) return null;
  const length = Math.max(SHORTEST_BAR, (track * track) / (track + most - least));
  const gearing = (most - least) / (track - length);
  return { start: (offset - least) / gearing, length, gearing, track };
}

/** @type {import("../render/kinds.js").Kind} */
export default {
  paint(ctx, view, renderer) {
    enterBox(ctx, view, renderer);
    body(ctx, view, renderer, THEME.surface);
    focusRing(ctx, view);
    ctx.save();
    ctx.beginPath();
    ctx.roundRect(0, 0, view.size[0], view.size[1], view.corner_radius);
    ctx.clip();
    return true;
  },

  paintChildren(ctx, view, renderer, draw) {
    const { offset, held } = view.predicted ?? view;
    const [x, y] = view.axis === "x" ? [-offset, 0] : [0, renderer.flipped ? offset : -offset];
    const [a, b, c, d, e, f] = view.matrix;
    view.scrolled = [a, b, c, d, e + a * x + c * y, f + b * x + d * y];
    ctx.save();
    through(renderer, view.matrix, bounds(view), () => draw(view.scrolled));
    ctx.restore();

    const bar = barOf(view, offset);
    if (!bar) return;
    // Past an end, the bar is squeezed against it.
    const start = Math.min(Math.max(bar.start, 0), bar.track - SHORTEST_BAR / 2) + BAR_GAP;
    const end = Math.max(Math.min(bar.start + bar.length, bar.track), SHORTEST_BAR / 2) - BAR_GAP;
    const side = view.size[view.axis === "y" ? 0 : 1] - BAR_WIDTH - BAR_GAP;
    const box =
      view.axis === "y"
        ? [side, start, BAR_WIDTH, end - start]
        : [start, side, end - start, BAR_WIDTH];
    const plain = mix(THEME.muted, THEME.text, held ? 0.7 : 0);
    plate(ctx, renderer, box, {
      texture: null,
      color: view.bar_color,
      plain,
      radius: BAR_WIDTH / 2,
    });
  },

  clip: ({ size }) => [0, 0, size[0], size[1]],

  attributes: (view) => ({
    role: "region",
    tabindex: 0,
    "aria-label": view.accessible_label || "Scrolling list",
  }),
};
