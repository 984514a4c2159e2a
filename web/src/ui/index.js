// Widgets: how they are drawn, how they answer before the server does, and their twins in the DOM.

import { watchFocus } from "./focus.js";
import { Mirror } from "./mirror.js";
import { PAINTERS } from "./painters.js";
import { predict } from "./prediction.js";

/** @param {import("../client.js").Client} client */
export function install(client) {
  for (const [kind, paint] of Object.entries(PAINTERS)) client.renderer.painters.set(kind, paint);
  predict(client);
  watchFocus(client, new Mirror(client));
}
