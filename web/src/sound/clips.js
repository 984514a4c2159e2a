// Fetches and decodes sound files, once each.
//
// Events: "retry" (), when a download that failed may be asked for again.

import { Emitter } from "../emitter.js";

/** @import { Assets } from "../render/assets.js" */

const SOUND_FILE = /\.(wav|ogg|oga|opus|mp3)$/i;
/** A larger file is probably music, and is not fetched until a sound uses it. */
const EFFECT_BYTES = 256 * 1024;
const RETRY_MS = 3000;

export class Clips extends Emitter {
  #context;
  #assets;
  /** By URL, which changes when the file does. @type {Map<string, Promise<AudioBuffer | null>>} */
  #clips = new Map();

  /**
   * @param {BaseAudioContext} context
   * @param {Assets} assets
   */
  constructor(context, assets) {
    super();
    this.#context = context;
    this.#assets = assets;
  }

  /**
   * A decoded file, or null if it cannot be had. A failed download is tried again later.
   * @param {string} name
   */
  load(name) {
    const url = this.#assets.url(name);
    const clip = this.#clips.get(url) ?? this.#decode(name, url, fetch(url));
    this.#clips.set(url, clip);
    return clip;
  }

  /** Gets the small files ahead of time, so that an effect is prompt the first time too. */
  fetchEffects() {
    for (const name of this.#assets.names.filter((file) => SOUND_FILE.test(file))) {
      const url = this.#assets.url(name);
      if (this.#clips.has(url)) continue;
      fetch(url, { priority: "low" }).then(
        (response) => {
          const small = Number(response.headers.get("Content-Length")) <= EFFECT_BYTES;
          if (!small || this.#clips.has(url)) response.body?.cancel();
          else this.#clips.set(url, this.#decode(name, url, response));
        },
        () => {},
      );
    }
  }

  /**
   * @param {string} name
   * @param {string} url
   * @param {Response | Promise<Response>} fetching
   */
  async #decode(name, url, fetching) {
    try {
      const response = await fetching;
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      return await this.#context.decodeAudioData(await response.arrayBuffer());
    } catch (error) {
      console.warn(`The sound ${name} cannot be played: ${error}`);
      const undecodable = error instanceof DOMException && error.name === "EncodingError";
      if (!undecodable) setTimeout(() => this.#forget(url), RETRY_MS);
      return null;
    }
  }

  /** @param {string} url */
  #forget(url) {
    this.#clips.delete(url);
    this.emit("retry");
  }
}
