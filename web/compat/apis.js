// Finds the Web APIs and built-ins that modules use. Types say whose member each name is.

import ts from "typescript";
import { styleUses } from "./styles.js";
import { children, known, lacking } from "./support.js";

/** @import { Browsers, Use } from "./support.js" */

const OPTIONS = { allowJs: true, strict: true, target: ts.ScriptTarget.ESNext, types: [] };
const SCOPES = ["javascript.builtins", "javascript.builtins.Intl", "api"];
/** Every member in the data, by its own name. @type {Map<string, string[]>} */
const MEMBERS = new Map();
for (const owner of SCOPES.flatMap((scope) => children(scope).map((name) => `${scope}.${name}`))) {
  for (const name of children(owner)) {
    MEMBERS.set(name, [...(MEMBERS.get(name) ?? []), `${owner}.${name}`]);
  }
}
const LISTENS = /^(addEventListener|capture|listen)$/;
const STYLE_SHEET = /\{\s*[a-z-]+:[^{}]+;/;

export class ApiFinder {
  #program;
  #checker;
  #browsers;

  /**
   * @param {string[]} paths Every module, since their types depend on each other.
   * @param {Browsers} browsers
   */
  constructor(paths, browsers) {
    this.#program = ts.createProgram(paths, OPTIONS);
    this.#checker = this.#program.getTypeChecker();
    this.#browsers = browsers;
  }

  /**
   * What is reached through `?.` does not count, as the code then expects it to be missing.
   * @param {string} path
   * @returns {Use[]}
   */
  uses(path) {
    const file = this.#program.getSourceFile(path);
    const uses = [];
    const visit = (node) => {
      const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
      for (const feature of this.#features(node)) uses.push({ feature, line });
      if (ts.isStringLiteralLike(node) && STYLE_SHEET.test(node.text)) {
        for (const use of styleUses(node.text, this.#browsers)) {
          uses.push({ ...use, line: line + use.line - 1 });
        }
      }
      ts.forEachChild(node, visit);
    };
    visit(file);
    return uses;
  }

  #features(node) {
    const { parent } = node;
    if (ts.isPropertyAccessExpression(node)) {
      return this.#optional(node) ? [] : this.#member(node.expression, node.name.text, node);
    }
    if (ts.isElementAccessExpression(node) && ts.isStringLiteral(node.argumentExpression)) {
      return this.#member(node.expression, node.argumentExpression.text, node);
    }
    if (ts.isBindingElement(node) && ts.isObjectBindingPattern(parent)) {
      return this.#member(parent, (node.propertyName ?? node.name).getText(), node);
    }
    if (ts.isCallExpression(node)) return this.#arguments(node);
    if (!ts.isIdentifier(node) || parent.name === node || ts.isTypeOfExpression(parent)) return [];
    return this.#isBuiltIn(this.#checker.getSymbolAtLocation(node)) ? globals(node.text) : [];
  }

  /** Whether this is `a.b` in `a.b?.c`, or is a member of such a thing that a browser lacks. */
  #optional(node) {
    if (node.parent.questionDotToken && node.parent.expression === node) return true;
    const { expression: before } = node;
    if (!node.questionDotToken || !ts.isPropertyAccessExpression(before)) return false;
    return this.#member(before.expression, before.name.text, before).some(this.#lacks);
  }

  #lacks = (feature) => lacking(feature, this.#browsers).length > 0;

  #isBuiltIn(symbol) {
    const files = symbol?.declarations?.map((declaration) => declaration.getSourceFile()) ?? [];
    return files.some((file) => this.#program.isSourceFileDefaultLibrary(file));
  }

  #member(owner, name, node) {
    const type = this.#checker.getTypeAtLocation(owner).getNonNullableType();
    if (/(^|\.)style$/.test(owner.getText()) && known(cssProperty(name)))
      return [cssProperty(name)];
    if (type.flags & ts.TypeFlags.Any) {
      // Without a type, only a call or a name of two words is unlikely to be one of our own.
      const called = ts.isCallExpression(node.parent) && node.parent.expression === node;
      return called || /^[a-z]+[A-Z]/.test(name) ? this.#ofAnyOwner(name) : [];
    }
    return (type.isUnionOrIntersection() ? type.types : [type]).flatMap((each) => {
      const apparent = this.#checker.getApparentType(each);
      const symbol = apparent.getProperty(name);
      if (!this.#isBuiltIn(symbol)) return [];
      const declarers = symbol.declarations.map((d) => d.parent.name?.text ?? "");
      const names = [...this.#lineage(apparent), ...declarers, owner.getText()];
      if (names.includes("CSSStyleDeclaration") && known(cssProperty(name))) {
        return [cssProperty(name)];
      }
      const found = names.flatMap((owner) => members(owner, name)).slice(0, 1);
      return found.length === 0 && /^(window|globalThis|self)$/.test(owner.getText())
        ? globals(name)
        : found;
    });
  }

  /** The data lists a mixin's members under each interface that has them. */
  #lineage(type) {
    const bases = (type.target ?? type).getBaseTypes() ?? [];
    return [type.symbol?.name ?? "", ...bases.flatMap((base) => this.#lineage(base))];
  }

  /** A member counts only if it is too new in everything that has one of that name. */
  #ofAnyOwner(name) {
    const found = MEMBERS.get(name)?.filter(known) ?? [];
    const ours = this.#ownNames().has(name);
    return !ours && found.every(this.#lacks) ? found.slice(0, 1) : [];
  }

  #names;
  #ownNames() {
    if (this.#names) return this.#names;
    this.#names = new Set();
    const visit = (node) => {
      const kinds = [ts.isClassElement, ts.isObjectLiteralElement, ts.isFunctionDeclaration];
      if (node.name && kinds.some((is) => is(node))) {
        this.#names.add(node.name.text);
      }
      ts.forEachChild(node, visit);
    };
    for (const path of this.#program.getRootFileNames()) visit(this.#program.getSourceFile(path));
    return this.#names;
  }

  /** The features that a call names in its arguments: events, elements, options and properties. */
  #arguments({ expression: callee, arguments: given }) {
    const name = (callee.name ?? callee).getText();
    const [first] = given;
    const keys = given
      .filter(ts.isObjectLiteralExpression)
      .flatMap((literal) => literal.properties.flatMap((property) => property.name?.text ?? []));
    if (callee.getText() === "Object.assign") {
      return keys.flatMap((key) => this.#member(first, key, first));
    }
    const [method] = this.#features(callee);
    const options = keys.flatMap((key) => [
      `${method}.options_${key}_parameter`,
      `${method}.options_parameter.options_${key}_parameter`,
    ]);
    const text = first && ts.isStringLiteral(first) ? first.text : "";
    if (name === "createElement") options.push(`html.elements.${text}`);
    if (name === "setProperty") options.push(`css.properties.${text}`);
    if (name === "getContext") options.push(`${method}.${text}_context`);
    const events = LISTENS.test(name) && !callee.questionDotToken;
    return [...options.filter(known), ...(events ? this.#ofAnyOwner(`${text}_event`) : [])];
  }
}

const cssProperty = (name) =>
  `css.properties.${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** @type {(name: string) => string[]} */
const globals = (name) =>
  [`javascript.builtins.${name}`, `api.${name}`, `api.Window.${name}`].filter(known).slice(0, 1);

/** The data's names for a member, given TypeScript's name for its owner. */
function members(owner, name) {
  const plain = owner
    .replace(/^Readonly|Constructor$/, "")
    .replace(/^(Big)?(Ui|I)nt\d+(Clamped)?Array$|^Float\d+Array$/, "TypedArray")
    .replace(/^IteratorObject$/, "Iterator");
  const forms = [name, `${name}_static`, name.replace(/^on(.+)/, "$1_event")];
  return SCOPES.flatMap((scope) => forms.map((form) => `${scope}.${plain}.${form}`)).filter(known);
}
