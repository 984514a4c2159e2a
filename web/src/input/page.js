// The page's size and life. Browsers send no cancel for blur, hiding or rotation, so we do.

import { capture, onStage } from "./surface.js";

/** @import { Client } from "../client.js" */

/**
 * The screen as the server wants it described.
 * @param {HTMLElement} stage
 */
export function measureScreen(stage) {
  const style = getComputedStyle(/** @type {Element} */ (document.getElementById("insets")));
  const edges = [style.paddingLeft, style.paddingTop, style.paddingRight, style.paddingBottom];
  return {
    width: stage.clientWidth,
    height: stage.clientHeight,
    ratio: Math.min(16, devicePixelRatio),
    insets: edges.map((edge) => Number.parseFloat(edge) || 0),
  };
}

/** @param {Client} client */
export function watchPage(client) {
  const { connection, outbox, stage } = client;
  let known = measureScreen(stage);

  const resized = () => {
    const now = measureScreen(stage);
    if (JSON.stringify(now) === JSON.stringify(known)) return;
    // A toolbar or a keyboard changes only the height, and must not cancel anything.
    const turned = now.width > now.height !== known.width > known.height;
    if (turned && now.width !== known.width) client.release();
    known = now;
    outbox.send("Resize", { screen: now });
    client.redraw();
  };
  addEventListener("resize", resized);
  new ResizeObserver(resized).observe(stage);
  // A half turn keeps the size and moves the notch.
  const rotated = () => {
    client.release();
    resized();
  };
  if (screen.orientation) screen.orientation.addEventListener("change", rotated);
  else addEventListener("orientationchange", rotated);

  addEventListener("blur", () => client.release());
  // In an iframe, keys arrive only once it has focus, and a prevented touch gives it none.
  capture("pointerdown", (event) => onStage(client, event) && !document.hasFocus() && focus());

  document.addEventListener("visibilitychange", () => {
    if (document.hidden) client.release();
    outbox.send("Visibility", { hidden: document.hidden });
    if (!document.hidden) connection.open();
  });
  addEventListener("pagehide", () => {
    client.release();
    connection.close();
  });
  addEventListener("pageshow", () => connection.open());
  addEventListener("online", () => connection.open());

  keepAwake(client);

  // Either may have changed between the hello and its answer.
  client.on("welcome", () => {
    outbox.send("Resize", { screen: measureScreen(stage) });
    outbox.send("Visibility", { hidden: document.hidden });
  });
}

/**
 * Keeps the screen on, on HTTPS, until the game ends or the server has been gone for a minute.
 * @param {Client} client
 */
function keepAwake(client) {
  /** @type {Promise<any>=} */
  let lock;
  let timer = 0;
  const take = () => {
    lock = Promise.resolve(lock).then((held) =>
      held?.released === false || !client.live
        ? held
        : navigator.wakeLock?.request("screen").catch(() => {}),
    );
  };
  client.on("state", (state) => {
    clearTimeout(timer);
    if (client.live) return take();
    timer = setTimeout(() => lock?.then((held) => held?.release()), state === "ended" ? 0 : 60_000);
  });
  // Hiding the page ends the lock, and a browser may want a touch first.
  document.addEventListener("visibilitychange", take);
  capture("pointerup", take);
}
