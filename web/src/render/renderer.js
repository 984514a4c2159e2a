// Draws the world on a canvas, and maps points back through the view that it last drew.

import circle from "../kinds/circle.js";
import line from "../kinds/line.js";
import polygon from "../kinds/polygon.js";
import sprite from "../kinds/sprite.js";
import text from "../kinds/text.js";
import { css } from "./colors.js";
import { KINDS, kindOf, register } from "./kinds.js";

/** @import { Frame, Layer, Stage } from "../protocol.js" */
/** @import { Assets } from "./assets.js" */
/** @import { Node, Scene, World } from "./world.js" */

register({ circle, line, polygon, sprite, text });

const BACKGROUND = "#0b1020";
const RADIANS = Math.PI / 180;
const ORTHO = 1;
/** A longer step between two frames is a jump, and is not blended. */
const TELEPORT = 120;
const WORTH_SKIPPING = 40;

export class Renderer {
  /** The view as it was last drawn. @type {Stage | null} */
  view = null;
  /** Whether the layer being drawn has y up, so that images and text must be turned over. */
  flipped = false;
  /** Whether the last box left the context with this one's colour, which is slow to set. */
  inked = false;
  #ink = NaN;
  #alpha = 1;
  /** From canvas units to device pixels. */
  device = { scaleX: 1, scaleY: 1, x: 0, y: 0 };
  /** The frame that this drawing blends toward. @type {{ frame: Frame, share: number } | null} */
  ahead = null;

  /** Nodes that cannot reach this box on the canvas are not painted. */
  window = [0, 0, 0, 0];
  /** From `reach.js`, which loads for a large scene. @type {((node: Node, window: number[]) => boolean) | null} */
  misses = null;
  /** Chooses the nodes to place. @type {((nodes: Node[], outer: number[]) => Node[]) | null} */
  sift = null;
  /** The nodes of the last drawing that have elements, in order. @type {Node[]} */
  described = [];

  #ctx;
  #count = 0;
  /** @type {unknown} */
  #reach;

  /**
   * @param {HTMLCanvasElement} canvas Its size on the page stands for the player's screen.
   * @param {World} world
   * @param {Assets} assets
   */
  constructor(canvas, world, assets) {
    this.canvas = canvas;
    this.assets = assets;
    this.world = world;
    this.#ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /**
   * Whether the last drawing showed this node.
   * @param {Node} node
   */
  shows(node) {
    return node.draw === this.#count;
  }

  /** @param {{ clientX: number, clientY: number }} event */
  toCanvas({ clientX, clientY }) {
    if (!this.view) return { x: clientX, y: clientY };
    const { left, top } = this.canvas.getBoundingClientRect();
    const [x, y, width, height] = this.view.rect;
    return {
      x: Math.round(((clientX - left - x) / width) * this.view.canvas[0] * 1000) / 1000,
      y: Math.round(((clientY - top - y) / height) * this.view.canvas[1] * 1000) / 1000,
    };
  }

  /** @type {(from: { x: number, y: number }, to: { x: number, y: number }) => number} */
  pixelsBetween(from, to) {
    const { canvas, rect } = /** @type {Stage} */ (this.view);
    return Math.hypot(
      ((to.x - from.x) * rect[2]) / canvas[0],
      ((to.y - from.y) * rect[3]) / canvas[1],
    );
  }

  /** @param {{ frame: Frame, share: number } | null} [ahead] The next frame, to blend toward. */
  draw(ahead) {
    const view = this.world.stage;
    if (!view) return;
    this.view = view;
    this.#count++;
    this.window = [0, 0, ...view.canvas];
    this.sift = null;
    this.described = [];
    this.ahead = ahead ?? null;
    if (ahead?.share) this.#blend(ahead.frame, ahead.share);

    const ctx = this.#ctx;
    this.#fit(view);
    ctx.clearRect(0, 0, this.canvas.width, this.canvas.height);
    ctx.save();
    this.#useCanvasUnits();
    ctx.beginPath();
    ctx.rect(0, 0, ...view.canvas);
    ctx.clip();
    ctx.fillStyle = BACKGROUND;
    ctx.fill();
    for (const layer of view.layers) this.#drawLayer(layer, view);
    ctx.restore();
  }

  /** @param {Stage} view */
  #fit({ canvas: [width, height], rect }) {
    const { canvas } = this;
    const across = Math.round(canvas.clientWidth * devicePixelRatio);
    const down = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== across) canvas.width = across;
    if (canvas.height !== down) canvas.height = down;
    const [ratioX, ratioY] = [across / canvas.clientWidth, down / canvas.clientHeight];
    this.device = {
      scaleX: (ratioX * rect[2]) / width,
      scaleY: (ratioY * rect[3]) / height,
      x: ratioX * rect[0],
      y: ratioY * rect[1],
    };
  }

  #useCanvasUnits() {
    const { scaleX, scaleY, x, y } = this.device;
    this.#ctx.setTransform(scaleX, 0, 0, scaleY, x, y);
    this.#ctx.globalAlpha = 1;
  }

  /**
   * @param {Frame} frame
   * @param {number} share
   */
  #blend(frame, share) {
    for (const patch of frame.patches) {
      this.world.scenes.get(patch.scene)?.eachPose(patch, (node, x, y, rotation) => {
        if (Math.hypot(x - node.x, y - node.y) > TELEPORT) return;
        const turn = ((((rotation - node.rotation) % 360) + 540) % 360) - 180;
        node.blend = {
          x: node.x + (x - node.x) * share,
          y: node.y + (y - node.y) * share,
          rotation: node.rotation + turn * share,
          draw: this.#count,
        };
      });
    }
  }

  /**
   * @param {Layer} layer
   * @param {Stage} view
   */
  #drawLayer(layer, view) {
    const ctx = this.#ctx;
    const scene = this.world.scenes.get(layer.scene);
    this.#useCanvasUnits();
    if (layer.background) {
      ctx.fillStyle = css(layer.background);
      ctx.fillRect(0, 0, ...view.canvas);
    }
    if (!scene) return;
    if (scene.nodes.size > WORTH_SKIPPING) {
      // It only saves time, so nothing waits for it and its failure is no fault.
      this.#reach ??= import("./reach.js").then(
        ({ misses }) => Object.assign(this, { misses }),
        () => {},
      );
    }
    let camera = scene.nodes.get(layer.camera);
    if (camera && camera.kind !== "camera") {
      kindOf(camera).paintLayer?.(ctx, scene, camera, this);
      // The scene's flat objects lie on top, as if there were no camera.
      camera = undefined;
    }
    this.flipped = camera?.type === ORTHO;
    const { a, b, c, d, e, f } = camera ? this.#projection(camera, view) : new DOMMatrix();
    scene.projection = [a, b, c, d, e, f];
    this.#ink = NaN;
    this.#drawNodes(scene.roots, scene.projection, 1);
  }

  /**
   * @param {Node} camera
   * @param {Stage} view
   */
  #projection(camera, { canvas: [width, height] }) {
    const [spanX, spanY] = camera.span?.every(Boolean) ? camera.span : [width, height];
    const up = this.flipped ? -1 : 1;
    const { zoom } = camera.guess ?? camera;
    const matrix = new DOMMatrix()
      .translateSelf(width / 2, height / 2)
      .scaleSelf((zoom * width) / spanX, (up * zoom * height) / spanY)
      .translateSelf(-spanX / 2, -spanY / 2);
    /** @type {Node | undefined} */
    let node = camera;
    for (; node?.scale; node = node.scene.nodes.get(node.parent)) {
      const pose = node.blend?.draw === this.#count ? node.blend : node;
      const { x, y } = node.local ?? pose;
      matrix
        .scaleSelf(1 / node.scale[0], 1 / node.scale[1])
        .rotateSelf(-pose.rotation)
        .translateSelf(-x, -y);
    }
    return matrix;
  }

  /**
   * The hot loop: it composes transforms by hand, and makes no objects.
   * @param {Node[]} nodes
   * @param {number[]} outer
   * @param {number} outerAlpha
   */
  #drawNodes(nodes, outer, outerAlpha) {
    const ctx = this.#ctx;
    const { scaleX, scaleY, x: deviceX, y: deviceY } = this.device;
    const [a, b, c, d, e, f] = outer;
    for (const node of this.sift?.(nodes, outer) ?? nodes) {
      if (!node.visible) continue;
      const pose = node.blend?.draw === this.#count ? node.blend : node;
      const { x, y } = node.local ?? pose;
      const cos = Math.cos(pose.rotation * RADIANS);
      const sin = Math.sin(pose.rotation * RADIANS);
      const { scale, matrix: m } = node;
      m[0] = (a * cos + c * sin) * scale[0];
      m[1] = (b * cos + d * sin) * scale[0];
      m[2] = (c * cos - a * sin) * scale[1];
      m[3] = (d * cos - b * sin) * scale[1];
      m[4] = a * x + c * y + e;
      m[5] = b * x + d * y + f;
      node.draw = this.#count;

      const alpha = outerAlpha * node.alpha;
      const kind = KINDS.get(node.kind);
      let clipped = false;
      if (kind?.attributes) this.described.push(node);
      if (kind?.paint && (kind.clip || !this.misses?.(node, this.window))) {
        ctx.setTransform(
          m[0] * scaleX,
          m[1] * scaleY,
          m[2] * scaleX,
          m[3] * scaleY,
          m[4] * scaleX + deviceX,
          m[5] * scaleY + deviceY,
        );
        const ink = kind.ink ? kind.ink(node) : NaN;
        this.inked = ink === this.#ink && alpha === this.#alpha;
        this.#ink = ink;
        this.#alpha = alpha;
        if (!this.inked) ctx.globalAlpha = alpha;
        clipped = kind.paint(ctx, node, this) === true;
      }
      if (kind?.paintChildren) this.#delegate(node, alpha);
      else if (node.children.length > 0) this.#drawNodes(node.children, m, alpha);
      if (clipped) {
        ctx.restore();
        this.#ink = NaN;
      }
    }
  }

  /**
   * @param {Node} node
   * @param {number} alpha
   */
  #delegate(node, alpha) {
    /** @param {number[]} matrix */
    const draw = (matrix) => this.#drawNodes(node.children, matrix, alpha);
    kindOf(node).paintChildren?.(this.#ctx, node, this, draw);
  }
}
