// The last room that crashed. It stays on show after a save has replaced that room.

import { button, element, tag } from "../devtools/dom.js";

/** @import { Order } from "./main.js" */

/** @typedef {{ title: string, where: string, trace: string, event?: string, tag?: string }} Fault */

export class Crash {
  element = element("section.crash", { "aria-label": "Last crash", hidden: true });

  #order;

  /** @param {Order} order */
  constructor(order) {
    this.#order = order;
  }

  /** @param {{ room: number, errors: Fault[] } | null} crash */
  show(crash) {
    this.element.hidden = !crash;
    if (!crash) return this.element.replaceChildren();
    const { room, errors } = crash;
    this.element.replaceChildren(
      tag(
        "header",
        element("h2", { "aria-live": "polite" }, `Last crash, in room ${room}`),
        button("Save its recording", () => this.#order("save_crash")),
        button("Forget it", () => this.#order("forget_crash", { room })),
      ),
      ...errors.map(describe),
    );
  }
}

/** @param {Fault} fault */
function describe({ title, where, trace, event, tag: name }) {
  const place = event ? `${name} in ${event}, ${where}` : where;
  return tag("details", tag("summary", `${title} `, tag("span.muted", place)), tag("pre", trace));
}
