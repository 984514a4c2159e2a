// The audio context: unlocking it, muting it, and starting sources in it.
//
// Events: "audible" (), when sound can be heard again. Every source was stopped meanwhile.

import { Emitter } from "../emitter.js";

/**
 * @typedef {object} Mix
 * @property {number} volume
 * @property {number} speed
 * @property {number} pan
 */

// A finger counts as a gesture only as it lifts, and some devices never fire `click`.
const GESTURES = ["pointerup", "touchend", "mousedown", "keydown"];
const MAX_EFFECTS = 24;
/** Copies of one effect that start together only make it louder. In seconds. */
const TWIN_GAP = 0.01;
/** A change of volume or pan takes about this many seconds, or it would click. */
const GLIDE = 0.01;

/** One playing of one clip. */
export class Source {
  #node;
  #gain;
  #panner;

  /**
   * @param {AudioNode} output
   * @param {AudioBuffer} clip
   * @param {Mix} mix
   * @param {() => void} ended
   */
  constructor(output, clip, { volume, speed, pan }, ended) {
    const { context } = output;
    this.clip = clip;
    this.madeAt = context.currentTime;
    this.playing = true;
    this.#node = new AudioBufferSourceNode(context, { buffer: clip, playbackRate: speed });
    this.#gain = new GainNode(context, { gain: volume });
    this.#panner = new StereoPannerNode(context, { pan });
    this.#node.connect(this.#gain).connect(this.#panner).connect(output);
    this.#node.onended = () => {
      this.playing = false;
      this.#panner.disconnect();
      ended();
    };
  }

  /** @param {number} offset In seconds. */
  start(offset) {
    this.#node.start(0, offset);
  }

  /** @param {number | null} from The second at which laps begin, or null for no more laps. */
  loop(from) {
    this.#node.loop = from !== null;
    this.#node.loopStart = from ?? 0;
    this.#node.loopEnd = this.clip.duration;
  }

  /** @param {Mix} mix */
  mix({ volume, speed, pan }) {
    const now = this.#node.context.currentTime;
    this.#node.playbackRate.value = speed;
    this.#gain.gain.setTargetAtTime(volume, now, GLIDE);
    this.#panner.pan.setTargetAtTime(pan, now, GLIDE);
  }

  stop() {
    this.playing = false;
    this.#node.stop();
    this.#panner.disconnect();
  }
}

export class Speaker extends Emitter {
  /** Settles when a gesture has unlocked the context. @type {Promise<unknown> | null} */
  waking = null;

  #muted = false;
  /** @type {Set<Source>} */
  #sources = new Set();
  /** @type {Source[]} */
  #effects = [];

  /** A speaker, or null where the browser refuses audio. The game then goes on in silence. */
  static open() {
    try {
      return new Speaker(new AudioContext());
    } catch {
      return null;
    }
  }

  /** @param {AudioContext} context */
  constructor(context) {
    super();
    this.context = context;
    context.addEventListener("statechange", () => this.#changed());
    for (const gesture of GESTURES) addEventListener(gesture, () => this.#wake(), true);
  }

  get audible() {
    return !this.#muted && this.context.state === "running";
  }

  /** Takes effect before it returns. @param {boolean} muted */
  mute(muted) {
    if (muted === this.#muted) return;
    this.#muted = muted;
    // After a phone call or a spell in the background, this often works without a gesture.
    if (!muted && this.context.state !== "running") this.context.resume().catch(() => {});
    this.#changed();
  }

  /**
   * A source that the caller must start at once.
   * @param {AudioBuffer} clip
   * @param {Mix} mix
   */
  source(clip, mix) {
    /** @type {Source} */
    const source = new Source(this.context.destination, clip, mix, () => {
      this.#sources.delete(source);
    });
    this.#sources.add(source);
    return source;
  }

  /**
   * Plays a clip over whatever else is playing. With too many, the oldest gives way.
   * @param {AudioBuffer} clip
   * @param {Mix} mix
   */
  playEffect(clip, mix) {
    if (!this.audible) return;
    const effects = this.#effects.filter((effect) => effect.playing);
    const now = this.context.currentTime;
    if (effects.some((effect) => effect.clip === clip && now - effect.madeAt < TWIN_GAP)) return;
    if (effects.length >= MAX_EFFECTS) effects.shift()?.stop();
    const source = this.source(clip, mix);
    source.start(0);
    this.#effects = [...effects, source];
  }

  #wake() {
    if (this.context.state === "running") return;
    this.waking = this.context
      .resume()
      .catch(() => {})
      .finally(() => {
        this.waking = null;
      });
  }

  #changed() {
    if (this.audible) {
      this.emit("audible");
      return;
    }
    // A suspended context would otherwise take these up where they left off.
    for (const source of this.#sources) source.stop();
    this.#sources.clear();
  }
}
