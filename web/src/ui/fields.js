// Starts the typing in text fields, once a game has one and its kind has loaded.

import { KINDS } from "../render/kinds.js";

/**
 * @param {import("../client.js").Client} client
 * @param {import("./mirror.js").Mirror} mirror
 * @returns {() => void} Call it to show the server's text wherever that is due.
 */
export function watchFields(client, mirror) {
  /** @type {(() => void) | undefined} */
  let sync;
  return () => {
    sync ??= /** @type {any} */ (KINDS.get("text_edit"))?.watch(client, mirror);
    sync?.();
  };
}
