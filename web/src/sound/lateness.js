// Tells how long a frame sat in a stalled link.
//
// The two clocks share no zero, so a frame is measured against the quickest of those before it.

/** @import { Frame } from "../protocol.js" */

/** The quickest frame is remembered for one to two of these, so a slower route becomes normal. */
const PERIOD_MS = 2000;
/** A silence counts for no more than this, or a long stall would wipe the memory of good times. */
const LONGEST_GAP_MS = 600;

export class Lateness {
  #quickest = Infinity;
  #quickestBefore = Infinity;
  #age = 0;
  #heardAt = 0;

  reset() {
    this.#quickest = this.#quickestBefore = Infinity;
  }

  /** @param {Pick<Frame, "time">} frame */
  note(frame, now = performance.now()) {
    this.#age += Math.min(LONGEST_GAP_MS, now - this.#heardAt);
    this.#heardAt = now;
    if (this.#age > PERIOD_MS) {
      this.#quickestBefore = this.#quickest;
      this.#quickest = Infinity;
      this.#age = 0;
    }
    this.#quickest = Math.min(this.#quickest, now - frame.time);
  }

  /**
   * In milliseconds.
   * @param {Pick<Frame, "time">} frame
   */
  of(frame, now = performance.now()) {
    return Math.max(0, now - frame.time - Math.min(this.#quickest, this.#quickestBefore));
  }
}
