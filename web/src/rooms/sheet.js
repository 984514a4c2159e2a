// The invitation: a room's code, QR code and link, to show, copy or share.

import { add, addChoice, addCross } from "./elements.js";

/** @import { Client } from "../client.js" */

const LOOPBACK = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])[:/]/;
const LOCAL_ONLY = "Only this computer can open this link. For phones, start the game with --lan.";

/**
 * @param {Client} client
 * @param {(parent: Element, done: () => void) => void} addOffer Adds the way to another seat.
 */
export function showInvitation(client, addOffer) {
  const { welcome, server } = client.connection;
  if (!welcome || document.getElementById("invitation")) return;
  const { room } = welcome;
  const link = welcome.link || new URL(`?room=${room}`, server).href;
  client.release();

  const dialog = add(
    document.body,
    "dialog",
    { id: "invitation", tabIndex: -1 },
    { "aria-label": "Invite friends" },
  );
  const close = () => dialog.close();
  const sheet = add(dialog, "div");
  add(sheet, "h2", { textContent: "Invite friends" });
  addCross(sheet, "Close", close);
  const src = new URL(`invitation.svg?room=${room}`, server).href;
  add(sheet, "img", { src, alt: "QR code of the link" });
  const code = add(sheet, "p", { className: "code", textContent: room });
  const address = add(sheet, "p", { className: "link", textContent: link });
  const row = add(sheet, "div", { className: "row" });
  const hint = LOOPBACK.test(link) ? LOCAL_ONLY : "Friends scan it or open the link.";
  const status = add(sheet, "p", { className: "hint", textContent: hint }, { role: "status" });
  addOffer(sheet, close);

  /** @type {(element: Element, name: string) => Promise<void>} */
  const copy = async (element, name) => {
    const copied = await copyText(element);
    status.textContent = copied ? `Copied the ${name}.` : `Copy the selected ${name} yourself.`;
  };
  addChoice(row, "Copy code", () => copy(code, "code"));
  addChoice(row, "Copy link", () => copy(address, "link"));
  addShare(row, `Join me in ${welcome.title}. The room code is ${room}.`, link, () =>
    copy(address, "link"),
  );

  dialog.addEventListener("click", (event) => event.target === dialog && close());
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  dialog.addEventListener("close", () => dialog.remove());
  dialog.showModal();
  // A key that the player was holding for the game must not press the first button.
  dialog.focus();
}

/**
 * Copies an element's text. If the browser refuses, the text is left selected.
 * @param {Element} element
 */
async function copyText(element) {
  // Plain HTTP has no `navigator.clipboard`, and the older way works only inside the tap.
  getSelection()?.selectAllChildren(element);
  try {
    if (!document.execCommand("copy")) {
      await navigator.clipboard.writeText(element.textContent ?? "");
    }
  } catch {
    return false;
  }
  getSelection()?.removeAllRanges();
  return true;
}

/**
 * Adds the system's share sheet or, where there is none, a message that is ready to send.
 * @param {Element} parent
 * @param {string} text
 * @param {string} url
 * @param {() => void} refused An iframe may not be allowed to share.
 */
function addShare(parent, text, url, refused) {
  if (navigator.share) {
    const share = () =>
      navigator.share({ text, url }).catch((error) => error.name === "AbortError" || refused());
    addChoice(parent, "Share", share, "main");
    return;
  }
  const phone = matchMedia("(pointer: coarse)").matches;
  // iOS wants the ampersand, and Android the question mark.
  const href = `${phone ? "sms:?&" : "mailto:?"}body=${encodeURIComponent(`${text} ${url}`)}`;
  const textContent = phone ? "Share by text message" : "Share by email";
  add(parent, "a", { className: "choice main", href, textContent });
}
