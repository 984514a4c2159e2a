// The arithmetic of predicted behaviours. The server's `ui/motion.py` has the same functions.

export const MOST_SPEED = 6000;
const LEAST_SPEED = 20;
const FRICTION = 2.5;
const SPRING = 14;
const GIVE = 0.55;
const AT_REST = 0.1;

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @type {(vector: number[], degrees: number) => number[]} */
export function rotated([x, y], degrees) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [x * cos - y * sin, x * sin + y * cos];
}

/** @type {(vector: number[], length: number) => number[]} */
export function limited([x, y], length) {
  const share = Math.min(1, length / Math.hypot(x, y)) || 0;
  return [x * share, y * share];
}

/**
 * The nearest position at which an object's box, scaled and turned, is inside an area.
 * @type {(position: number[], box: number[], rotation: number, scale: number[], area: number[]) => number[]}
 */
export function confine(position, [x, y, width, height], rotation, scale, area) {
  const middle = rotated([(x + width / 2) * scale[0], (y + height / 2) * scale[1]], rotation);
  const across = rotated([(width * scale[0]) / 2, 0], rotation);
  const down = rotated([0, (height * scale[1]) / 2], rotation);
  return [0, 1].map((axis) => {
    const half = Math.abs(across[axis]) + Math.abs(down[axis]);
    const most = area[axis] + area[axis + 2] - (middle[axis] + half);
    return clamp(position[axis], area[axis] - (middle[axis] - half), most);
  });
}

/**
 * A stick's value, for a finger that is this far from its middle.
 * @type {(reach: number[], radius: number, deadZone: number) => number[]}
 */
export function tilt([x, y], radius, deadZone) {
  const knob = limited([x / radius, y / radius], 1);
  return Math.hypot(...knob) <= deadZone ? [0, 0] : knob;
}

/**
 * Goes at most this far toward a goal.
 * @type {(position: number[], goal: number[], distance: number) => number[]}
 */
export function chase([x, y], goal, distance) {
  const step = limited([goal[0] - x, goal[1] - y], distance);
  return [x + step[0], y + step[1]];
}

/**
 * Drags a list of this length. Past its limits it gives less and less.
 * @type {(offset: number, distance: number, limits: number[], length: number) => number}
 */
export function pull(offset, distance, [least, most], length) {
  let edge = clamp(offset, least, most);
  if (length <= 0) return edge;
  const over = clamp(offset - edge, -0.99 * length, 0.99 * length);
  const wanted = edge + (over * length) / (GIVE * (length - Math.abs(over))) + distance;
  edge = clamp(wanted, least, most);
  const stretch = (wanted - edge) * GIVE;
  return edge + (stretch * length) / (length + Math.abs(stretch));
}

/**
 * A free list's offset and velocity after some time. It slows, and springs back from an end.
 * @type {(offset: number, velocity: number, limits: number[], seconds: number) => number[]}
 */
export function glide(offset, velocity, limits, seconds) {
  let edge = clamp(offset, limits[0], limits[1]);
  if (offset === edge) {
    const [speed, way] = [Math.abs(velocity), Math.sign(velocity)];
    if (speed <= LEAST_SPEED) return [offset, 0];
    edge = limits[velocity > 0 ? 1 : 0];
    const slowed = Math.max(speed * Math.exp(-FRICTION * seconds), LEAST_SPEED);
    const atEdge = speed - FRICTION * Math.abs(edge - offset);
    if (atEdge <= slowed) {
      return [
        offset + (way * (speed - slowed)) / FRICTION,
        slowed > LEAST_SPEED ? way * slowed : 0,
      ];
    }
    seconds -= Math.log(speed / atEdge) / FRICTION;
    [offset, velocity] = [edge, way * atEdge];
  }
  const push = velocity + SPRING * (offset - edge);
  const backIn = (edge - offset) / push;
  if ((offset - edge) * push < 0 && backIn < seconds) {
    return glide(edge, push * Math.exp(-SPRING * backIn), limits, seconds - backIn);
  }
  const fade = Math.exp(-SPRING * seconds);
  const over = (offset - edge + push * seconds) * fade;
  velocity = (velocity - SPRING * push * seconds) * fade;
  const resting = Math.abs(over) < AT_REST && Math.abs(velocity) <= LEAST_SPEED;
  return resting ? [edge, 0] : [edge + over, velocity];
}
