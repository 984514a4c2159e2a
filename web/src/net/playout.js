// Evens out frames that arrive unevenly.
//
// On a steady link each frame is applied as it arrives. On a jittery one, frames are held for about
// as long as the jitter, applied on the server's own rhythm, and blended toward the next.

/** @import { Frame } from "../protocol.js" */

const TICK_MS = 1000 / 60;
const SAMPLES = 120;
const STEADY_MS = 8;
const MAX_DELAY_MS = 150;
/** How fast the delay may change, as a share of passing time. More would show as uneven speed. */
const DRIFT = 0.08;

export class Playout {
  /** The milliseconds between frames, if the game sends fewer than one a tick. */
  interval = 0;
  /** The server time of what the last `advance` put on show. */
  shown = 0;

  #apply;
  /** @type {Frame[]} */
  #queue = [];
  /** For recent frames, arrival by our clock less departure by the server's. @type {number[]} */
  #transits = [];
  #newest = -1;
  #applied = 0;
  /** Our clock less the server time on show, and what it should become. */
  #lag = 0;
  #target = 0;
  #advancedAt = 0;

  /** @param {(frame: Frame) => void} apply */
  constructor(apply) {
    this.#apply = apply;
  }

  /**
   * @param {Frame} frame
   * @param {number} now
   * @param {boolean} atOnce
   */
  add(frame, now, atOnce) {
    this.#queue.push(frame);
    const transit = now - frame.time;
    // A frame sent between ticks, in answer to input, says nothing about the link.
    if (frame.time !== this.#newest) this.#transits.push(transit);
    if (this.#transits.length > SAMPLES) this.#transits.shift();
    this.#newest = frame.time;

    const sorted = [...this.#transits].sort((a, b) => a - b);
    /** @param {number} share */
    const lateness = (share) => sorted[Math.floor((sorted.length - 1) * share)] - sorted[0];
    // A busy page hears a few frames late on any link, and that is not worth delaying input for.
    const steady = atOnce || lateness(0.75) <= STEADY_MS;
    const jitter = steady ? 0 : Math.min(MAX_DELAY_MS, lateness(0.9) + TICK_MS);
    const delay = atOnce ? 0 : jitter + this.interval;
    this.#target = sorted[0] + delay;
    if (delay === 0 || Math.abs(this.#target - this.#lag) > 2 * MAX_DELAY_MS) {
      this.#lag = this.#target;
    }
    // Animation frames stop in a covered iframe, and the queue must not grow meanwhile.
    this.#applyUntil(delay === 0 ? Infinity : now - this.#lag);
  }

  /**
   * Applies the frames that are due.
   * @param {number} now
   * @returns {{ frame: Frame, share: number } | null} The next frame, and how near it is, 0 to 1.
   */
  advance(now) {
    const most = DRIFT * (now - this.#advancedAt);
    this.#lag += Math.max(-most, Math.min(most, this.#target - this.#lag));
    this.#advancedAt = now;
    const shown = now - this.#lag;
    this.#applyUntil(shown);
    const frame = this.#queue[0];
    this.shown = this.#applied;
    if (!frame) return null;
    const from = Math.max(this.#applied, frame.time - 3 * TICK_MS - this.interval);
    if (shown > from) this.shown = Math.floor(shown);
    return { frame, share: shown > from ? (shown - from) / (frame.time - from) : 0 };
  }

  /** Applies all that is held and forgets the link, which has ended. */
  finish() {
    this.#applyUntil(Infinity);
    this.#transits = [];
    this.#newest = -1;
  }

  /** @param {number} time */
  #applyUntil(time) {
    while (this.#queue.length > 0 && this.#queue[0].time <= time) {
      const frame = /** @type {Frame} */ (this.#queue.shift());
      this.#applied = frame.time;
      this.#apply(frame);
    }
  }
}
