// What a particle is born with. It follows from a key alone, so every page agrees.

/** @import { Corners, Plan, Span } from "./plan.js" */

const RADIANS = Math.PI / 180;

/** Mixes the bits of a 32-bit number, so that neighbours give unrelated results. */
export function scramble(/** @type {number} */ bits) {
  let mixed = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return (mixed ^ (mixed >>> 16)) >>> 0;
}

/** A particle's random numbers, from 0 up to 1. */
export class Dice {
  /** @param {number} key */
  constructor(key) {
    this.state = key;
  }

  roll() {
    this.state = (this.state + 0x9e3779b9) | 0;
    return scramble(this.state) / 2 ** 32;
  }

  /** @param {Span} span */
  between([low, high]) {
    return low + (high - low) * this.roll();
  }

  /** @param {Corners} corners */
  within([left, top, right, bottom]) {
    return [left + (right - left) * this.roll(), top + (bottom - top) * this.roll()];
  }

  /**
   * @template T
   * @param {T[]} choices
   */
  pick(choices) {
    return choices[Math.floor(this.roll() * choices.length)];
  }
}

/**
 * A point spread evenly through the plan's area.
 * @param {Plan} plan
 * @param {Dice} dice
 */
export function placeOfBirth({ area, corners, radius: [inner, outer], cone }, dice) {
  const [x, y] = dice.within(corners);
  const turn = dice.roll() * 2 * Math.PI;
  const [depth, rise] = [dice.roll(), dice.roll()];
  if (area === "box") return [x, y];
  if (area === "cone") {
    const height = cone[1] * Math.cbrt(rise);
    return [height * Math.tan(cone[0] * RADIANS) * Math.sqrt(depth) * Math.cos(turn), height];
  }
  const power = area.endsWith("sphere") ? 3 : 2;
  const reach = (inner ** power + depth * (outer ** power - inner ** power)) ** (1 / power);
  if (area === "disc") return [x + reach * Math.cos(turn), y + reach * Math.sin(turn)];
  const up = area === "circle" ? 0 : area === "sphere" ? 2 * rise - 1 : rise;
  return [reach * Math.sqrt(1 - up * up) * Math.cos(turn), reach * up];
}

/**
 * Red, green, blue and alpha, from 0 to 1.
 * @param {Plan} plan
 * @param {Dice} dice
 */
export function colorAtBirth({ colors, mix }, dice) {
  const picked = dice.pick(colors);
  const [from, to] = mix === "pick" ? [picked, picked] : colors;
  const blend = dice.roll();
  return [24, 16, 8, 0].map((shift) => {
    const [low, high] = [(from >>> shift) & 255, (to >>> shift) & 255];
    return (low + (high - low) * (mix === "channels" ? dice.roll() : blend)) / 255;
  });
}
