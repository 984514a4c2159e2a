// The small button that opens the invitation. It keeps to a corner where the game has no widget.

import { pick } from "../ui/picking.js";
import { add, claimKeys } from "./elements.js";

/** @import { Client } from "../client.js" */

const CORNERS = ["top left", "top right", "bottom left", "bottom right"];
const PROBES = [0.15, 0.5, 0.85];
const LOOK_MS = 500;
const ICON = `<svg viewBox="0 0 24 24" aria-hidden="true"><circle cx="9" cy="8" r="3.5"/>
<path d="M2.5 20a6.5 6 0 0 1 13 0M19 7v6M16 10h6"/></svg>`;

/**
 * @param {Client} client
 * @param {() => void} open
 */
export function addInviteButton(client, open) {
  const label = "Invite friends";
  const button = add(
    document.body,
    "button",
    { id: "invite", className: CORNERS[0], title: label, innerHTML: ICON, onclick: open },
    { "aria-label": label, "aria-haspopup": "dialog" },
  );
  claimKeys(button);
  // With the focus left here, the game's next Space would open the sheet again.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  // Browsers make no click of a tap while another finger is down, so the touch itself is used.
  button.addEventListener("touchend", (event) => {
    if (event.cancelable) event.preventDefault();
    const { clientX, clientY } = event.changedTouches[0];
    if (button.contains(document.elementFromPoint(clientX, clientY))) open();
  });

  const coversWidget = () => {
    const { left, top, width, height } = button.getBoundingClientRect();
    const points = PROBES.flatMap((x) =>
      PROBES.map((y) => ({ clientX: left + x * width, clientY: top + y * height })),
    );
    return points.some((point) => pick(client, client.renderer.toCanvas(point)));
  };
  let timer = 0;
  const keepClear = () => {
    timer = 0;
    const present = button.className;
    for (const corner of new Set([present, ...CORNERS])) {
      button.className = corner;
      if (!coversWidget()) return;
    }
    button.className = present;
  };
  keepClear();
  client.on("state", keepClear);
  client.on("drawn", () => {
    if (client.connection.stepped) keepClear();
    else if (!timer) timer = setTimeout(keepClear, LOOK_MS);
  });
}
