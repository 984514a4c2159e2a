// Loads a game's images and fonts. What the first frame needs comes first, then the other images.
//
// Events: "progress" (), "failed" (name), "restored" () when any canvas may have been emptied.

import { Emitter } from "../emitter.js";

const IMAGE = /\.(png|jpe?g|gif|webp|avif|bmp)$/i;
const FONT = /\.(ttf|otf|woff2?)$/i;
const RETRY_MS = 3000;

export class Assets extends Emitter {
  /** How many loads the picture has waited for, and how many it still does. */
  requested = 0;
  pending = 0;
  /** Draws images. It is there once any has loaded. @type {import("./picture.js").Pictures | undefined} */
  pictures;

  #server;
  /** @type {Record<string, string>} */
  #versions = {};
  /** Null while loading. @type {Map<string, HTMLImageElement | null>} */
  #images = new Map();
  /** @type {import("./wrap.js").wrap | undefined} */
  #wrap;
  /** @type {Promise<unknown> | undefined} */
  #wrapLoading;
  #wrapAwaited = false;
  /** From file name to font family. @type {Map<string, string>} */
  #fonts = new Map();

  /** @param {URL} server */
  constructor(server) {
    super();
    this.#server = server;
    // A browser short of memory empties canvases. Not all say so, but they choose hidden pages.
    for (const type of ["contextrestored", "visibilitychange"]) {
      document.addEventListener(type, this.#restore, true);
    }
  }

  #restore = () => {
    this.pictures?.cuts.clear();
    this.emit("restored");
    this.emit("progress");
  };

  get names() {
    return Object.keys(this.#versions);
  }

  /** @param {Record<string, string>} versions */
  setVersions(versions) {
    if (JSON.stringify(versions) === JSON.stringify(this.#versions)) return;
    this.#versions = versions;
    this.#images.clear();
    this.pictures?.cuts.clear();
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
    image.id = name;
    this.track(
      Promise.all([import("./picture.js"), import("./cuts.js"), image.decode()]).then(
        ([{ Pictures }, { Cuts }]) => {
          this.pictures ??= new Pictures(new Cuts(this.#restore));
          this.#images.set(name, image);
        },
        () => {
          this.emit("failed", name);
          setTimeout(() => this.#images.delete(name), RETRY_MS);
        },
      ),
    );
    return null;
  }

  /**
   * The line breaker, once it has loaded. Asking starts that.
   * @param {boolean} needed Whether the picture must wait for it.
   */
  wrapper(needed) {
    this.#wrapLoading ??= import("./wrap.js").then(
      ({ wrap }) => (this.#wrap = wrap),
      () => this.emit("failed", "part of the game. Reload the page"),
    );
    if (needed && !this.#wrap && !this.#wrapAwaited) this.track(this.#wrapLoading);
    this.#wrapAwaited ||= needed;
    return this.#wrap;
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
