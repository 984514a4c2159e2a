// Keeps the screen on during a game, since a waiting controller or a TV gets no touches.
// Browsers offer this only on HTTPS and localhost, and only there is this module loaded.

/** @import { Client } from "./client.js" */

/** A page whose server has been gone for this long lets its screen sleep. */
const OUTAGE_MS = 60_000;

/** @param {Client} client */
export function keepAwake(client) {
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let lock = null;
  let outage = 0;

  const take = () => {
    if (lock || !client.live || document.hidden) return;
    // A low battery or an iframe's policy may refuse it, and the game goes on.
    const asked = navigator.wakeLock.request("screen").catch(() => null);
    const forget = () => {
      if (lock === asked) lock = null;
    };
    lock = asked;
    asked.then((held) => (held ? held.addEventListener("release", forget) : forget()));
  };

  const letGo = () => {
    lock?.then((held) => held?.release());
    lock = null;
  };

  client.on("state", (state) => {
    clearTimeout(outage);
    if (state === "reconnecting") outage = setTimeout(letGo, OUTAGE_MS);
    else if (state === "ended") letGo();
    else take();
  });
  // The browser lets go whenever the page is hidden, and may grant it only after a touch.
  document.addEventListener("visibilitychange", take);
  addEventListener("pointerup", take, true);
  take();
}
