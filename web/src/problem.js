// Shows an error in the game's code. Only a development server sends one.

import { button, element, tag } from "./devtools/dom.js";

const href = new URL("problem.css", import.meta.url).href;
const panel = element("section", { id: "problem", role: "alert", hidden: true });
document.head.append(element("link", { rel: "stylesheet", href }));
document.body.append(panel);

/** @param {{ title: string, where: string, trace: string }} problem */
export function showProblem({ title, where, trace }) {
  const dismiss = button("Dismiss", () => Object.assign(panel, { hidden: true }));
  panel.replaceChildren(tag("h1", title), tag("p", where), tag("pre", trace), dismiss);
  panel.hidden = false;
}
