// The events that have fired, newest first. Moves share a row until other input comes,
// and so do identical events that no player caused.

import { button, element, tag } from "../devtools/dom.js";
import { filterField, matches, table } from "./tables.js";

/** @import { Order } from "./main.js" */

/**
 * @typedef {{ frame: number, time: number, player: number | null, event: string, owner: string,
 *   arguments: string, subscribers: number }} Call
 * @typedef {{ call: Call, count: number, row?: HTMLElement }} Run
 */

const MOST_ROWS = 1000;
const STREAMS = /_(move|pinch|pan|drag|change|update|draw|step)$/;
/** Their first argument says which finger or pad it is. */
const NUMBERED = /^on_(touch|gamepad)/;
const TONES = { cancel: /cancel/, start: /_(start|down|press)$/, end: /_(end|up|release|click)$/ };

export class Timeline {
  #body = tag("tbody");
  #filter = filterField("Filter events", () => {
    for (const row of this.#body.children) this.#sift(/** @type {HTMLElement} */ (row));
  });
  #frameEvents;
  /** The rows of the streams that nothing has interrupted. @type {Map<string, Run>} */
  #runs = new Map();
  /** Oldest first. @type {Set<Run>} */
  #undrawn = new Set();

  /** @param {Order} order */
  constructor(order) {
    this.#frameEvents = element("input", {
      type: "checkbox",
      onchange: () => order("frame_events", { on: this.#frameEvents.checked }),
    });
    this.element = element(
      "section.panel.timeline",
      { "aria-label": "Events" },
      tag(
        "header",
        tag("h2", "Events"),
        this.#filter,
        tag("label.muted", this.#frameEvents, "Frame events"),
        button("Clear", () => this.clear()),
      ),
      tag(
        "div.scroll",
        table(["Frame", "Player", "Event", "Of", "Arguments", "Heard by"], this.#body),
      ),
    );
  }

  /** @param {{ frameEvents: boolean }} controls */
  showControls({ frameEvents }) {
    this.#frameEvents.checked = frameEvents;
  }

  clear() {
    this.#body.replaceChildren();
    this.#runs.clear();
    this.#undrawn.clear();
  }

  /** @param {Call[]} calls */
  add(calls) {
    for (const call of calls) {
      const which = NUMBERED.test(call.event) ? call.arguments.split(",")[0] : "";
      const moves = STREAMS.test(call.event);
      const key = [call.event, call.owner, call.player, moves ? which : call.arguments].join();
      const streams = moves || call.player === null;
      if (!streams) this.#runs.clear();
      const run = this.#runs.get(key) ?? { call, count: 0 };
      Object.assign(run, { call, count: run.count + 1 });
      if (this.#runs.size >= MOST_ROWS) this.#runs.clear();
      if (streams) this.#runs.set(key, run);
      if (this.#undrawn.size === 0) requestAnimationFrame(() => this.#draw());
      this.#undrawn.delete(run);
      this.#undrawn.add(run);
    }
    if (this.#undrawn.size > MOST_ROWS)
      this.#undrawn = new Set([...this.#undrawn].slice(-MOST_ROWS));
  }

  // Once a frame, so that a storm of contacts cannot queue more work than the page can do.
  #draw() {
    for (const run of this.#undrawn) {
      run.row ??= tag("tr");
      run.row.replaceChildren(...cells(run.call, run.count));
      this.#sift(run.row);
      this.#body.prepend(run.row);
    }
    this.#undrawn.clear();
    while (this.#body.childElementCount > MOST_ROWS) this.#body.lastElementChild?.remove();
  }

  /** @param {HTMLElement} row */
  #sift(row) {
    const [, , ...words] = [...row.children].map((cell) => cell.textContent);
    row.hidden = !matches(this.#filter, words.join(" "));
  }
}

/** @type {(call: Call, count: number) => HTMLElement[]} */
function cells(call, count) {
  const [tone = ""] = Object.entries(TONES).find(([, name]) => name.test(call.event)) ?? [];
  return [
    element("td.muted", { title: `${call.time.toFixed(3)} s` }, String(call.frame)),
    tag("td.muted", String(call.player ?? "")),
    element(
      `td.${tone}`,
      { title: call.event },
      call.event,
      count > 1 && tag("span.muted", ` ×${count}`),
    ),
    element("td.muted", { title: call.owner }, call.owner),
    element("td", { title: call.arguments }, call.arguments),
    tag("td.muted", String(call.subscribers || "nobody")),
  ];
}
