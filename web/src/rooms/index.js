// The page's own controls for a room: inviting friends, going back to a seat, and being refused.

import { addInviteButton } from "./button.js";
import { add } from "./elements.js";
import { showEnding } from "./endings.js";
import { watchOtherSeat } from "./offer.js";
import { showInvitation } from "./sheet.js";

/** @import { Client } from "../client.js" */

/** @param {Client} client */
export async function install(client) {
  const href = new URL("rooms.css", import.meta.url).href;
  await new Promise((onload, onerror) => {
    add(document.head, "link", { rel: "stylesheet", href, onload, onerror });
  });
  if (client.state === "ended") return showEnding(client);
  client.on("state", (state) => state === "ended" && showEnding(client));
  const addOffer = watchOtherSeat(client);
  addInviteButton(client, () => showInvitation(client, addOffer));
}
