// Checks every file of the client against the oldest browsers that Tickwire supports.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "acorn";
import { ApiFinder } from "./apis.js";
import { styleUses } from "./styles.js";
import { known, lacking } from "./support.js";
import { syntaxUses } from "./syntax.js";

/** @import { Browsers, Use } from "./support.js" */

/**
 * @typedef {object} Policy What `browsers.json` holds.
 * @property {Browsers} oldest
 * @property {Record<string, { why: string, only?: string[] }>} allowed Features that may be used
 *   although a browser lacks them: anywhere, or `only` in some files. Each includes its parts.
 */

/**
 * Returns a line for each use of something too new, and for each allowance that nothing needs.
 * @param {string} folder Holds `index.html` and `src/`.
 * @param {Policy} policy
 */
export function check(folder, { oldest, allowed }) {
  const sources = readdirSync(join(folder, "src"), { recursive: true });
  const names = ["index.html", ...sources.map((name) => `src/${name.replaceAll("\\", "/")}`)];
  const modules = names.filter((name) => name.endsWith(".js")).map((name) => join(folder, name));
  const finder = new ApiFinder(modules, oldest);
  const readers = {
    js: (source, path) => [...syntaxUses(source), ...finder.uses(path)],
    css: (source) => styleUses(source, oldest),
    html: pageUses,
  };

  const [problems, unneeded] = [new Set(), new Set(Object.keys(allowed))];
  for (const name of names.sort()) {
    const [path, read] = [join(folder, name), readers[/\.(js|css|html)$/.exec(name)?.[1]]];
    try {
      for (const { feature, line } of read?.(readFileSync(path, "utf8"), path) ?? []) {
        const needs = lacking(feature, oldest);
        if (needs.length === 0) continue;
        const leave = Object.keys(allowed).find(
          (key) =>
            `${feature}.`.startsWith(`${key}.`) && (allowed[key].only?.includes(name) ?? true),
        );
        if (leave) unneeded.delete(leave);
        else problems.add(`${name}:${line}: ${feature} needs ${needs.join(", ")}`);
      }
    } catch (error) {
      if (!error.loc) throw error;
      problems.add(`${name}:${error.loc.line}: this syntax is too new. ${error.message}`);
    }
  }
  return [...problems, ...[...unneeded].map((name) => `browsers.json: nothing needs ${name}`)];
}

/**
 * A page's own scripts must be ES5, since they speak to the browsers that cannot run the rest.
 * @param {string} source
 * @returns {Use[]}
 */
function pageUses(source) {
  const lineOf = (index) => source.slice(0, index).split("\n").length;
  for (const { 1: script, index } of source.matchAll(/<script>(.*?)<\/script>/gs)) {
    parse("\n".repeat(lineOf(index) - 1) + script, { ecmaVersion: 5 });
  }
  return [...source.matchAll(/<([a-z]\w*)([^>]*)>/g)].flatMap(({ 1: name, 2: rest, index }) => {
    const attributes = rest.replace(/"[^"]*"/g, "").match(/[a-z-]+/g) ?? [];
    const element = `html.elements.${name}`;
    const features = attributes.flatMap((a) => [`${element}.${a}`, `html.global_attributes.${a}`]);
    return [element, ...features]
      .filter(known)
      .map((feature) => ({ feature, line: lineOf(index) }));
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const web = fileURLToPath(new URL("..", import.meta.url));
  const problems = check(web, JSON.parse(readFileSync(join(web, "browsers.json"), "utf8")));
  for (const problem of problems) console.error(problem);
  if (problems.length > 0) {
    console.error("Do without it, reach it with `?.`, or say in browsers.json why it is safe.");
    process.exitCode = 1;
  }
}
