// Runs and draws particles, and draws points and the instances of sprites.

import { KINDS, register } from "../render/kinds.js";
import { Brush, blankCopy } from "./brush.js";
import { RoomClock } from "./clock.js";
import { Swarm } from "./swarm.js";
import { Tints } from "./tints.js";

/** @import { Client } from "../client.js" */
/** @import { Kind } from "../render/kinds.js" */
/** @import { Node } from "../render/world.js" */
/** @import { Box } from "./tints.js" */

const RADIANS = Math.PI / 180;
const ROW = 11;

/** @type {(outer: number[], inner: number[], into?: number[]) => number[]} */
function compose(outer, inner, into = []) {
  for (let i = 0; i < 6; i += 2) {
    into[i] = outer[0] * inner[i] + outer[2] * inner[i + 1] + (i === 4 ? outer[4] : 0);
    into[i + 1] = outer[1] * inner[i] + outer[3] * inner[i + 1] + (i === 4 ? outer[5] : 0);
  }
  return into;
}

/**
 * From a node to its scene, as it is shown.
 * @param {Node | undefined} node
 * @returns {number[]}
 */
function toScene(node) {
  if (node?.scale?.length !== 2) return [1, 0, 0, 1, 0, 0];
  const pose = node.blend?.draw === node.draw ? node.blend : node;
  const { x, y } = node.local ?? pose;
  const [cos, sin] = [Math.cos(pose.rotation * RADIANS), Math.sin(pose.rotation * RADIANS)];
  const [across, down] = node.scale;
  const own = [cos * across, sin * across, -sin * down, cos * down, x, y];
  return compose(toScene(node.scene.nodes.get(node.parent)), own);
}

/** @type {(node: Node, roomMs: number) => number} */
const timeOf = ({ clock: [time, since, pace] }, roomMs) =>
  time + Math.max(0, roomMs / 1000 - since) * pace;

/** The node whose texture its copies have. @param {Node} node */
const lookOf = (node) => ("texture" in node ? node : node.scene.nodes.get(node.parent));

/** @type {(node: Node) => boolean} */
const isInstanced = ({ children }) =>
  children.length > 0 && children.some(({ kind }) => kind === "instances");

/** @param {Client} client */
export function install(client) {
  const { world, renderer } = client;
  const [clock, tints, copy] = [new RoomClock(client), new Tints(), blankCopy()];
  /** @type {Map<Node, Swarm>} */
  const swarms = new Map();
  renderer.assets.on("restored", () => tints.forget());

  /** @param {Node} node */
  function listen(node) {
    if (node.kind !== "emitter" && node.kind !== "particles") return;
    if (swarms.get(node)?.cleared !== node.cleared) swarms.set(node, new Swarm(node.cleared));
    swarms.get(node)?.collect(node);
  }

  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {Node} node
   * @param {(brush: Brush, own: number[], scene: number[]) => void} stamp Gets the maps from the
   *   node and from its scene to the device's pixels.
   */
  function withBrush(ctx, node, stamp) {
    const look = lookOf(node);
    if (!look) return;
    const { scaleX, scaleY, x, y } = renderer.device;
    const device = [scaleX, 0, 0, scaleY, x, y];
    ctx.save();
    const brush = new Brush(ctx, look, renderer, tints);
    stamp(brush, compose(device, node.matrix), compose(device, node.scene.projection));
    ctx.restore();
  }

  /** @type {Kind} */
  const particles = {
    paint(ctx, node) {
      const swarm = swarms.get(node);
      if (!swarm) return;
      swarm.advance(timeOf(node, clock.now), toScene(node));
      const matrix = [1, 0, 0, 1, 0, 0];
      withBrush(ctx, node, (brush, own, scene) => {
        for (const particle of swarm.particles) {
          particle.describe(swarm.time, copy);
          brush.stamp(compose(particle.plan.local ? own : scene, particle.matrix, matrix), copy);
        }
      });
    },
    covers: () => false,
  };

  /** @type {Kind} */
  const copies = {
    paint(ctx, node) {
      const [rows, words] = [new Float32Array(node.rows), new Uint32Array(node.rows)];
      withBrush(ctx, node, (brush, own) => {
        for (let i = 0; i < rows.length; i += ROW) {
          const row = rows.subarray(i, i + ROW);
          [copy.x, copy.y, copy.rotation, copy.size, copy.scaleX, copy.scaleY] = row;
          const whole = row[6] === 0 && row[7] === 0 && row[8] === 1 && row[9] === 1;
          copy.frame = whole ? null : /** @type {Box} */ ([row[6], row[7], row[8], row[9]]);
          for (let n = 0; n < 4; n++)
            copy.color[n] = ((words[i + 10] >>> (24 - 8 * n)) & 255) / 255;
          brush.stamp(own, copy);
        }
      });
    },
    covers: () => false,
  };

  const plain = /** @type {Kind} */ (KINDS.get("sprite"));
  /** A sprite that has instances is drawn only through them. @type {Kind} */
  const sprite = {
    ...plain,
    paint: (ctx, node, by) => !isInstanced(node) && plain.paint?.(ctx, node, by),
    ink: (node) => (isInstanced(node) ? NaN : (plain.ink?.(node) ?? NaN)),
  };
  register({ emitter: particles, particles, points: copies, instances: copies, sprite });

  for (const node of world.nodes()) listen(node);
  world.on("created", listen);
  world.on("changed", listen);
  world.on("gone", (node) => swarms.delete(node));
  client.on("frame", (frame) => {
    clock.hear(frame.time);
    // A trail passes through every place that its source has been, drawn there or not.
    for (const [node, swarm] of swarms) swarm.advance(timeOf(node, frame.time), toScene(node));
  });
  client.on("drawn", () => {
    tints.rest();
    if (client.connection.stepped || !client.live) return;
    for (const [node, { busy }] of swarms) {
      if (busy && node.clock[2] > 0 && renderer.shows(node)) client.redraw();
    }
  });
}
