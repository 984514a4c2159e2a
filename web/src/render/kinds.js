// The kinds of node that the page knows. `kinds/KIND.js` describes one, as its default export.

/** @import { Client } from "../client.js" */
/** @import { Gesture } from "../behaviours/press.js" */
/** @import { Renderer } from "./renderer.js" */
/** @import { Node, Scene } from "./world.js" */

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {[x: number, y: number, width: number, height: number]} Box
 * @typedef {CanvasRenderingContext2D} Context
 */

/**
 * Every part is optional. A node has the fields that its kind declares on the server.
 * @typedef {object} Kind
 * @property {(ctx: Context, node: Node, renderer: Renderer) => unknown} [paint] Draws a node in
 *   its own coordinates, with the transform and alpha set. To clip the node's children, call
 *   `ctx.save()`, clip, and return true. The renderer then restores after them.
 * @property {(ctx: Context, node: Node, renderer: Renderer, draw: (matrix: number[]) => void) => void} [paintChildren]
 *   Places the children itself, by calling `draw`.
 * @property {(node: Node) => number} [ink] The one colour that `paint` fills with, or NaN. While
 *   `renderer.inked` is true, the context still has it from the node before.
 * @property {(ctx: Context, scene: Scene, camera: Node, renderer: Renderer) => void} [paintLayer]
 *   For a camera that draws its whole scene itself, in canvas coordinates.
 * @property {(node: Node) => number[]} [bounds] Its box. By default, from `size` and `pivot`.
 * @property {(node: Node, point: Point) => boolean} [covers] Whether it is hit at a point of its
 *   own coordinates. By default, anywhere in its box.
 * @property {(node: Node) => Box} [clip] The part of its face that shows its children.
 * @property {(client: Client, node: Node, start: Point, taken: boolean) => Gesture | null | undefined} [gesture]
 *   What a press shows at once. Undefined leaves it to a drag, and null shows nothing.
 * @property {(client: Client, node: Node, start: Point) => boolean} [steers] Whether a press there
 *   keeps its pointer from a scroll view.
 * @property {(node: Node) => object} [attributes] Gives the node an unseen element with these, for
 *   screen readers, keyboards and tests. Null leaves an attribute out.
 * @property {(client: Client, node: Node, element: HTMLElement) => void} [style] Finishes that
 *   element. By default it holds the node's label or title.
 * @property {(node: Node) => number} [zoom] How much larger that element is laid out.
 * @property {boolean} [control] Whether a player operates it.
 * @property {boolean} [clickable] Whether a screen reader's click activates it.
 * @property {boolean} [editable] Whether its element is an input, which a player types in.
 */

/** @type {Map<string, Kind>} */
export const KINDS = new Map([
  ["object", {}],
  ["camera", {}],
  ["container", {}],
  ["ink", {}],
]);

/** @type {Kind} */
const UNKNOWN = {};

/** @param {Node | undefined} node */
export const kindOf = (node) => KINDS.get(node?.kind ?? "") ?? UNKNOWN;

/** @param {Record<string, Kind>} kinds */
export function register(kinds) {
  for (const [name, kind] of Object.entries(kinds)) KINDS.set(name, kind);
}

/**
 * Imports a kind, unless it is known.
 * @param {string} name
 */
export async function loadKind(name) {
  if (!KINDS.has(name)) KINDS.set(name, (await import(`../kinds/${name}.js`)).default);
}

/**
 * The feature that a kind needs. Some kinds name themselves, only for pages of wire version 1.
 * @param {{ feature?: string }} defaults
 */
export const featureOf = ({ feature }) => (feature === "batch" || feature === "qr" ? "" : feature);
