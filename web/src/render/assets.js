// Loads a game's images and fonts. What the first frame needs comes first, then the other images.
//
// Events: "progress" (), "failed" (name).

import { Emitter } from "../emitter.js";
import { WHITE } from "./colors.js";

const IMAGE = /\.(png|jpe?g|gif|webp|avif|bmp)$/i;
const FONT = /\.(ttf|otf|woff2?)$/i;
const MAX_TINTS = 128;
const RETRY_MS = 3000;

export class Assets extends Emitter {
  /** How many loads the picture has waited for, and how many it still does. */
  requested = 0;
  pending = 0;

  #server;
  /** @type {Record<string, string>} */
  #versions = {};
  /** Null while loading. @type {Map<string, HTMLImageElement | null>} */
  #images = new Map();
  /** @type {Map<string, HTMLCanvasElement>} */
  #tints = new Map();
  /** From file name to font family. @type {Map<string, string>} */
  #fonts = new Map();

  /** @param {URL} server */
  constructor(server) {
    super();
    this.#server = server;
  }

  get names() {
    return Object.keys(this.#versions);
  }

  /** @param {Record<string, string>} versions */
  setVersions(versions) {
    if (JSON.stringify(versions) === JSON.stringify(this.#versions)) return;
    this.#versions = versions;
    this.#images.clear();
    this.#tints.clear();
    for (const name of this.names.filter((file) => IMAGE.test(file))) {
      const link = { rel: "prefetch", as: "image", crossOrigin: "anonymous", href: this.url(name) };
      document.head.append(Object.assign(document.createElement("link"), link));
    }
  }

  /** @param {string} name */
  url(name) {
    const path = name.split("/").map(encodeURIComponent).join("/");
    return new URL(`assets/${path}?v=${this.#versions[name] ?? ""}`, this.#server).href;
  }

  /**
   * Counts a load toward the progress bar.
   * @template T
   * @param {Promise<T>} loading
   */
  track(loading) {
    this.requested++;
    this.pending++;
    return loading.finally(() => {
      this.pending--;
      this.emit("progress");
    });
  }

  /**
   * An image, or null while it loads.
   * @param {string} name
   */
  image(name) {
    const known = this.#images.get(name);
    if (known !== undefined) return known;
    this.#images.set(name, null);
    const image = Object.assign(new Image(), { crossOrigin: "anonymous", src: this.url(name) });
    this.track(
      image.decode().then(
        () => this.#images.set(name, image),
        () => {
          this.emit("failed", name);
          setTimeout(() => this.#images.delete(name), RETRY_MS);
        },
      ),
    );
    return null;
  }

  /**
   * An image multiplied by a colour, whose alpha is left to the caller. Null while it loads.
   * @param {string} name
   * @param {number} color
   */
  tinted(name, color) {
    const image = this.image(name);
    if (!image || color >>> 8 === WHITE >>> 8) return image;
    const rgb = `#${(color >>> 8).toString(16).padStart(6, "0")}`;
    let canvas = this.#tints.get(rgb + name);
    if (!canvas) {
      canvas = tint(image, rgb);
      if (this.#tints.size >= MAX_TINTS) this.#tints.clear();
      this.#tints.set(rgb + name, canvas);
    }
    return canvas;
  }

  /**
   * A value for `ctx.font`.
   * @param {string} family A CSS family, the name of a font file, or "".
   * @param {number} size
   * @param {boolean} bold
   */
  font(family, size, bold) {
    const own = FONT.test(family) ? this.#fontFile(family) : family;
    // A name that is not plain words is quoted, or the browser would refuse the whole font.
    const first = /^[a-z][a-z ,-]*$/i.test(own) ? own : JSON.stringify(own);
    return `${bold ? 700 : 400} ${size}px ${own ? `${first}, ` : ""}system-ui, sans-serif`;
  }

  /** @param {string} name */
  #fontFile(name) {
    const known = this.#fonts.get(name);
    if (known !== undefined) return known;
    const family = `asset${this.#fonts.size}`;
    this.#fonts.set(name, "");
    this.track(
      new FontFace(family, `url("${this.url(name)}")`).load().then(
        (face) => {
          document.fonts.add(face);
          this.#fonts.set(name, family);
        },
        () => this.emit("failed", name),
      ),
    );
    return "";
  }
}

/**
 * @param {HTMLImageElement} image
 * @param {string} color
 */
function tint(image, color) {
  const { naturalWidth: width, naturalHeight: height } = image;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  ctx.fillStyle = color;
  ctx.fillRect(0, 0, width, height);
  for (const operation of /** @type {const} */ (["multiply", "destination-in"])) {
    ctx.globalCompositeOperation = operation;
    ctx.drawImage(image, 0, 0);
  }
  return canvas;
}
