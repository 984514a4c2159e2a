// The lab's screens.

import { button, element, tag } from "../devtools/dom.js";

/**
 * @typedef {object} State What `devtools/lab/game.py` shows.
 * @property {"welcome" | "trial" | "verdict" | "summary" | "confirm"} screen
 * @property {number} step Rises with each change of screen.
 * @property {number} trial
 * @property {number | null} following The trial that comes next, or null for the summary.
 * @property {{ id: string, title: string, instruction: string, outcome: string,
 *   attempts: string[] }[]} trials
 * @property {[string, string][]} totals Each an outcome, and words such as "3 passed".
 * @property {Record<string, string>} labels By outcome.
 * @property {{ outcome: string, reason: string }} verdict
 * @property {{ finger: string, browser: string, game: string, tone: string }[]} ledger
 * @property {string} name
 * @property {{ id: string, error: string }} saved
 *
 * @typedef {object} Lab
 * @property {HTMLElement} meter The live counts.
 * @property {(action: string, trial?: number, name?: string) => void} command
 * @property {() => void} inject Cancels the oldest finger.
 */

/** @type {Record<State["screen"], (state: State, lab: Lab) => HTMLElement[]>} */
export const SCREENS = {
  welcome({ trials, name }, lab) {
    const next = trials.findIndex((trial) => !trial.outcome);
    const begun = trials.some((trial) => trial.outcome);
    const placeholder = "Such as Pixel 8";
    const field = element("input", { value: name, placeholder, maxLength: 60 });
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      lab.command(next < 0 ? "summary" : "begin", Math.max(0, next), field.value);
    };
    const blurb =
      `${trials.length} short trials show how this device ends and cancels touches, ` +
      "and whether a game hears each one rightly.";
    const untouchable = "This browser reports no touch screen. Open this page on a phone.";
    return [
      element(
        "form.sheet",
        { onsubmit },
        tag("p.eyebrow", "Tickwire"),
        tag("h1", "Touch Lab"),
        tag("p.muted", blurb),
        tag(
          "ul.legend",
          tag("li.start", tag("i", "#0"), "Held"),
          tag("li.end", tag("i", "✓"), "Ended"),
          tag("li.cancel", tag("i", "✕"), "Cancelled"),
        ),
        navigator.maxTouchPoints === 0 && tag("p.warning", untouchable),
        tag("label", "Device name (optional)", field),
        tag("button.primary", begun ? "Continue" : "Start"),
      ),
    ];
  },

  trial(state, lab) {
    const { id, title, instruction } = state.trials[state.trial];
    // A browser fires no click for a finger that is not alone, so this acts as it lands.
    const inject = button("Cancel the first finger", (e) => e.detail || lab.inject(), "danger");
    inject.onpointerdown = () => lab.inject();
    return [
      tag("header", ...progress(state), tag("h1", title), tag("p", instruction)),
      tag(
        "footer",
        lab.meter,
        tag(
          "div.actions",
          id === "injected" && inject,
          button("Skip", () => lab.command("skip", state.trial)),
          button("Done", () => lab.command("done", state.trial), "primary"),
        ),
      ),
    ];
  },

  verdict(state, lab) {
    const { outcome, reason } = state.verdict;
    const { following } = state;
    const kept = state.trials[state.trial].outcome;
    const retry = outcome === "incomplete";
    const rows = state.ledger.map(({ finger, browser, game, tone }) =>
      tag("tr", tag("td", finger), tag("td", browser), tag(`td.${tone}`, game)),
    );
    const heads = ["Finger", "Browser", "Game"].map((text) => tag("th", text));
    return [
      tag("header", ...progress(state), tag("h1", state.trials[state.trial].title)),
      element(
        `section.result.${outcome}`,
        { role: "status" },
        tag(
          "div.findings",
          tag("h2", state.labels[outcome]),
          tag("p", reason),
          kept &&
            kept !== outcome &&
            tag("p.muted", `Its earlier result stands: ${state.labels[kept]}.`),
          rows.length > 0 && tag("table", tag("tr", ...heads), ...rows),
          state.saved.error && tag("p.warning", state.saved.error),
        ),
        tag(
          "div.actions",
          button("Try again", () => lab.command("begin", state.trial), retry ? "primary" : ""),
          following !== null
            ? button("Next", () => lab.command("begin", following), retry ? "" : "primary")
            : button("Results", () => lab.command("summary"), retry ? "" : "primary"),
        ),
      ),
    ];
  },

  summary({ trials, totals, labels, name, saved }, lab) {
    const count = (/** @type {string[]} */ ...outcomes) =>
      trials.filter((trial) => outcomes.includes(trial.outcome)).length;
    const [failed, judged] = [count("fail"), count("pass", "not_cancelled", "fail")];
    const headline = failed ? `${failed} failed` : judged ? "Nothing stuck" : "Nothing was tested";
    const rows = trials.map(({ title, attempts }, index) =>
      element(
        "button",
        { type: "button", onclick: () => lab.command("begin", index) },
        title,
        tag(
          "span.chips",
          attempts.length === 0 && chip("skipped", "Not reached"),
          ...attempts.flatMap((outcome, n) => [n > 0 && " then ", chip(outcome, labels[outcome])]),
        ),
      ),
    );
    /** @type {(label: string, suffix: string, look: string) => HTMLElement} */
    const link = (label, suffix, look) =>
      element(`a.button.${look}`, { href: `reports/${saved.id}.${suffix}` }, label);
    return [
      tag(
        "section.sheet",
        tag("p.eyebrow", name),
        tag(`h1.${failed ? "fail" : judged ? "pass" : "skipped"}`, headline),
        tag("p.chips", ...totals.map(([outcome, words]) => chip(outcome, words))),
        tag("p.muted", `${judged} of ${trials.length} trials completed. Tap one to try it again.`),
        saved.error && tag("p.warning", saved.error),
        saved.id &&
          tag("div.actions", link("JSON", "json", ""), link("Open the report", "html", "primary")),
        tag("div.trials", ...rows),
        button("Start a new report", () => lab.command("reset")),
      ),
    ];
  },

  confirm(_, lab) {
    return [
      tag(
        "section.sheet",
        tag("h1", "Start a new report?"),
        tag("p.muted", "This report stays on the server, but you cannot add to it again."),
        button("Keep this report", () => lab.command("summary"), "primary"),
        button("Yes, start a new one", () => lab.command("confirm")),
      ),
    ];
  },
};

/** @type {(outcome: string, words: string) => HTMLElement} */
const chip = (outcome, words) => tag(`span.chip.${outcome}`, words);

/** @param {State} state */
function progress({ trials, trial }) {
  const steps = trials.map(({ outcome }, index) =>
    tag(`i.${outcome}.${index === trial ? "now" : ""}`),
  );
  return [tag("div.steps", ...steps), tag("p.eyebrow", `Trial ${trial + 1} of ${trials.length}`)];
}
