// One source's particles. It follows the server's orders, in the order of their times.

import { Dice, scramble } from "./birth.js";
import { Particle } from "./particle.js";
import { readPlan } from "./plan.js";

/** @import { Node } from "../render/world.js" */
/** @import { Plan } from "./plan.js" */

/**
 * @typedef {{ start: number, plan: Plan, rate: number, born: number, total: number }} Stream
 * @typedef {{ kind: string, serial: number, body: any }} Order
 */

const IDENTITY = [1, 0, 0, 1, 0, 0];
/** Frames are stamped in whole milliseconds, so an order can seem to lie just ahead. */
const EARLY = 0.002;
/** The dead make room for births this many times a second, however often the page draws. */
const TICKS = 60;
/** A source that moved did so within this many seconds, and a longer move is a jump. */
const LONGEST_MOVE = 0.05;
const TELEPORT = 120;

export class Swarm {
  /** Oldest first. @type {Particle[]} */
  particles = [];
  time = -Infinity;

  #heard;
  /** @type {Order[]} */
  #orders = [];
  /** @type {Plan | null} */
  #plan = null;
  /** @type {Stream | null} */
  #stream = null;
  /** The number of the stream's next particle. */
  #next = 1;
  #alive = 0;
  #tick = 0;
  /** How many die at each tick. @type {Map<number, number>} */
  #deaths = new Map();
  /** The source's matrix at `time`. @type {number[] | null} */
  #matrix = null;

  /** @param {number} cleared Orders up to this number are void. */
  constructor(cleared) {
    this.cleared = cleared;
    this.#heard = cleared;
  }

  /** Whether time alone will change what it shows. */
  get busy() {
    const flowing = this.#stream !== null && this.#next <= this.#stream.total;
    return flowing || this.particles.length > 0 || this.#orders.length > 0;
  }

  /**
   * Takes the plans and orders out of a node, which gets each as a field such as "burst:7".
   * @param {Node} node
   */
  collect(node) {
    const news = [];
    for (const key of Object.keys(node)) {
      const [kind, number] = key.split(":");
      if (number === undefined) continue;
      const body = kind === "plan" ? readPlan(node.blank, node[key]) : node[key];
      if (+number > this.#heard) news.push({ kind, serial: +number, body });
      delete node[key];
    }
    for (const order of news.sort((a, b) => a.serial - b.serial)) {
      this.#orders.push(order);
      this.#heard = order.serial;
    }
  }

  /**
   * Gives birth to all that is due, and drops the dead. It never goes back.
   * @param {number} time
   * @param {number[]} matrix From the source to its scene.
   */
  advance(time, matrix) {
    if (time < this.time) return;
    const path = this.#path(time, matrix);
    const due = time + EARLY;
    let done = 0;
    for (const { kind, serial, body } of this.#orders) {
      if (kind === "plan") this.#plan = body;
      else if (body[0] > due) break;
      else this.#obey(kind, serial, body, time, path);
      done++;
    }
    this.#orders.splice(0, done);
    this.#flow(due, time, path);
    if (time > this.time) this.#matrix = matrix;
    this.time = time;
    let kept = 0;
    for (const particle of this.particles) {
      if (particle.born + particle.life > time) this.particles[kept++] = particle;
    }
    this.particles.length = kept;
  }

  /**
   * @param {string} kind
   * @param {number} serial
   * @param {any[]} order
   * @param {number} now
   * @param {(time: number) => number[]} path
   */
  #obey(kind, serial, [start, ...details], now, path) {
    this.#flow(start, now, path);
    const plan = this.#plan;
    if (kind === "stream") {
      const [rate, born, total] = details;
      // If the order came late, the stream before it has already filled the time since.
      const filled = this.#stream ? Math.max(0, this.time + EARLY - start) : 0;
      this.#next = Math.floor(born + filled * rate) + 1;
      this.#stream = plan && rate ? { start, plan, rate, born, total: total ?? Infinity } : null;
    } else if (plan) {
      const [count, origin] = details;
      for (let i = 0; i < count && this.#hasRoom(plan, start); i++) {
        this.#bear(plan, scramble(serial) + i, start, now, origin);
      }
    }
  }

  /**
   * @param {number} until
   * @param {number} now
   * @param {(time: number) => number[]} path
   */
  #flow(until, now, path) {
    if (!this.#stream) return;
    const { start, plan, rate, born, total } = this.#stream;
    /** @param {number} time */
    const firstAfter = (time) => Math.floor(born + Math.max(0, time - start) * rate) + 1;
    // What died long ago matters only for the room that it took, so a late page skips it.
    let next = Math.max(this.#next, firstAfter(now - 2 * plan.life[1]));
    while (next <= total) {
      const time = start + (next - born) / rate;
      if (time > until) break;
      if (this.#hasRoom(plan, time)) {
        this.#bear(plan, next++, time, now, plan.local ? IDENTITY : path(time));
      } else {
        next = Math.max(next + 1, firstAfter((this.#tick + 1) / TICKS) - 1);
      }
    }
    this.#next = next;
  }

  /**
   * @param {Plan} plan
   * @param {number} time
   */
  #hasRoom(plan, time) {
    const tick = Math.floor(time * TICKS);
    while (this.#tick < tick && this.#alive > 0) {
      this.#alive -= this.#deaths.get(++this.#tick) ?? 0;
      this.#deaths.delete(this.#tick);
    }
    this.#tick = Math.max(this.#tick, tick);
    return this.#alive < plan.most;
  }

  /**
   * @param {Plan} plan
   * @param {number} number
   * @param {number} born
   * @param {number} now
   * @param {number[]} origin
   */
  #bear(plan, number, born, now, origin) {
    const dice = new Dice(scramble(scramble(plan.seed) + scramble(~this.cleared) + number));
    const life = dice.between(plan.life);
    const death = Math.max(this.#tick + 1, Math.floor((born + life) * TICKS));
    this.#deaths.set(death, (this.#deaths.get(death) ?? 0) + 1);
    this.#alive++;
    if (born + life > now) this.particles.push(new Particle(plan, dice, born, life, origin));
  }

  /**
   * Where the source was at each time since the last advance, so that a fast one leaves no clumps.
   * @param {number} now
   * @param {number[]} to
   * @returns {(time: number) => number[]}
   */
  #path(now, to) {
    const from = this.#matrix ?? to;
    if (from.every((number, i) => number === to[i])) return () => to;
    const since = Math.max(this.time, now - LONGEST_MOVE);
    const jumped = Math.hypot(to[4] - from[4], to[5] - from[5]) > TELEPORT;
    return (time) => {
      if (time <= since) return from;
      if (jumped || time >= now) return to;
      const share = (time - since) / (now - since);
      const [x, y] = [4, 5].map((i) => from[i] + (to[i] - from[i]) * share);
      return [to[0], to[1], to[2], to[3], x, y];
    };
  }
}
