// Turns a form, as the server describes it, into triangles or into the lines of its outline.

import { add, cross, normalize } from "./math.js";

/** @import { Vector } from "./math.js" */

/**
 * @typedef {[kind: string, numbers: number[]]} Form
 *
 * One point of an outline that is spun about y: its radius and height, then its normal's.
 * @typedef {number[]} Ring
 */

const SLICES = 32;

/** @type {(x: number, y: number, radius: number, from: number, to: number) => Ring[]} */
function arc(x, y, radius, from, to) {
  const steps = Math.round((to - from) * SLICES * 0.75);
  return Array.from({ length: steps + 1 }, (_, i) => {
    const angle = 2 * Math.PI * (from + ((to - from) * i) / steps);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return [x + radius * cos, y + radius * sin, cos, sin];
  });
}

/** @type {Record<string, (...numbers: number[]) => Ring[]>} */
const PROFILES = {
  sphere: (radius) => arc(0, 0, radius, -0.25, 0.25),
  torus: (radius, tube) => arc(radius, 0, tube, 0, 1),
  capsule: (radius, height) => [
    ...arc(0, -height / 2, radius, -0.25, 0),
    ...arc(0, height / 2, radius, 0, 0.25),
  ],
  cylinder(bottom, top, height) {
    const side = normalize([height, bottom - top]);
    return [
      [0, -height / 2, 0, -1],
      [bottom, -height / 2, 0, -1],
      [bottom, -height / 2, ...side],
      [top, height / 2, ...side],
      [top, height / 2, 0, 1],
      [0, height / 2, 0, 1],
    ];
  },
};

/** @type {(ring: Ring, slice: number) => number[]} */
function spun([radius, y, out, up], slice) {
  const angle = (2 * Math.PI * slice) / SLICES;
  const [x, z] = [Math.sin(angle), Math.cos(angle)];
  return [radius * x, y, radius * z, out * x, up, out * z];
}

/**
 * The corners of each flat face, anticlockwise from outside.
 * @param {Form} form
 * @returns {Vector[][]}
 */
function faces([kind, numbers]) {
  if (kind === "hull") {
    return Array.from({ length: numbers.length / 9 }, (_, face) =>
      [0, 3, 6].map((corner) => numbers.slice(9 * face + corner, 9 * face + corner + 3)),
    );
  }
  return [0, 1, 2].flatMap((axis) =>
    [1, -1].map((side) =>
      [0, 1, 2, 3].map((corner) => {
        const signs = [side, corner % 3 ? side : -side, corner < 2 ? -1 : 1];
        return numbers.map((size, i) => (size / 2) * signs[(i - axis + 3) % 3]);
      }),
    ),
  );
}

/**
 * Six numbers a vertex, its position and its normal, and three vertices a triangle.
 * @param {Form} form
 */
export function triangles(form) {
  /** @type {number[]} */
  const vertices = [];
  /** @param {number[][]} corners */
  const fan = (corners) => {
    for (let i = 2; i < corners.length; i++) {
      vertices.push(...corners[0], ...corners[i - 1], ...corners[i]);
    }
  };
  const rings = PROFILES[form[0]]?.(...form[1]);
  for (let i = 1; rings && i < rings.length; i++) {
    const [low, high] = [rings[i - 1], rings[i]];
    for (let slice = 0; slice < SLICES; slice++) {
      fan([spun(low, slice), spun(low, slice + 1), spun(high, slice + 1), spun(high, slice)]);
    }
  }
  for (const corners of rings ? [] : faces(form)) {
    const [a, b, c] = corners;
    const normal = normalize(cross(add(b, a, -1), add(c, a, -1)));
    fan(corners.map((corner) => [...corner, ...normal]));
  }
  return vertices;
}

/**
 * Vertices as `triangles` gives them, two to a line.
 * @param {Form} form
 */
export function lines(form) {
  const rings = PROFILES[form[0]]?.(...form[1]);
  if (!rings) {
    return faces(form).flatMap((corners) =>
      corners.flatMap((from, i) => [
        ...from,
        0,
        1,
        0,
        ...corners[(i + 1) % corners.length],
        0,
        1,
        0,
      ]),
    );
  }
  /** @type {number[]} */
  const vertices = [];
  const widest = Math.max(...rings.map(([radius]) => radius));
  rings.forEach((ring, i) => {
    for (let slice = 0; slice < SLICES; slice++) {
      const here = spun(ring, slice);
      if (i > 0 && slice % (SLICES / 4) === 0) vertices.push(...spun(rings[i - 1], slice), ...here);
      if (ring[0] > widest * 0.999) vertices.push(...here, ...spun(ring, slice + 1));
    }
  });
  return vertices;
}
