// The watched player's fingers, each with a button that cancels it.

import { button, element, tag } from "../devtools/dom.js";

/** @import { Order } from "./main.js" */
/** @typedef {[pointer: number, x: number, y: number]} Finger */

export class Fingers {
  #order;
  #list = element("ul", { "aria-label": "Fingers" });
  #count = tag("h2", "No fingers down");
  #all;
  /** Kept between updates, or a moving finger's button could not be clicked. @type {Map<number, HTMLElement>} */
  #rows = new Map();

  /** @param {Order} order */
  constructor(order) {
    this.#order = order;
    this.#all = button("Cancel all", () => order("cancel"), "danger");
    this.#all.disabled = true;
    this.element = tag("div.panel.fingers", tag("header", this.#count, this.#all), this.#list);
  }

  /** @param {Finger[]} fingers */
  showFingers(fingers) {
    const { length } = fingers;
    this.#count.textContent = `${length || "No"} finger${length === 1 ? "" : "s"} down`;
    this.#all.disabled = length === 0;
    for (const [pointer, row] of this.#rows) {
      if (fingers.some(([id]) => id === pointer)) continue;
      row.remove();
      this.#rows.delete(pointer);
    }
    for (const [pointer, x, y] of fingers) {
      const row = this.#rows.get(pointer) ?? this.#add(pointer);
      row.children[1].textContent = `${Math.round(x)}, ${Math.round(y)}`;
    }
  }

  /** @param {number} pointer */
  #add(pointer) {
    const cancel = button("Cancel", () => this.#order("cancel", { pointer }));
    cancel.setAttribute("aria-label", `Cancel finger ${pointer}`);
    const row = tag("li", tag("b", `#${pointer}`), tag("span.muted"), cancel);
    this.#rows.set(pointer, row);
    return this.#list.appendChild(row);
  }
}
