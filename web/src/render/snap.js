// Puts a box's edges on device pixels. Two soft edges that meet would let the background through.

/** Keeps an edge that lies on a half from rounding both ways, for the two boxes that share it. */
const BIAS = 0.013;

/**
 * Moves a coordinate to the nearest edge of a device pixel.
 * @type {(at: number, scale: number, origin: number) => number}
 */
export const snap = (at, scale, origin) =>
  (Math.round(at * scale + origin + BIAS) - origin) / scale;

/**
 * Snaps a box in place, and returns true, if a matrix to device pixels leaves it upright or on its
 * side. A side of under a pixel stays as it is, so that it never vanishes.
 * @type {(box: number[], matrix: number[]) => boolean}
 */
export function snapBox(box, m) {
  const upright = Math.abs(m[1]) + Math.abs(m[2]) < 1e-6;
  if (!upright && Math.abs(m[0]) + Math.abs(m[3]) > 1e-6) return false;
  for (let axis = 0; axis < 2; axis++) {
    const along = upright ? axis : 1 - axis;
    const scale = m[2 * axis + along];
    if (Math.abs(box[axis + 2] * scale) < 1) continue;
    const end = snap(box[axis] + box[axis + 2], scale, m[4 + along]);
    box[axis] = snap(box[axis], scale, m[4 + along]);
    box[axis + 2] = end - box[axis];
  }
  return true;
}
