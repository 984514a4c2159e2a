// Finds the features that a style sheet relies on.

import { parse, walk } from "css-tree";
import { known, lacking } from "./support.js";

/** @import { Browsers, Use } from "./support.js" */

const UNITS = {
  viewport_percentage_units_dynamic: /^dv/,
  viewport_percentage_units_large: /^lv/,
  viewport_percentage_units_small: /^sv/,
  container_query_length_units: /^cq/,
};
const FUNCTIONS = ["", "color.", "gradient.", "image.", "easing-function.", "transform-function."];

/**
 * A declaration does not count if its rule has a fallback: an earlier value that every browser
 * takes, or the same property with the prefix that the others need.
 * @param {string} source
 * @param {Browsers} browsers
 * @returns {Use[]}
 */
export function styleUses(source, browsers) {
  const uses = [];
  const works = (declaration, prefix) =>
    valueFeatures(declaration).every((feature) => !lacking(feature, browsers, prefix).length);

  walk(parse(source, { positions: true, parseCustomProperty: true }), function (node) {
    let features = ruleFeatures(node, this).filter(known);
    if (node.type === "Declaration" && this.block) {
      const siblings = this.block.children.toArray();
      const earlier = siblings.slice(0, siblings.indexOf(node));
      const prefixed = siblings.some(({ property }) => property === `-webkit-${node.property}`);
      const covered =
        earlier.some((other) => other.property === node.property && works(other)) ||
        (prefixed && works(node, "-webkit-"));
      features = covered ? [] : valueFeatures(node);
    }
    for (const feature of features) uses.push({ feature, line: node.loc.start.line });
  });
  return uses;
}

function ruleFeatures(node, { rule }) {
  switch (node.type) {
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Rule":
    case "Raw":
      // The parser leaves a nested rule as raw text unless it starts with an ampersand.
      return rule && (node.type === "Rule" || node.value.includes("{"))
        ? ["css.selectors.nesting"]
        : [];
    case "Atrule":
      return [`css.at-rules.${node.name}`, rule ? "css.selectors.nesting" : ""];
    case "Feature":
      return [`css.at-rules.media.${node.name}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    default:
      return [];
  }
}

function valueFeatures({ property, value }) {
  // A prefixed property is meant for only some browsers.
  if (/^-\w/.test(property)) return [];
  const features = [`css.properties.${property}`];
  walk(value, ({ type, name, unit }) => {
    if (type === "Identifier") features.push(`css.properties.${property}.${name}`);
    if (type === "Function") features.push(...FUNCTIONS.map((kind) => `css.types.${kind}${name}`));
    if (type === "Dimension") {
      const family = Object.keys(UNITS).find((key) => UNITS[key].test(unit));
      features.push(`css.types.length.${family ?? unit}`);
    }
  });
  return features.filter(known);
}
