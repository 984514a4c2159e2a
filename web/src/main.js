// Starts the page.

import { Client } from "./client.js";
import { watchGamepads } from "./input/gamepads.js";
import { watchKeyboard } from "./input/keyboard.js";
import { watchMouse } from "./input/mouse.js";
import { watchPage } from "./input/page.js";
import { watchTaps } from "./input/taps.js";
import { watchTouches } from "./input/touches.js";
import { showStatus } from "./status.js";

async function start() {
  const server = document.querySelector("meta[name=tickwire-server]")?.getAttribute("content");
  const client = new Client(
    /** @type {HTMLElement} */ (document.getElementById("stage")),
    new URL(server ? server.replace(/\/?$/, "/") : ".", location.href),
  );
  // Tests wait on this, and it is handy in the console.
  Object.assign(window, { tickwire: client });
  showStatus(client);
  if (
    !(
      "roundRect" in CanvasRenderingContext2D.prototype && "throwIfAborted" in AbortSignal.prototype
    )
  ) {
    await import("./older.js").then((m) => m.supplyMissing(), console.warn);
  }
  watchTaps(client);
  watchTouches(client);
  watchMouse(client);
  watchKeyboard(client);
  watchGamepads(client);
  watchPage(client);
  client.feature("ui");
  client.connection.open();
}

// The page has ended already if the browser is too old.
if (document.documentElement.dataset.tickwire !== "ended") start();
