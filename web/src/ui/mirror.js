// Keeps an unseen element over each widget and text, for screen readers, keyboards and tests.
//
// Its work grows with the nodes that it mirrors, and not with the sprites around them.

import { kindOf } from "../render/kinds.js";
import { bounds, faceMatrix } from "./picking.js";

/** @import { Client } from "../client.js" */
/** @import { Node } from "../render/world.js" */

/**
 * @typedef {object} Twin
 * @property {HTMLElement} element
 * @property {boolean} stale Whether the node's fields have changed since they were written.
 * @property {number[]} matrix The node's, when the element was last placed.
 */

/** The pause that each element written earns before the next pass, so a crowd costs few frames. */
const REST_MS = 1;
const LONGEST_REST_MS = 500;
/** The fields that an element takes nothing from. */
const UNSEEN = /^(alpha|held|knob|base|finger|keyed|offset|velocity|limits|z|order)$/;

export class Mirror {
  root = document.createElement("div");
  /** Called after each pass. */
  synced = () => {};

  #client;
  /** @type {Map<Node, Twin>} */
  #twins = new Map();
  /** @type {WeakMap<EventTarget, Node>} */
  #nodes = new WeakMap();
  /** Those that the last pass showed. @type {Node[]} */
  #shown = [];
  #reorder = false;
  #restUntil = 0;
  #timer = 0;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
    this.root.style.cssText = "position:absolute;overflow:clip;pointer-events:none";
    client.stage.append(this.root);
    const { world } = client;
    const addAll = () => {
      for (const node of world.nodes()) this.#add(node);
    };
    addAll();
    client.on("kind", addAll);
    world.on("created", (node) => this.#add(node));
    world.on("changed", (node, fields) => this.#changed(node, fields));
    world.on("gone", (node) => {
      this.#twins.get(node)?.element.remove();
      this.#twins.delete(node);
    });
    client.on("frame", (frame) => frame.stage && this.#invalidate());
    client.on("drawn", () => this.#sync());
  }

  /** @param {EventTarget | null} element */
  nodeOf(element) {
    return element ? this.#nodes.get(element) : undefined;
  }

  /** @param {(node: Node) => boolean} wanted */
  find(wanted) {
    for (const [node, twin] of this.#twins) if (wanted(node)) return twin.element;
  }

  /** @param {Node} node */
  #add(node) {
    if (!kindOf(node).attributes || this.#twins.has(node)) return;
    const element = document.createElement(kindOf(node).editable ? "input" : "div");
    this.#twins.set(node, { element, stale: true, matrix: [] });
    this.#nodes.set(element, node);
  }

  /**
   * @param {Node} node
   * @param {Record<string, unknown>} fields
   */
  #changed(node, fields) {
    const twin = this.#twins.get(node);
    const moved = "z" in fields || "order" in fields || "parent" in fields;
    if (moved && (twin || node.children.length > 0)) this.#reorder = true;
    if (twin && Object.keys(fields).some((field) => !UNSEEN.test(field))) twin.stale = true;
    if (kindOf(node).clip && twin?.stale) this.#invalidate();
  }

  #invalidate() {
    this.#reorder = true;
    for (const twin of this.#twins.values()) twin.stale = true;
  }

  #sync() {
    const { renderer, connection } = this.#client;
    if (!renderer.view) return;
    const rest = this.#restUntil - performance.now();
    clearTimeout(this.#timer);
    if (rest > 0 && !connection.stepped) {
      this.#timer = setTimeout(() => this.#client.redraw(), rest);
      return;
    }
    let written = 0;
    const hidden = this.#shown.filter((node) => !renderer.shows(node));
    this.#shown = renderer.described;
    for (const node of [...hidden, ...this.#shown]) {
      const twin = this.#twins.get(node);
      if (!twin) continue;
      if (!renderer.shows(node)) {
        twin.element.remove();
        node.focused = node.hovered = false; // Not every browser tells a removed element.
        twin.stale = true;
      } else if (twin.stale || node.matrix.some((n, i) => n !== twin.matrix[i])) {
        if (twin.stale) describe(this.#client, node, twin.element);
        this.#place(node, twin.element);
        this.#reorder ||= !twin.element.isConnected;
        Object.assign(twin, { stale: false, matrix: [...node.matrix] });
        written++;
      }
    }
    if (this.#reorder) this.#arrange();
    this.#restUntil = performance.now() + Math.min(LONGEST_REST_MS, written * REST_MS);
    this.synced();
  }

  /**
   * @param {Node} node
   * @param {HTMLElement} element
   */
  #place(node, { style }) {
    const { canvas, rect } = /** @type {NonNullable<Client["renderer"]["view"]>} */ (
      this.#client.renderer.view
    );
    const face = faceMatrix(this.#client, node);
    const screen = new DOMMatrix().scaleSelf(rect[2] / canvas[0], rect[3] / canvas[1]);
    const { a, b, c, d, e, f } = screen.multiplySelf(face);
    // A field is laid out larger and scaled back, since iOS zooms in on one with small text.
    const zoom = Number(style.getPropertyValue("--zoom")) || 1;
    style.transform = `matrix(${[a / zoom, b / zoom, c / zoom, d / zoom, e, f]})`;

    let panel = node.scene.nodes.get(node.parent);
    while (panel && !kindOf(panel).clip) panel = node.scene.nodes.get(panel.parent);
    style.clipPath = "";
    const area = panel && kindOf(panel).clip?.(panel);
    if (!panel || !area) return;
    const [x, y, width, height] = area;
    const inward = face.invertSelf().multiplySelf(faceMatrix(this.#client, panel));
    const corners = [0, 1, 3, 2].map((n) => {
      const corner = inward.transformPoint({ x: x + width * (n & 1), y: y + height * (n >> 1) });
      return `${corner.x * zoom}px ${corner.y * zoom}px`;
    });
    style.clipPath = `polygon(${corners})`;
  }

  /** Puts the elements in drawing order, which is also the order of reading and of the Tab key. */
  #arrange() {
    this.#reorder = false;
    const { renderer } = this.#client;
    const [left, top, width, height] = (renderer.view?.rect ?? []).map((n) => `${n}px`);
    Object.assign(this.root.style, { left, top, width, height });
    let next = this.root.firstElementChild;
    for (const node of this.#shown) {
      const element = this.#twins.get(node)?.element;
      // Moving an element takes its focus, so the others move round the one that has it.
      if (element === next || element === document.activeElement) next = element.nextElementSibling;
      else if (element) this.root.insertBefore(element, next);
    }
  }
}

/**
 * Writes a node's fields to its element, all but its place and a field's value.
 * @param {Client} client
 * @param {Node} node
 * @param {HTMLElement} element
 */
function describe(client, node, element) {
  const kind = kindOf(node);
  const attributes = {
    "aria-label": node.accessible_label || null,
    "aria-disabled": node.disabled || null,
    ...kind.attributes?.(node),
  };
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
  }

  const { style } = element;
  const field = kind.editable;
  const zoom = kind.zoom?.(node) ?? 1;
  const listening = client.world.stage?.layers.find(({ scene }) => scene === node.scene.id)?.ui;
  const [, , width, height] = bounds(node);
  style.cssText = `position:absolute;left:0;top:0;transform-origin:0 0;box-sizing:border-box;
    width:${width * zoom}px;height:${height * zoom}px;outline:0;--zoom:${zoom}`;
  style.opacity = field && node.focused ? "1" : "0";
  style.pointerEvents = node.solid && listening && !(field && node.disabled) ? "auto" : "none";
  if (kind.control && !field && !node.disabled) style.cursor = "pointer";
  if (kind.style) return kind.style(client, node, element);
  element.textContent = node.label ?? node.title ?? "";
  style.overflow = "clip";
}
