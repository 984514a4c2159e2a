// Offers the seat that this device has in another tab, or in another room.

import { addressOf } from "./address.js";
import { add, addChoice, addCross, claimKeys } from "./elements.js";

/** @import { Client } from "../client.js" */

/** The banner covers part of the game, so it goes. The invitation keeps the offer. */
const BANNER_MS = 20_000;

/**
 * Shows each new offer in a banner.
 * @param {Client} client
 * @returns {(parent: Element, done: () => void) => void} Adds the present offer, if any, elsewhere.
 */
export function watchOtherSeat({ connection }) {
  let other = "";
  /** @type {HTMLElement=} */
  let banner;

  /** @type {(parent: Element, done: () => void) => HTMLElement | undefined} */
  const addOffer = (parent, done) => {
    if (!other) return;
    const room = other;
    const here = room === connection.welcome?.room;
    const offer = add(parent, "div", { className: "offer" });
    const textContent = here
      ? "You are also in this game in another tab."
      : `You still have a seat in room ${room}.`;
    add(offer, "p", { textContent });
    if (here) {
      const takeOver = () => {
        done();
        connection.takeOver();
      };
      addChoice(offer, "Continue here", takeOver, "main");
    } else {
      const onclick = () => connection.leaveFor(room);
      const href = addressOf(room, false);
      add(offer, "a", { className: "choice main", textContent: "Go back", href, onclick });
    }
    return offer;
  };

  /** @param {boolean} resumed */
  const update = (resumed) => {
    const named = connection.welcome?.other_seat ?? "";
    if (resumed && named === other) return;
    other = named;
    banner?.remove();
    // A link that comes back in the middle of play is no time to cover the game.
    if (!other || resumed) return;
    const shown = add(document.body, "div", { id: "other-seat" }, { role: "status" });
    const dismiss = () => shown.remove();
    addCross(addOffer(shown, dismiss) ?? shown, "Dismiss", dismiss);
    claimKeys(shown);
    setTimeout(() => shown.contains(document.activeElement) || dismiss(), BANNER_MS);
    banner = shown;
  };
  connection.on("welcome", (_, resumed) => update(resumed));
  update(false);
  return addOffer;
}
