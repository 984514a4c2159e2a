// Pause and step, added latency, and saving the recording.

import { button, element, tag } from "../devtools/dom.js";

/** @import { Order } from "./main.js" */

export class Controls {
  notice = element("div.notice", { role: "status", hidden: true });

  #frozen = false;
  #frame = tag("span.frame");
  #milliseconds = tag("span.amount", "0 ms");
  #pause;
  #step;
  #latency;

  /** @param {Order} order */
  constructor(order) {
    this.#pause = button("Pause", () => order(this.#frozen ? "thaw" : "freeze"), "pause");
    this.#step = button("Step", () => order("advance"));
    this.#latency = element("input", {
      type: "range",
      max: 0,
      step: 10,
      "aria-label": "Added latency",
      oninput: () => order("latency", { milliseconds: this.#latency.valueAsNumber }),
    });
    this.element = element(
      "fieldset.controls",
      { disabled: true },
      tag("div", this.#frame, this.#pause, this.#step),
      tag("div.muted", "Added latency", this.#latency, this.#milliseconds),
      button("Save recording", () => order("save")),
    );
  }

  /** @param {{ frozen: boolean, latency: number, maxLatency: number }} controls */
  showControls({ frozen, latency, maxLatency }) {
    this.#frozen = frozen;
    this.#pause.textContent = frozen ? "Resume" : "Pause";
    this.#pause.classList.toggle("primary", frozen);
    this.#step.disabled = !frozen;
    this.#milliseconds.textContent = `${latency} ms`;
    this.#latency.max = maxLatency;
    // The server is a little behind a slider that is being dragged.
    if (!this.#latency.matches(":active")) this.#latency.value = latency;
  }

  /** @param {{ frame: number, paused: boolean }} clock */
  showClock({ frame, paused }) {
    this.#frame.textContent = `${paused ? "Game paused · " : ""}Frame ${frame}`;
  }

  /** @param {string} text It stays until dismissed, since it holds a path to copy. */
  notify(text) {
    const dismiss = () => Object.assign(this.notice, { hidden: true });
    this.notice.replaceChildren(tag("p", text), button("Dismiss", dismiss));
    this.notice.hidden = false;
  }
}
