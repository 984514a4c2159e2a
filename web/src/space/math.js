// Vectors, turns and matrices, as plain arrays. A turn is [w, x, y, z]; matrices are column-major.

/**
 * @typedef {number[]} Vector
 * @typedef {{ position: Vector, rotation: Vector, scale: Vector }} Placement
 */

export const RADIANS = Math.PI / 180;

/** @type {(a: Vector, b: Vector, times?: number) => Vector} */
export const add = (a, b, times = 1) => a.map((n, i) => n + b[i] * times);

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a.reduce((sum, n, i) => sum + n * b[i], 0);

/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

/** @param {Vector} vector */
export function normalize(vector) {
  const length = Math.hypot(...vector) || 1;
  return vector.map((n) => n / length);
}

/** @type {(turn: Vector, vector: Vector) => Vector} */
export function rotate([w, ...axis], vector) {
  const across = cross(axis, vector);
  return add(add(vector, across, 2 * w), cross(axis, across), 2);
}

/** @type {(a: Vector, b: Vector) => Vector} */
const multiply = ([a, b, c, d], [w, x, y, z]) => [
  a * w - b * x - c * y - d * z,
  a * x + b * w + c * z - d * y,
  a * y - b * z + c * w + d * x,
  a * z + b * y - c * x + d * w,
];

/**
 * The turn that points -z this way, and keeps the x axis level.
 * @param {Vector} toward
 */
export function looking([x, y, z]) {
  const yaw = x || z ? Math.atan2(-x, -z) / 2 : 0;
  const pitch = Math.atan2(y, Math.hypot(x, z)) / 2;
  return multiply([Math.cos(yaw), 0, Math.sin(yaw), 0], [Math.cos(pitch), Math.sin(pitch), 0, 0]);
}

/** @type {(outer: Placement, inner: Placement) => Placement} */
export function compose(outer, inner) {
  const scaled = (/** @type {Vector} */ vector) => vector.map((n, i) => n * outer.scale[i]);
  return {
    position: add(outer.position, rotate(outer.rotation, scaled(inner.position))),
    rotation: multiply(outer.rotation, inner.rotation),
    scale: scaled(inner.scale),
  };
}

/**
 * The matrix from the scene to clip space, for an eye that looks along its own -z.
 * @param {Vector} position
 * @param {Vector} rotation
 * @param {number[][]} lens Four rows, from the eye's space to clip space.
 */
function through(position, rotation, lens) {
  const rows = lens.map(([x, y, z, w]) => {
    const axis = rotate(rotation, [x, y, z]);
    return [...axis, w - dot(axis, position)];
  });
  return [0, 1, 2, 3].flatMap((column) => rows.map((row) => row[column]));
}

/** @type {(eye: Placement, yfov: number, aspect: number, near: number, far: number) => Vector} */
export function perspective(eye, yfov, aspect, near, far) {
  const focal = 1 / Math.tan((yfov * RADIANS) / 2);
  return through(eye.position, eye.rotation, [
    [focal / aspect, 0, 0, 0],
    [0, focal, 0, 0],
    [0, 0, (far + near) / (near - far), (2 * far * near) / (near - far)],
    [0, 0, -1, 0],
  ]);
}

/**
 * A parallel view along `toward`, of a sphere and of what may lie between it and a light.
 * @type {(centre: Vector, radius: number, toward: Vector) => Vector}
 */
export function parallel(centre, radius, toward) {
  return through(centre, looking(toward), [
    [1 / radius, 0, 0, 0],
    [0, 1 / radius, 0, 0],
    [0, 0, -1 / (4 * radius), 0],
    [0, 0, 0, 1],
  ]);
}
