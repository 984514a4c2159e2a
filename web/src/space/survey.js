// Walks a scene's nodes, and lists what there is to draw.

import { add, compose, dot, looking, normalize, RADIANS, rotate } from "./math.js";
import { MAX_LIGHTS } from "./shaders.js";

/** @import { Renderer } from "../render/renderer.js" */
/** @import { Node, Scene } from "../render/world.js" */
/** @import { Placement, Vector } from "./math.js" */
/** @import { Form } from "./meshes.js" */

/**
 * @typedef {object} Item
 * @property {Form} form
 * @property {Placement} placement In the scene.
 * @property {Vector} color sRGB and alpha.
 * @property {number} shine Below 0 for no lighting.
 * @property {boolean} casts
 *
 * Its vectors are laid out as the shader's uniforms of the same names.
 * @typedef {{ place: Vector, toward: Vector, glow: Vector, shadows: boolean }} Light
 *
 * @typedef {object} Survey
 * @property {Placement} eye
 * @property {Item[]} solids
 * @property {Item[]} glass Those that can be seen through, farthest first.
 * @property {Item[]} outlines
 * @property {Light[]} lights
 * @property {Vector} ambient
 */

const [DIRECTIONAL, SPOT, AMBIENT] = [0, 2, 3];
const UNSCALED = [1, 1, 1];
const DIM = [0.3, 0.3, 0.3];
/** @type {Light} */
const SUN = {
  place: [0, 0, 0, 0],
  toward: [...normalize([-0.35, -0.8, -0.5]), 0],
  glow: [0.8, 0.8, 0.8, 0],
  shadows: false,
};
/** A longer step between two frames, in metres, is a jump, and is not blended. */
const TELEPORT = 3;

/** @param {number} color 0xRRGGBBAA */
const channels = (color) => [24, 16, 8, 0].map((shift) => ((color >>> shift) & 255) / 255);

/** @param {ArrayBuffer} at */
const unpack = (at) => ({
  position: [...new Float32Array(at, 0, 3)],
  rotation: normalize([...new Int16Array(at, 12, 4)]),
});

/**
 * A 2D node's place. Its `tilt` and `depth` hold only while it has the flat values that they name.
 * @type {(node: Node) => Placement}
 */
function flat({ x, y, z = 0, rotation, scale = [1, 1], tilt, depth }) {
  const half = (rotation * RADIANS) / 2;
  const tilted = tilt && Math.abs(Math.sin(half - (tilt[0] * RADIANS) / 2)) < 1e-4;
  return {
    position: [x, y, z],
    rotation: tilted ? tilt[1] : [Math.cos(half), 0, 0, Math.sin(half)],
    scale: `${depth?.[0]}` === `${scale}` ? depth[1] : [...scale, 1],
  };
}

/**
 * A node's place in its parent, on its way to the pose that the next frame holds.
 * @type {(node: Node, next: ArrayBuffer | undefined, share: number) => Placement}
 */
function local(node, next, share) {
  if (!node.at) return flat(node);
  let { position, rotation } = unpack(node.at);
  if (next) {
    const to = unpack(next);
    const step = add(to.position, position, -1);
    if (Math.hypot(...step) < TELEPORT) {
      position = add(position, step, share);
      const side = dot(rotation, to.rotation) < 0 ? -1 : 1;
      rotation = normalize(add(rotation, add(rotation, to.rotation, -side), -share));
    }
  }
  return { position, rotation, scale: node.scale };
}

/** @type {(node: Node, placement: Placement, glow: Vector) => Light} */
function light(node, { position, rotation }, glow) {
  const cosine = (/** @type {number} */ degrees) => Math.cos((degrees * RADIANS) / 2);
  const dark = node.type === SPOT ? cosine(node.outer_cone_angle) : -3;
  const full = node.type === SPOT ? Math.max(dark + 1e-4, cosine(node.inner_cone_angle)) : -2;
  return {
    place: [...position, node.type === DIRECTIONAL ? 0 : node.range],
    toward: [...rotate(rotation, node.direction), dark],
    glow: [...glow, full],
    shadows: node.shadows && node.type === DIRECTIONAL,
  };
}

/** @type {(scene: Scene, camera: Node, ahead: Renderer["ahead"]) => Survey} */
export function survey(scene, camera, ahead) {
  const next = ahead?.frame.patches.find((patch) => patch.scene === scene.id)?.nodes;
  /** @type {Map<Node, { placement: Placement, alpha: number }>} */
  const known = new Map();

  /** @type {(node: Node) => { placement: Placement, alpha: number }} */
  const resolve = (node) => {
    let found = known.get(node);
    if (found) return found;
    const placement = local(node, next?.[node.id]?.at, ahead?.share ?? 0);
    found = { placement, alpha: node.visible ? node.alpha : 0 };
    const parent = scene.nodes.get(node.parent);
    if (parent) {
      const outer = resolve(parent);
      found = { placement: compose(outer.placement, placement), alpha: outer.alpha * found.alpha };
    }
    known.set(node, found);
    return found;
  };

  const { position, rotation } = resolve(camera).placement;
  const facing = camera.target ? looking(add(camera.target, position, -1)) : rotation;
  const eye = { position, rotation: facing, scale: UNSCALED };
  /** @type {Survey} */
  const found = { eye, solids: [], glass: [], outlines: [], lights: [], ambient: DIM };
  let lit = false;

  for (const node of scene.nodes.values()) {
    if (!node.at || node.color === undefined) continue;
    const { placement, alpha } = resolve(node);
    const color = channels(node.color);
    color[3] *= alpha;
    if (node.kind === "light") {
      lit = true;
      const glow = color.slice(0, 3).map((n) => n ** 2.2 * node.intensity * color[3]);
      if (node.type === AMBIENT)
        found.ambient = found.ambient === DIM ? glow : add(found.ambient, glow);
      else if (glow.some(Boolean)) found.lights.push(light(node, placement, glow));
    } else if (node.kind === "outline3d") {
      for (const [form, position, rotation] of node.shapes) {
        const shape = compose(placement, { position, rotation, scale: UNSCALED });
        found.outlines.push({ form, placement: shape, color, shine: -1, casts: false });
      }
    } else if (color[3] > 0) {
      const shine = node.receive_lights ? node.shine : -1;
      const item = { form: node.form, placement, color, shine, casts: node.cast_shadows };
      (color[3] < 1 ? found.glass : found.solids).push(item);
    }
  }

  const distance = (/** @type {Item} */ item) =>
    Math.hypot(...add(item.placement.position, position, -1));
  found.glass.sort((a, b) => distance(b) - distance(a));
  found.lights = lit ? found.lights.slice(0, MAX_LIGHTS) : [SUN];
  return found;
}
