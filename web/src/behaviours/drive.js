// Moves the object that a stick or a touch area drives. The server's `ui/drive.py` does the same.

import { KEYS } from "../protocol.js";
import { chase, limited, tilt } from "./motion.js";
import { predictionsOf } from "./prediction.js";
import { toParent, within } from "./press.js";

/** @import { Client } from "../client.js" */
/** @import { Node } from "../render/world.js" */
/** @import { Behaviour, State } from "./prediction.js" */

const [LEFT, RIGHT, UP, DOWN] = [
  [KEYS.KeyA, KEYS.ArrowLeft],
  [KEYS.KeyD, KEYS.ArrowRight],
  [KEYS.KeyW, KEYS.ArrowUp],
  [KEYS.KeyS, KEYS.ArrowDown],
];

/** @type {(driver: Node, state: State) => number[]} */
function headingOf({ dead_zone }, { knob, keyed }) {
  const [x, y] = knob ? tilt(knob, 1, dead_zone) : [0, 0];
  return limited([x + keyed[0], y + keyed[1]], 1);
}

/** @param {Client} client */
export function install(client) {
  const predictions = predictionsOf(client);
  /** @type {(driver: Node) => Node | undefined} */
  const targetOf = ({ drives }) =>
    drives && client.world.scenes.get(drives[0])?.nodes.get(drives[1]);

  /** @type {Behaviour} */
  const DRIVE = {
    read(driver) {
      const { knob, finger, keyed } = driver;
      const { x, y } = targetOf(driver) ?? {};
      return { x, y, knob, finger, keyed };
    },

    show(driver, state) {
      if (driver.driven) driver.driven.local = null;
      driver.driven = state && targetOf(driver);
      if (driver.driven) driver.driven.local = state;
    },

    blended: { x: 0.1, y: 0.1 },

    moving: (driver, state) =>
      !driver.halted && (Boolean(state.finger) || headingOf(driver, state).some(Boolean)),

    advance(driver, state, seconds) {
      const target = targetOf(driver);
      if (!target || driver.disabled || !DRIVE.moving?.(driver, state)) return;
      const [, , speed, area] = driver.drives;
      const { x, y, finger } = state;
      if (finger) {
        const goal = within(target, toParent(target, { x: finger[0], y: finger[1] }), area);
        [state.x, state.y] = chase([x, y], goal, speed * seconds);
        return;
      }
      const [across, down] = headingOf(driver, state);
      const from = toParent(target, { x: 0, y: 0 });
      const way = toParent(target, { x: across, y: down }).map((n, axis) => n - from[axis]);
      const reach = (Math.hypot(across, down) * speed * seconds) / Math.hypot(...way) || 0;
      [state.x, state.y] = within(target, [x + way[0] * reach, y + way[1] * reach], area);
    },
  };

  /** @type {(driver: Node, fields: object, seq: number) => void} */
  const steer = (driver, fields, seq) =>
    predictions.input(driver, DRIVE, seq, (state) => Object.assign(state, fields));

  client.on("gesture", (driver, { knob, finger }, seq) => {
    if (driver.drives) steer(driver, { knob, finger }, seq);
  });

  let last = [0, 0];
  client.on("keys", (/** @type {Set<number>} */ held, seq) => {
    // A focused widget may take these keys, and only the server knows.
    if (document.activeElement !== document.body && held.size > 0) return;
    /** @param {number[]} keys */
    const on = (keys) => Number(keys.some((key) => held.has(key)));
    const keyed = limited([on(RIGHT) - on(LEFT), on(DOWN) - on(UP)], 1);
    if (keyed[0] === last[0] && keyed[1] === last[1]) return;
    last = keyed;
    for (const node of client.world.nodes()) if (node.drives?.[4]) steer(node, { keyed }, seq);
  });
}
