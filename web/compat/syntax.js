// Finds the syntax that a module uses. Anything after ES2022 is refused by the parser itself.

import { parse } from "acorn";

/** @import { Use } from "./support.js" */

/** What ES2021 and ES2022 added, and what some browsers were late with. */
const FEATURES = {
  "classes.static.initialization_blocks": (node) => node.type === "StaticBlock",
  "classes.private_class_methods": (node) =>
    node.type === "MethodDefinition" && node.key.type === "PrivateIdentifier",
  "classes.private_class_fields_in": (node) =>
    node.operator === "in" && node.left.type === "PrivateIdentifier",
  "classes.private_class_fields": (node) => node.type === "PrivateIdentifier",
  "classes.public_class_fields": (node) => node.type === "PropertyDefinition",
  "operators.nullish_coalescing_assignment": (node) => /^(\?\?|\|\||&&)=$/.test(node.operator),
  "operators.await.top_level": (node, nested) =>
    !nested && (node.type === "AwaitExpression" || node.await),
  "builtins.RegExp.hasIndices": (node) => node.regex?.flags.includes("d"),
  "builtins.RegExp.unicodeSets": (node) => /v/.test(patternArguments(node)[1]?.value ?? ""),
  "regular_expressions.lookbehind_assertion": (node) => /(?<!\\)\(\?<[=!]/.test(pattern(node)),
};

/**
 * @param {string} source
 * @returns {Use[]}
 * @throws {SyntaxError} With a `loc`.
 */
export function syntaxUses(source) {
  const uses = [];
  const visit = (node, nested) => {
    for (const [name, matches] of Object.entries(FEATURES)) {
      if (matches(node, nested)) {
        uses.push({ feature: `javascript.${name}`, line: node.loc.start.line });
      }
    }
    for (const child of Object.values(node).flat()) {
      if (child?.type) visit(child, nested || node.type.includes("Function"));
    }
  };
  visit(parse(source, { ecmaVersion: 2022, sourceType: "module", locations: true }), false);
  return uses;
}

const patternArguments = (node) => (node.callee?.name === "RegExp" ? node.arguments : []);

function pattern(node) {
  const [given] = patternArguments(node);
  return (
    node.regex?.pattern ?? given?.value ?? given?.quasis?.map((q) => q.value.cooked).join() ?? ""
  );
}
