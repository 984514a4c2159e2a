// Keeps the second half of a double tap off the screen that the first half brought up.

import { element } from "../devtools/dom.js";

const DOUBLE_TAP_MS = 500;

/**
 * Returns a function to call when the screen changes. For a moment, it covers the place of the tap
 * that caused the change. The rest of the screen takes fingers at once.
 * @param {HTMLElement} root
 */
export function shieldTaps(root) {
  // A phone gives a tap to the nearest thing that listens for clicks.
  const shield = element("div.shield", { onclick() {} });
  /** @type {MouseEvent | null} */
  let tap = null;
  let timer = 0;

  const lowerSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(() => shield.remove(), DOUBLE_TAP_MS);
  };

  root.addEventListener("click", (event) => {
    tap = event.detail > 0 ? event : null; // A key's click has no place.
  });
  shield.addEventListener("pointerdown", () => clearTimeout(timer));
  for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
    shield.addEventListener(type, lowerSoon);
  }

  return () => {
    if (!tap) return;
    Object.assign(shield.style, { left: `${tap.clientX}px`, top: `${tap.clientY}px` });
    tap = null;
    root.after(shield);
    lowerSoon();
  };
}
