// Keeps one of the server's sounds playing at the server's position.

/** @import { Node } from "../render/world.js" */
/** @import { Clips } from "./clips.js" */
/** @import { Source, Speaker } from "./speaker.js" */

/** Being this many seconds behind is better than a clipped attack, or a skip in the music. */
const SLACK = 0.25;

export class Voice {
  #speaker;
  #clips;
  /** @type {Source | null} */
  #source = null;
  #file = "";
  #take = -1;
  #mix = { volume: 1, speed: 1, pan: 0 };
  /** @type {number | null} */
  #loopFrom = null;
  /**
   * The server's position in seconds at a moment of our clock, or null while silent.
   * @type {{ position: number, time: number } | null}
   */
  #anchor = null;

  /**
   * @param {Speaker} speaker
   * @param {Clips} clips
   */
  constructor(speaker, clips) {
    this.#speaker = speaker;
    this.#clips = clips;
  }

  /**
   * @param {Node} node
   * @param {boolean} placed Whether `node.at` is news.
   * @param {number} time When it was true, by `performance.now()`.
   */
  follow(node, placed, time) {
    if (node.take !== this.#take || node.file !== this.#file) this.close();
    const expected = this.#position(time);
    if (placed && node.at !== null) {
      if (expected !== null && Math.abs(expected - node.at) > SLACK) this.close();
      this.#anchor = { position: node.at, time };
    } else if (expected !== null) {
      this.#anchor = { position: expected, time };
    }
    this.#take = node.take;
    this.#file = node.file;
    this.#mix = { volume: node.volume, speed: node.speed, pan: node.pan };
    // With no position but the same take, it has ended on the server, and its tail plays out.
    this.#loopFrom = node.looping && node.at !== null ? node.looping_point : null;
    this.#source?.mix(this.#mix);
    this.#source?.loop(this.#lapStart(this.#source.clip));
    this.resume();
  }

  /** Starts playing, if it should be heard and is not. */
  async resume() {
    if (!this.#file) return;
    const file = this.#file;
    const clip = await this.#clips.load(file);
    const position = this.#position(performance.now(), clip);
    if (!clip || position === null || file !== this.#file) return;
    if (!this.#speaker.audible || this.#source?.playing) return;
    const offset = position < SLACK && !this.#source ? 0 : position;
    if (offset >= clip.duration) return;
    this.#source = this.#speaker.source(clip, this.#mix);
    this.#source.loop(this.#lapStart(clip));
    this.#source.start(offset);
  }

  close() {
    this.#source?.stop();
    this.#source = null;
    this.#anchor = null;
  }

  /**
   * @param {number} time
   * @param {AudioBuffer | null} [clip]
   */
  #position(time, clip = this.#source?.clip) {
    if (!this.#anchor) return null;
    const passed = Math.max(0, time - this.#anchor.time) / 1000;
    const position = this.#anchor.position + passed * this.#mix.speed;
    const from = clip ? this.#lapStart(clip) : null;
    if (!clip || from === null || position < clip.duration) return position;
    return from + ((position - clip.duration) % (clip.duration - from));
  }

  /** @param {AudioBuffer} clip */
  #lapStart(clip) {
    return this.#loopFrom === null || this.#loopFrom < clip.duration ? this.#loopFrom : 0;
  }
}
