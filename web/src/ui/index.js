// Widgets, and their twins in the DOM.

import button from "../kinds/button.js";
import image from "../kinds/image.js";
import { register } from "../render/kinds.js";
import { watchFocus } from "./focus.js";
import { Mirror } from "./mirror.js";

/** @param {import("../client.js").Client} client */
export function install(client) {
  // The commonest widgets come with the feature, which saves the first frame a round trip.
  register({ button, image });
  watchFocus(client, new Mirror(client));
}
