// Each event's subscribers with what they cost, and those that the crash guard has retired.

import { element, tag } from "../devtools/dom.js";
import { filterField, matches, table } from "./tables.js";

/**
 * @typedef {{ event: string, owner: string, enabled: boolean, tag: string, calls: number,
 *   total: number, worst: number }} Subscriber
 * @typedef {{ event: string, tag: string, where: string, trace: string }} Retired
 */

const HEADS = ["Event", "Of", "Tag", "Calls", "Mean ms", "Worst ms", "Share"];

export class Subscribers {
  #body = tag("tbody");
  #heading = tag("h2", "Subscribers");
  #retired = tag("div.retired");
  #filter = filterField("Filter subscribers", () => this.#draw());
  /** @type {Subscriber[]} */
  #rows = [];

  element = element(
    "section.panel.subscribers",
    { "aria-label": "Subscribers" },
    tag("header", this.#heading, this.#filter),
    tag("div.scroll", this.#retired, table(HEADS, this.#body)),
  );

  /** @param {{ rows: Subscriber[], count: number }} subscribers */
  show({ rows, count }) {
    this.#rows = rows;
    const shown = rows.length < count ? `${rows.length} of ${count}` : count;
    this.#heading.replaceChildren("Subscribers ", tag("span.muted", String(shown)));
    this.#draw();
  }

  /** @param {Retired[]} retired */
  showRetired(retired) {
    const items = retired.map(({ event, tag: name, where, trace }) =>
      tag(
        "details",
        tag(
          "summary",
          tag("span.chip.fail", "Retired"),
          ` ${name} in ${event} `,
          tag("span.muted", where),
        ),
        tag("pre", trace),
      ),
    );
    this.#retired.replaceChildren(...items);
  }

  #draw() {
    const all = this.#rows.reduce((sum, row) => sum + row.total, 0);
    const rows = this.#rows
      .filter((row) => matches(this.#filter, `${row.event} ${row.owner} ${row.tag}`))
      .map(({ event, owner, enabled, tag: name, calls, total, worst }) => {
        const times = [total / calls, worst].map((s) => (calls ? (s * 1000).toFixed(3) : ""));
        const bar = tag("i");
        bar.style.width = `${all && (100 * total) / all}%`;
        return tag(
          "tr",
          element("td", { title: event }, event, !enabled && tag("span.muted", " (disabled)")),
          element("td.muted", { title: owner }, owner),
          element("td", { title: name }, name),
          ...[String(calls), ...times].map((text) => tag("td", text)),
          tag("td.share", bar),
        );
      });
    this.#body.replaceChildren(...rows);
  }
}
