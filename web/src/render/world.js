// The client's copy of the scenes, kept up to date by patches.
//
// Events: "created" (node), "changed" (node, fields), "gone" (node), "kind" (name, defaults),
// "patched" (scene, patch).

import { Emitter } from "../emitter.js";
import { POSITION_STEPS, ROTATION_STEPS } from "../protocol.js";

/** @import { Frame, Patch, Stage } from "../protocol.js" */

/**
 * A node has the fields that its class declares on the server, and these.
 * @typedef {object} NodeBase
 * @property {number} id
 * @property {string} kind
 * @property {Scene} scene
 * @property {number} parent An id, or 0.
 * @property {Node[]} children In drawing order, once `scene.roots` has been read.
 * @property {number} x
 * @property {number} y
 * @property {number} rotation In degrees.
 * @property {{ x: number, y: number } | null} local Drawn in place of x and y, as a prediction.
 * @property {{ x: number, y: number, rotation: number, draw: number } | null} blend
 * @property {number[]} matrix From the node to the canvas, as it was last drawn.
 * @property {number} draw The number of the last drawing that showed it.
 *
 * @typedef {NodeBase & Record<string, any>} Node
 */

export class Scene {
  /** @type {Map<number, Node>} */
  nodes = new Map();
  /** @type {Record<string, object>} */
  kinds = {};
  /** The ids of the last packed poses. @type {Uint16Array | Uint32Array} */
  packedIds = new Uint16Array();
  /** From the scene to the canvas, as it was last drawn. */
  projection = [1, 0, 0, 1, 0, 0];
  /** @type {Node[] | null} */
  #roots = null;

  /** @param {number} id */
  constructor(id) {
    this.id = id;
  }

  /** The nodes with no parent, in drawing order. */
  get roots() {
    if (this.#roots) return this.#roots;
    const sorted = [...this.nodes.values()].sort(
      (a, b) => (a.z ?? 0) - (b.z ?? 0) || (a.order || a.id) - (b.order || b.id),
    );
    /** @type {Node[]} */
    const roots = [];
    for (const node of sorted) node.children.length = 0;
    for (const node of sorted) (this.nodes.get(node.parent)?.children ?? roots).push(node);
    this.#roots = roots;
    return roots;
  }

  reorder() {
    this.#roots = null;
  }

  /**
   * Visits each pose in this scene's next patch.
   * @param {Patch} patch
   * @param {(node: Node, x: number, y: number, rotation: number) => void} visit
   * @returns {Uint16Array | Uint32Array} The ids that the patch after it may lean on.
   */
  eachPose(patch, visit) {
    const packed = new Int16Array(patch.packed);
    const count = packed.length / 3;
    const Ids = patch.ids.byteLength === 2 * count ? Uint16Array : Uint32Array;
    const ids = patch.ids.byteLength > 0 ? new Ids(patch.ids) : this.packedIds;
    for (let i = 0; i < count; i++) {
      const node = this.nodes.get(ids[i]);
      const turn = (packed[2 * count + i] * 360) / ROTATION_STEPS;
      if (node) visit(node, packed[i] / POSITION_STEPS, packed[count + i] / POSITION_STEPS, turn);
    }
    const [words, floats] = [new Uint32Array(patch.exact), new Float32Array(patch.exact)];
    for (let i = 0; i < words.length; i += 4) {
      const node = this.nodes.get(words[i]);
      if (node) visit(node, floats[i + 1], floats[i + 2], floats[i + 3]);
    }
    return ids;
  }
}

/**
 * Every node's record in a patch, by id.
 * @param {Patch} patch
 */
function recordsIn({ nodes, alike }) {
  for (const [record, rows] of alike ?? []) {
    const [words, floats] = [new Uint32Array(rows), new Float32Array(rows)];
    for (let i = 0; i < words.length; i += 4) {
      nodes[words[i]] = { ...record, pose: floats.subarray(i + 1, i + 4) };
    }
  }
  return nodes;
}

/** @type {(node: Node, x: number, y: number, rotation: number) => void} */
function place(node, x, y, rotation) {
  node.x = x;
  node.y = y;
  node.rotation = rotation;
}

export class World extends Emitter {
  /** @type {Map<number, Scene>} */
  scenes = new Map();
  /** The view, and the layers from the bottom up. @type {Stage | null} */
  stage = null;

  /** Every node of every scene. */
  *nodes() {
    for (const scene of this.scenes.values()) yield* scene.nodes.values();
  }

  /** @param {Frame} frame */
  apply(frame) {
    if (frame.stage) {
      this.stage = frame.stage;
      const shown = new Set(frame.stage.layers.map((layer) => layer.scene));
      for (const scene of this.scenes.values()) if (!shown.has(scene.id)) this.#forget(scene);
    }
    for (const patch of frame.patches) this.#patch(patch);
  }

  clear() {
    for (const scene of this.scenes.values()) this.#forget(scene);
  }

  /** @param {Patch} patch */
  #patch(patch) {
    const scene = this.scenes.get(patch.scene) ?? new Scene(patch.scene);
    this.scenes.set(scene.id, scene);
    Object.assign(scene.kinds, patch.kinds);
    for (const [name, defaults] of Object.entries(patch.kinds)) this.emit("kind", name, defaults);
    const records = recordsIn(patch);
    const gone = patch.reset ? [...scene.nodes.keys()].filter((id) => !records[id]) : patch.gone;
    for (const id of gone) this.#remove(scene, id);

    // Listeners hear of a node only when its parent and siblings are in place too.
    const news = Object.entries(records).map(([id, record]) => this.#write(scene, +id, record));
    scene.packedIds = scene.eachPose(patch, place);
    for (const tell of news) tell();
    this.emit("patched", scene, patch);
  }

  /**
   * A whole record for a known node updates it in place, so that features keep their state.
   * @param {Scene} scene
   * @param {number} id
   * @param {Record<string, any>} record
   */
  #write(scene, id, { pose, more, ...record }) {
    const fields = record.kind ? { parent: 0, ...scene.kinds[record.kind], ...record } : record;
    const known = scene.nodes.get(id);
    const node = Object.assign(known ?? blankNode(scene, id), fields);
    scene.nodes.set(id, node);
    node.box = undefined;
    if (more) {
      // An empty list may be the kind's default, which its nodes share.
      if (more[0] !== node.points.length || !more[0]) node.points = node.points.slice(0, more[0]);
      for (const point of more[1]) node.points.push(point);
    }
    if (pose) place(node, pose[0], pose[1], pose[2]);
    if ("parent" in fields || "z" in fields || "order" in fields) scene.reorder();
    return () => (known ? this.emit("changed", node, fields) : this.emit("created", node));
  }

  /**
   * @param {Scene} scene
   * @param {number} id
   */
  #remove(scene, id) {
    const node = scene.nodes.get(id);
    if (!node) return;
    scene.nodes.delete(id);
    scene.reorder();
    this.emit("gone", node);
  }

  /** @param {Scene} scene */
  #forget(scene) {
    for (const id of scene.nodes.keys()) this.#remove(scene, id);
    this.scenes.delete(scene.id);
  }
}

/**
 * @param {Scene} scene
 * @param {number} id
 * @returns {Node}
 */
function blankNode(scene, id) {
  return {
    id,
    scene,
    kind: "",
    parent: 0,
    children: [],
    x: 0,
    y: 0,
    rotation: 0,
    local: null,
    blend: null,
    matrix: [1, 0, 0, 1, 0, 0],
    draw: 0,
    box: undefined,
  };
}
