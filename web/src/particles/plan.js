// The shapes of what the server sends, which `draw/particles/plan.py` describes, and its tracks.

/**
 * @typedef {[low: number, high: number]} Span
 * @typedef {[number, number, number, number]} Corners
 * @typedef {[rows: ArrayBuffer, width: number, window: Span | null]} SentTrack
 *
 * @typedef {object} Plan
 * @property {number} seed
 * @property {number} most
 * @property {boolean} local
 * @property {boolean} rigid
 * @property {Span} life
 * @property {string} area
 * @property {Corners} corners
 * @property {Span} radius
 * @property {[angle: number, height: number]} cone
 * @property {Corners} velocity
 * @property {Span} speed
 * @property {Span} direction
 * @property {Corners} acceleration
 * @property {number} drag
 * @property {Span | null} size
 * @property {Corners} scale
 * @property {Span} rotation
 * @property {Span} spin
 * @property {Span} alpha
 * @property {number[]} colors
 * @property {string} mix
 * @property {Corners[]} frames
 * @property {Corners[]} reel
 * @property {Partial<Record<string, Track>>} curves
 * @property {Partial<Record<string, Track>>} modifiers
 */

export class Track {
  #rows;
  #stride;
  #value;

  /** @param {SentTrack} sent */
  constructor([rows, width, window]) {
    this.#rows = new Float32Array(rows);
    this.#stride = width + 1;
    this.#value = new Float64Array(width);
    this.overLife = window === null;
    this.from = window?.[0] ?? 0;
    this.to = window?.[1] ?? Infinity;
  }

  /**
   * The value at an age. The array is used again by the next call.
   * @param {number} age
   * @param {number} life
   */
  at(age, life) {
    const time = this.overLife ? age / life : (age - this.from) / (this.to - this.from);
    const rows = this.#rows;
    const stride = this.#stride;
    let low = 0;
    let high = rows.length / stride - 1;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (rows[middle * stride] <= time) low = middle;
      else high = middle;
    }
    low *= stride;
    high *= stride;
    const gap = rows[high] - rows[low];
    const share = time >= rows[high] ? 1 : time <= rows[low] ? 0 : (time - rows[low]) / gap;
    for (let i = 1; i < stride; i++) {
      this.#value[i - 1] = rows[low + i] + (rows[high + i] - rows[low + i]) * share;
    }
    return this.#value;
  }
}

/**
 * @param {Record<string, any>} blank The value of everything that a plan leaves out.
 * @param {Record<string, any>} sent
 */
export function readPlan(blank, sent) {
  const plan = { ...blank, ...sent };
  for (const group of ["curves", "modifiers"]) {
    const tracks = Object.entries(plan[group]).map(([name, track]) => [name, new Track(track)]);
    plan[group] = Object.fromEntries(tracks);
  }
  return /** @type {Plan} */ (plan);
}
