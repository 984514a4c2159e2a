// What MDN's compatibility data says of a feature, which is named by its path there.

import { createRequire } from "node:module";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** @typedef {Record<string, string>} Browsers A version for each of MDN's browser names. */
/** @typedef {{ feature: string, line: number }} Use */

/** @type {(feature: string) => any} */
const entry = (feature) =>
  feature
    .split(".")
    .reduce((part, key) => (part && Object.hasOwn(part, key) ? part[key] : null), data);

/** @type {(feature: string) => boolean} */
export const known = (feature) => Boolean(entry(feature)?.__compat);

/** @type {(feature: string) => string[]} */
export const children = (feature) =>
  Object.keys(entry(feature) ?? {}).filter((key) => key !== "__compat");

/** Orders versions. */
export const { compare } = new Intl.Collator("en", { numeric: true });

/**
 * The first version with the feature under its own name, even in part, or null if none has it.
 * @param {string} feature
 * @param {string} browser
 * @param {string} [prefix] Counts the feature under this prefix too.
 * @returns {string | null}
 */
export function since(feature, browser, prefix) {
  const spans = [entry(feature).__compat.support[browser] ?? []]
    .flat()
    .filter((span) => span.version_added && span.version_added !== "preview" && !span.flags)
    .filter((span) => !span.alternative_name && (!span.prefix || span.prefix === prefix));
  if (spans.every((span) => span.version_removed)) return null;
  return spans.map((span) => span.version_added.replace("≤", "")).sort(compare)[0];
}

/**
 * Says what each browser that lacks the feature would need, as in "Safari 16".
 * @param {string} feature
 * @param {Browsers} browsers
 * @param {string} [prefix]
 */
export function lacking(feature, browsers, prefix) {
  return Object.entries(browsers).flatMap(([browser, oldest]) => {
    const version = since(feature, browser, prefix);
    if (version && compare(version, oldest) <= 0) return [];
    return `${data.browsers[browser].name} ${version ?? "(no version)"}`;
  });
}
