// Gamepads, which browsers offer only by polling. Nothing is polled until one connects.

/** @import { Client } from "../client.js" */

/** For each of our buttons, its index in the browser's standard layout. */
const BUTTONS = [0, 1, 2, 3, 4, 5, 8, 9, 16, 10, 11, 12, 15, 13, 14];
const TRIGGERS = [6, 7];
const RESTING_AXES = [0, 0, 0, 0, -1, -1];
/** Axes are rounded to this many steps, so that a trembling stick sends nothing. */
const AXIS_STEPS = 64;

/** @param {Client} client */
export function watchGamepads(client) {
  const { outbox } = client;
  /** What the server has been told. @type {Map<number, { buttons: boolean[], axes: number[] }>} */
  const told = new Map();
  let polling = false;
  let focused = true;

  const atRest = () => ({ buttons: BUTTONS.map(() => false), axes: [...RESTING_AXES] });

  /** @param {Gamepad} gamepad */
  const report = (gamepad) => {
    const pad = gamepad.index;
    const state = told.get(pad) ?? atRest();
    if (!told.has(pad)) outbox.send("PadConnect", { pad, name: gamepad.id.slice(0, 100) });
    told.set(pad, state);
    BUTTONS.forEach((index, button) => {
      const down = gamepad.buttons[index]?.pressed ?? false;
      if (down !== state.buttons[button]) outbox.send("PadButton", { pad, button, down });
      state.buttons[button] = down;
    });
    const sticks = [0, 1, 2, 3].map((axis) => gamepad.axes[axis] ?? 0);
    const triggers = TRIGGERS.map((index) => (gamepad.buttons[index]?.value ?? 0) * 2 - 1);
    [...sticks, ...triggers].forEach((exact, axis) => {
      const value = Math.max(-1, Math.min(1, Math.round(exact * AXIS_STEPS) / AXIS_STEPS));
      if (value !== state.axes[axis]) outbox.send("PadAxis", { pad, axis, value });
      state.axes[axis] = value;
    });
  };

  const poll = () => {
    const gamepads = navigator.getGamepads().slice(0, 16);
    for (const pad of told.keys()) {
      if (!gamepads[pad] && told.delete(pad)) outbox.send("PadDisconnect", { pad });
    }
    if (client.live && focused) for (const gamepad of gamepads) if (gamepad) report(gamepad);
    polling = gamepads.some(Boolean);
    if (polling) requestAnimationFrame(poll);
  };

  addEventListener("gamepadconnected", () => polling || poll());
  for (const type of ["blur", "focus"]) {
    addEventListener(type, () => {
      focused = type === "focus";
    });
  }
  client.on("welcome", () => told.clear());
  client.on("release", () => {
    for (const pad of told.keys()) told.set(pad, atRest());
  });
}
