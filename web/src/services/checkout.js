// Offers a checkout. Whatever happens here, only the server can say that something was paid.

import { showSheet } from "./sheet.js";

const CANCEL = { value: "cancel", label: "Cancel" };
const TEST_CHOICES = [
  { value: "pay", label: "Pay" },
  { value: "decline", label: "Fail" },
  { value: "pay-slowly", label: "Pay slowly" },
  { value: "decline-slowly", label: "Fail slowly" },
  CANCEL,
];

/**
 * Stripe refuses to be framed, and a new tab needs a tap, so the sheet holds a link. The game
 * keeps its page and its seat meanwhile.
 * @param {{ title: string, price: string, url: string }} offer With no `url`, the test checkout.
 * @param {AbortSignal} signal
 */
export function showCheckout({ title, price, url }, signal) {
  const sheet = url
    ? {
        text: "Payment opens in a new tab. Come back here when it is done.",
        link: { url, label: "Continue to payment" },
        choices: [CANCEL],
      }
    : { badge: "Test checkout", text: "No money changes hands.", choices: TEST_CHOICES };
  return showSheet({ title, price, ...sheet }, signal);
}
