// Draws what the watched player sees, with the players' own renderer, and marks their fingers.
//
// To a feature it is a `Client` that never has input and has nobody to tell.

import { element, tag } from "../devtools/dom.js";
import { Emitter } from "../emitter.js";
import { Assets } from "../render/assets.js";
import { featureOf, loadKind } from "../render/kinds.js";
import { Renderer } from "../render/renderer.js";
import { World } from "../render/world.js";

/** @import { Frame } from "../protocol.js" */
/** @import { Finger } from "./fingers.js" */

const BEZEL = 8;
const NOBODY = "Open the game on a phone or in another tab, and it appears here.";

export class Mirror extends Emitter {
  world = new World();

  #canvas = element("canvas");
  #marks = tag("div.marks");
  stage = element("div.screen", { hidden: true }, this.#canvas, this.#marks);
  #empty = tag("p.empty", NOBODY);
  element = tag("div.mirror", this.stage, this.#empty);

  /** @type {Record<string, Promise<void>>} */
  #features = {};
  /** @type {Finger[]} */
  #fingers = [];
  #drawRequested = false;

  /** @param {URL} server */
  constructor(server) {
    super();
    this.assets = new Assets(server);
    this.renderer = new Renderer(this.#canvas, this.world, this.assets);
    this.assets.on("progress", () => this.redraw());
    this.world.on("kind", (name, defaults) => this.#learn(name, featureOf(defaults)));
    new ResizeObserver(() => this.redraw()).observe(this.element);
  }

  /** @param {Frame} frame */
  apply(frame) {
    this.world.apply(frame);
    this.emit("frame", frame);
    this.redraw();
  }

  clear() {
    this.world.clear();
    this.world.stage = null;
    this.redraw();
  }

  /** @param {string | null} device The one that was watched until its seat ended. */
  showAwaited(device) {
    this.#empty.textContent = device ? `Waiting for ${device} to come back.` : NOBODY;
  }

  /** @param {Finger[]} fingers */
  showFingers(fingers) {
    this.#fingers = fingers;
    this.redraw();
  }

  /**
   * Loads what draws a kind. Of the features only those that just draw are installed.
   * @param {string} name
   * @param {string} [feature]
   */
  #learn(name, feature) {
    if (feature === "space" || feature === "maps") {
      this.#features[feature] ??= this.assets.track(
        import(`../${feature}/index.js`).then((m) => m.install(/** @type {any} */ (this))),
      );
    } else if (!feature || feature === "ui") this.assets.track(loadKind(name));
  }

  note() {
    return 0;
  }

  redraw() {
    if (this.#drawRequested) return;
    this.#drawRequested = true;
    requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    this.#drawRequested = false;
    const view = this.world.stage;
    this.stage.hidden = !view;
    this.#empty.hidden = Boolean(view);
    if (!view) return;

    // The renderer takes the canvas for the player's screen, so it has that size and is shrunk.
    const [width, height] = view.screen;
    const { clientWidth, clientHeight } = this.element;
    const scale = Math.min(
      1,
      (clientWidth - 2 * BEZEL) / width,
      (clientHeight - 2 * BEZEL) / height,
    );
    Object.assign(this.stage.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    Object.assign(this.#canvas.style, { width: `${width}px`, height: `${height}px` });
    this.#canvas.style.transform = `scale(${scale})`;
    this.renderer.draw();
    this.emit("drawn");

    const [left, top, across, down] = view.rect;
    const marks = this.#fingers.map(([pointer, x, y]) => {
      const mark = tag("i", `#${pointer}`);
      mark.style.left = `${(left + (x / view.canvas[0]) * across) * scale}px`;
      mark.style.top = `${(top + (y / view.canvas[1]) * down) * scale}px`;
      return mark;
    });
    this.#marks.replaceChildren(...marks);
  }
}
