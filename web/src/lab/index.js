// Touch Lab's page. The server chooses the screen and draws the fingers; this shows the words.

import { element } from "../devtools/dom.js";
import { SCREENS } from "./screens.js";
import { shieldTaps } from "./shield.js";
import { now, Witness } from "./witness.js";

/** @import { Client } from "../client.js" */
/** @import { Lab, State } from "./screens.js" */

/** @param {Client} client */
export async function install(client) {
  const witness = new Witness(client);
  const root = element("div", { id: "lab" });
  const meter = element("p.meter");
  /** @type {State | null} */
  let state = null;
  let shown = "";
  let heard = 0;
  const shield = shieldTaps(root);

  /** @type {Lab} */
  const lab = {
    meter,
    command(action, trial = 0, name = state?.name ?? "") {
      witness.report();
      const device = describeDevice(name);
      client.note("lab.command", { action, trial, time: now(), device, step: state?.step });
    },
    inject() {
      const [pointerId] = witness.held.keys();
      if (pointerId === undefined) return;
      const cancel = { pointerId, pointerType: "touch", bubbles: true };
      client.stage.dispatchEvent(new PointerEvent("pointercancel", cancel));
    },
  };

  const measure = () => {
    const trip = witness.roundTrip === null ? "…" : `${Math.round(witness.roundTrip)} ms`;
    meter.textContent = `Fingers: browser ${witness.held.size}, game ${heard} · Round trip ${trip}`;
  };

  const show = () => {
    const panel = [...client.world.nodes()].find((node) => node.kind === "lab");
    if (!panel) return;
    heard = panel.touches;
    measure();
    // Building it afresh for each frame would take a button from under a finger.
    if (JSON.stringify(panel.state) === shown) return;
    const before = state;
    state = /** @type {State} */ (panel.state);
    const turned = before && before.step !== state.step;
    const focused = root.contains(document.activeElement);
    shown = JSON.stringify(state);
    root.className = state.screen;
    root.replaceChildren(...SCREENS[state.screen](state, lab));
    if (turned) {
      root.scrollTop = 0;
      shield();
    }
    // The focus went with the old screen, and a screen reader should read the new one.
    if (turned || focused) focusHeading(root);
    catchBackSwipe();
  };

  // The swipe is the browser's own "back", which would otherwise leave the lab.
  const catchBackSwipe = () => {
    const swiping = state?.screen === "trial" && state.trials[state.trial].id === "edge_swipe";
    if (swiping && !history.state?.lab) history.pushState({ lab: true }, "");
  };

  addEventListener("popstate", catchBackSwipe);
  witness.onchange = measure;
  client.on("frame", show);
  await Promise.all(["../devtools/theme.css", "./lab.css"].map(loadStyle));
  client.stage.after(root);
  show();
}

/** @param {HTMLElement} root */
function focusHeading(root) {
  const heading = root.querySelector("h2") ?? root.querySelector("h1");
  if (heading) Object.assign(heading, { tabIndex: -1 }).focus();
}

/** @param {string} name */
function describeDevice(name) {
  return {
    name,
    agent: navigator.userAgent.slice(0, 400),
    width: screen.width,
    height: screen.height,
    ratio: devicePixelRatio,
    touch_points: navigator.maxTouchPoints,
    secure: isSecureContext,
  };
}

/** @param {string} path */
function loadStyle(path) {
  const href = new URL(path, import.meta.url).href;
  return new Promise((onload, onerror) => {
    document.head.append(element("link", { rel: "stylesheet", href, onload, onerror }));
  });
}
