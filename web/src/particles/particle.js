// One particle: how it moves, and how it looks at an age.

import { colorAtBirth, placeOfBirth } from "./birth.js";

/** @import { Dice } from "./birth.js" */
/** @import { Copy } from "./brush.js" */
/** @import { Plan, Track } from "./plan.js" */
/** @typedef {{ x: number, y: number, vx: number, vy: number, ax: number, ay: number }} Motion */

const RADIANS = Math.PI / 180;
const SHORTEST_STEP = 1 / 60;
const MOST_STEPS = 600;

/** @type {Motion} */
const ahead = { x: 0, y: 0, vx: 0, vy: 0, ax: 0, ay: 0 };

/** @type {(track: Track | undefined, age: number) => track is Track} */
const begun = (track, age) => track !== undefined && age >= track.from;

export class Particle {
  /** @type {Motion} */
  #motion;
  #steps = 0;

  /**
   * @param {Plan} plan
   * @param {Dice} dice
   * @param {number} born
   * @param {number} life
   * @param {number[]} origin The source's matrix at its birth.
   */
  constructor(plan, dice, born, life, origin) {
    this.plan = plan;
    this.born = born;
    this.life = life;
    const [x, y] = placeOfBirth(plan, dice);
    const [vx, vy] = dice.within(plan.velocity);
    const [speed, heading] = [dice.between(plan.speed), dice.between(plan.direction) * RADIANS];
    let [ax, ay] = dice.within(plan.acceleration);
    const [a, b, c, d, e, f] = origin;
    /** From the coordinates that it moves in to the scene's, or to a local source's. */
    this.matrix = origin;
    if (plan.rigid) {
      const turn = Math.atan2(b, a);
      const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
      const shiftX = (a - cos) * x + (c + sin) * y;
      const shiftY = (b - sin) * x + (d - cos) * y;
      this.matrix = [cos, sin, -sin, cos, e + shiftX, f + shiftY];
    } else {
      const area = a * d - b * c || 1;
      [ax, ay] = [(d * ax - c * ay) / area, (a * ay - b * ax) / area];
    }
    const [dx, dy] = [speed * Math.cos(heading), speed * Math.sin(heading)];
    this.#motion = { x, y, vx: vx + dx, vy: vy + dy, ax, ay };

    const [size, scale] = [dice.roll(), dice.roll()];
    this.size = plan.size ? plan.size[0] + (plan.size[1] - plan.size[0]) * size : NaN;
    this.scaleX = plan.scale[0] + (plan.scale[2] - plan.scale[0]) * scale;
    this.scaleY = plan.scale[1] + (plan.scale[3] - plan.scale[1]) * scale;
    this.rotation = dice.between(plan.rotation);
    this.spin = dice.between(plan.spin);
    this.alpha = dice.between(plan.alpha);
    this.frame = dice.pick(plan.frames) ?? null;
    this.color = colorAtBirth(plan, dice);
  }

  /**
   * Fills in how it looks at a time of its source's.
   * @param {number} time
   * @param {Copy} copy
   */
  describe(time, copy) {
    const { life, plan } = this;
    const { curves, modifiers } = plan;
    const age = Math.max(0, time - this.born);
    this.#travel(age);
    copy.x = ahead.x;
    copy.y = ahead.y;

    const { size, scale, rotation, alpha, color, frame } = modifiers;
    copy.size = begun(size, age) ? size.at(age, life)[0] : this.size;
    const stretch = begun(scale, age) ? scale.at(age, life) : null;
    const growth = curves.size ? curves.size.at(age, life)[0] : 1;
    copy.scaleX = (stretch ? stretch[0] : this.scaleX) * growth;
    copy.scaleY = (stretch ? stretch[1] : this.scaleY) * growth;
    copy.rotation = begun(rotation, age) ? rotation.at(age, life)[0] : this.rotation;
    copy.rotation += this.spin * age + (curves.rotation ? curves.rotation.at(age, life)[0] : 0);

    const own = begun(color, age) ? color.at(age, life) : this.color;
    const tint = curves.color?.at(age, life);
    for (let i = 0; i < 4; i++) copy.color[i] = own[i] * (tint ? tint[i] : 1);
    copy.color[3] *= begun(alpha, age) ? alpha.at(age, life)[0] : this.alpha;
    if (curves.alpha) copy.color[3] *= curves.alpha.at(age, life)[0];

    copy.frame = this.frame;
    if (begun(frame, age)) {
      const place = Math.floor(frame.at(age, life)[0] * plan.reel.length);
      copy.frame = plan.reel[Math.max(0, Math.min(plan.reel.length - 1, place))] ?? null;
    }
  }

  /**
   * Sets `ahead` to its motion at an age. The steps that it keeps are counted from its birth, so
   * its path does not depend on when the page happened to draw.
   * @param {number} age
   */
  #travel(age) {
    const step = Math.max(SHORTEST_STEP, this.life / MOST_STEPS);
    const motion = this.#motion;
    while ((this.#steps + 1) * step <= age) this.#move(motion, this.#steps++ * step, step, step);
    ahead.x = motion.x;
    ahead.y = motion.y;
    ahead.vx = motion.vx;
    ahead.vy = motion.vy;
    ahead.ax = motion.ax;
    ahead.ay = motion.ay;
    this.#move(ahead, this.#steps * step, age - this.#steps * step, step);
  }

  /**
   * @param {Motion} motion
   * @param {number} age
   * @param {number} dt
   * @param {number} step A modifier acts for this long after its window, to leave its last value.
   */
  #move(motion, age, dt, step) {
    const { life, plan } = this;
    const { position, velocity, acceleration } = plan.modifiers;
    const middle = age + dt / 2;
    if (begun(acceleration, middle) && age < acceleration.to + step) {
      [motion.ax, motion.ay] = acceleration.at(middle, life);
    }
    const kept = plan.drag ? Math.exp((-plan.drag * dt) / 2) : 1;
    motion.vx = motion.vx * kept + (motion.ax * dt) / 2;
    motion.vy = motion.vy * kept + (motion.ay * dt) / 2;
    if (begun(velocity, middle) && age < velocity.to + step) {
      [motion.vx, motion.vy] = velocity.at(middle, life);
    }
    const pace = plan.curves.speed ? plan.curves.speed.at(middle, life)[0] : 1;
    motion.x += motion.vx * pace * dt;
    motion.y += motion.vy * pace * dt;
    motion.vx = (motion.vx + (motion.ax * dt) / 2) * kept;
    motion.vy = (motion.vy + (motion.ay * dt) / 2) * kept;
    if (begun(position, age + dt) && age < position.to) {
      [motion.x, motion.y] = position.at(age + dt, life);
    }
  }
}
