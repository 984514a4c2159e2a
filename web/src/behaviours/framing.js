// The arithmetic of a steered camera. The server's `scene/framing.py` has the same functions.

import { clamp } from "./motion.js";

/** @typedef {[centre: number[], zoom: number]} View */

/**
 * The nearest centre that shows nothing outside the bounds. A wider view is centred on them.
 * @type {(centre: number[], zoom: number, half: number[], bounds: number[] | null) => number[]}
 */
export function keepInside(centre, zoom, half, bounds) {
  if (!bounds) return centre;
  return [0, 1].map((axis) => {
    const middle = bounds[axis] + bounds[axis + 2] / 2;
    const play = Math.max(0, bounds[axis + 2] / 2 - half[axis] / zoom);
    return clamp(centre[axis], middle - play, middle + play);
  });
}

/**
 * Zooms by a factor, and brings what was at `before` to `after`.
 * @type {(view: View, before: number[], after: number[], factor: number, zooms: number[],
 *   half: number[], bounds: number[] | null) => View}
 */
export function zoomAbout([centre, zoom], before, after, factor, [least, most], half, bounds) {
  if (bounds && bounds[2] > 0 && bounds[3] > 0) {
    least = Math.max(least, Math.min((2 * half[0]) / bounds[2], (2 * half[1]) / bounds[3]));
  }
  const wanted = Math.min(Math.max(most, zoom), Math.max(Math.min(least, zoom), zoom * factor));
  const moved = centre.map((n, axis) => n + before[axis] / zoom - after[axis] / wanted);
  return [keepInside(moved, wanted, half, bounds), wanted];
}

/**
 * Closes in on a goal.
 * @type {(centre: number[], goal: number[], smoothing: number, seconds: number) => number[]}
 */
export function approach(centre, goal, smoothing, seconds) {
  const share = smoothing ? Math.exp(-seconds / smoothing) : 0;
  const left = centre.map((n, axis) => (n - goal[axis]) * share);
  return Math.hypot(...left) < 0.01 ? goal : left.map((n, axis) => n + goal[axis]);
}
