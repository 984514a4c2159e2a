// Asks for fewer frames while they queue up in a thin link, and for more once they no longer do.

const [PROMPT_MS, LATE_MS] = [50, 120];
const [SHORTEST_GAP_MS, LONGEST_GAP_MS] = [25, 250];
/** How much slower the link's best may become with each look, as when a route changes. */
const DRIFT_MS = 0.5;

export class Pace {
  #best = Infinity;
  #bestLately = Infinity;
  #before = 0;
  #gap = 0;

  /** @param {number} transit A frame's arrival by our clock, less its time by the server's. */
  note(transit) {
    this.#bestLately = Math.min(this.#bestLately, transit);
  }

  /** The milliseconds to ask for between frames, judged by those since the last call. */
  gap() {
    if (this.#bestLately < Infinity) {
      this.#best = Math.min(this.#best + DRIFT_MS, this.#bestLately);
      const late = this.#bestLately - this.#best;
      // A queue that is already draining needs no further help.
      if (late > LATE_MS && late >= this.#before) {
        this.#gap = Math.min(LONGEST_GAP_MS, Math.max(SHORTEST_GAP_MS, this.#gap * 1.4));
      } else if (late < PROMPT_MS) this.#gap = this.#gap > SHORTEST_GAP_MS ? this.#gap * 0.92 : 0;
      this.#before = late;
      this.#bestLately = Infinity;
    }
    return Math.round(this.#gap);
  }
}
