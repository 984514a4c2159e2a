// What a player can do once a room has refused them, or has gone on without this tab.

import { addressOf, askedRoom, watching } from "./address.js";
import { add, addChoice } from "./elements.js";

/** @import { Client } from "../client.js" */
/** @import { Connection } from "../net/connection.js" */

const KICKED = "You were removed from the game.";

/** @param {Client} client */
export function showEnding({ connection }) {
  for (const id of ["invite", "invitation", "other-seat"]) document.getElementById(id)?.remove();
  // `status.js` shows this button after every goodbye that needs nothing more.
  if (!document.getElementById("restart")?.hidden) return;
  const text = /** @type {HTMLElement} */ (document.getElementById("cover-text"));
  const card = /** @type {HTMLElement} */ (text.parentElement);
  const choices = add(card, "form", { className: "choices" });
  const reason = connection.goodbye?.reason;
  // The game's last picture would show through the cover, and Tab would stop at its widgets.
  const stage = /** @type {HTMLElement} */ (document.getElementById("stage"));
  stage.hidden = true;

  if (reason === "replaced") {
    text.textContent = "This game went on in another tab.";
    addChoice(choices, "Continue here", () => connection.takeOver(), "main");
  } else if (reason === "kicked") {
    if (text.textContent !== KICKED) text.before(add(card, "h1", { textContent: KICKED }));
  } else if (reason === "room_full" || reason === "locked") {
    const canWatch = reason === "room_full" && !watching();
    if (canWatch) addChoice(choices, "Watch", () => enter(connection, askedRoom(), true), "main");
    addChoice(choices, "Try again", () => location.reload(), canWatch ? "" : "main");
  } else {
    connection.forgetSeat();
    askForCode(connection, choices);
  }
  const look = choices.childElementCount ? "quiet" : "main";
  addChoice(choices, "Start a new game", () => enter(connection, "", watching()), look);
}

/**
 * @param {Connection} connection
 * @param {HTMLFormElement} form
 */
function askForCode(connection, form) {
  add(form, "label", { htmlFor: "room", textContent: "Room code" });
  const field = add(
    form,
    "input",
    { id: "room", value: askedRoom().slice(0, 12), maxLength: 12, required: true },
    {
      autocomplete: "off",
      autocorrect: "off",
      autocapitalize: "characters",
      spellcheck: "false",
      enterkeyhint: "go",
      "aria-describedby": "cover-text",
      "aria-invalid": "true",
    },
  );
  add(form, "button", { className: "choice main", textContent: watching() ? "Watch" : "Play" });
  form.onsubmit = (event) => {
    event.preventDefault();
    // A code of only spaces would ask for a new room.
    field.value = field.value.replace(/\s/g, "").toUpperCase();
    if (form.reportValidity()) enter(connection, field.value, watching());
  };
  field.focus();
}

/**
 * @param {Connection} connection
 * @param {string} room
 * @param {boolean} display
 */
function enter(connection, room, display) {
  connection.leaveFor(room);
  location.assign(addressOf(room, display));
}
