import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { check } from "./check.js";
import { compare, since } from "./support.js";

const read = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
const { oldest } = JSON.parse(read("../browsers.json"));

const CONTEXT = "/** @type {CanvasRenderingContext2D} */ const ctx = self.ctx;";
const UNTYPED = "/** @type {any} */ const thing = 0;";

/** Each a file's ending, its text, and what must be said of it. */
const TOO_NEW = [
  ["js", `${CONTEXT} ctx.roundRect(0, 0, 1, 1);`, "CanvasRenderingContext2D.roundRect"],
  ["js", `${CONTEXT} ctx.letterSpacing = "1px";`, "letterSpacing"],
  ["js", `${CONTEXT} const { reset } = ctx;`, "reset"],
  ["js", `${UNTYPED} thing.toSorted();`, "toSorted"],
  ["js", "[1].toReversed();", "Array.toReversed"],
  ["js", "new Float32Array(1).with(0, 1);", "TypedArray.with"],
  ["js", "new Map().values().map(String);", "Iterator.map"],
  ["js", "new Set().union(new Set());", "Set.union"],
  ["js", "Object.groupBy([], String);", "Object.groupBy"],
  ["js", "Promise.withResolvers();", "withResolvers"],
  ["js", "AbortSignal.timeout(1);", "timeout_static"],
  ["js", "new OffscreenCanvas(1, 1);", "OffscreenCanvas"],
  ["js", "new window.DecompressionStream('gzip');", "DecompressionStream"],
  ["js", "requestIdleCallback(String);", "requestIdleCallback"],
  ["js", "navigator.vibrate(1);", "vibrate"],
  ["js", "Object.assign(document.body, { id: 'a' }).checkVisibility();", "checkVisibility"],
  ["js", "Object.assign(document.body, { popover: 'auto' });", "popover"],
  ["js", "addEventListener('scrollend', String);", "scrollend_event"],
  ["js", "document.body.focus({ focusVisible: true });", "options_focusVisible"],
  ["js", "document.createElement('search');", "html.elements.search"],
  ["js", `${UNTYPED} thing.style.containerType = "size";`, "container-type"],
  ["js", "export const STYLE = `a { text-wrap: balance; }`;", "text-wrap"],
  ["js", "class A { static {} }", "initialization_blocks"],
  ["js", "/(?<=a)b/.test('');", "lookbehind"],
  ["js", "new RegExp('(?<!a)b');", "lookbehind"],
  ["js", "/[a]/v.test('');", "syntax is too new"],
  ["js", "import a from './a.json' with { type: 'json' };", "syntax is too new"],
  ["css", "a { color: color-mix(in srgb, red, blue); }", "color-mix"],
  ["css", "a { overflow: clip; }", "overflow.clip"],
  ["css", "a { user-select: none; }", "user-select"],
  ["css", "a { height: 1cqh; }", "container_query_length_units"],
  ["css", "a { & b { top: 0; } }", "nesting"],
  ["css", "a { .b { top: 0; } }", "nesting"],
  ["css", "a:popover-open { top: 0; }", "popover-open"],
  ["css", "@container (width > 0) { a { top: 0; } }", "at-rules.container"],
  ["css", "@media (width > 1px) { a { top: 0; } }", "range_syntax"],
  ["html", "<div popover></div>", "popover"],
  ["html", "<script>const a = () => 1;</script>", "syntax is too new"],
];

const SOUND = [
  ["js", "navigator.vibrate?.(1); screen.orientation?.addEventListener('change', String);"],
  ["js", "class A { #b = [1].at(-1); toSpliced() {} } new A().toSpliced();"],
  ["js", `${UNTYPED} thing.forEach(String);`],
  ["css", "a { overflow: hidden; overflow: clip; -webkit-user-select: none; user-select: none; }"],
];

function checkFiles(files, allowed = {}) {
  const folder = mkdtempSync(join(tmpdir(), "compat-"));
  try {
    for (const [name, text] of Object.entries({ "index.html": "", ...files })) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), name.endsWith(".js") ? `${text}\nexport {};` : text);
    }
    return check(folder, { oldest, allowed });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

test("what an oldest browser lacks is found in any folder, and nothing else is", () => {
  const cases = [...TOO_NEW, ...SOUND].map(([ending, text, words], index) => ({
    name: `src/new/deep/${index}.${ending}`,
    text: `\n${text}`,
    words,
  }));
  const problems = checkFiles(Object.fromEntries(cases.map(({ name, text }) => [name, text])));
  const misjudged = cases.filter(({ name, words }) => {
    const said = problems.filter((problem) => problem.startsWith(`${name}:2: `)).join();
    return words ? !said.includes(words) : said;
  });
  assert.deepEqual(misjudged, []);
});

test("an allowance covers only its own files, and must be needed", () => {
  const files = { "src/a.css": "a { overflow: clip; }", "src/b.css": "a { overflow: clip; }" };
  const allowed = { "css.properties.overflow": { only: ["src/a.css"] }, "api.Gone": {} };
  assert.deepEqual(checkFiles(files, allowed), [
    "src/b.css:1: css.properties.overflow.clip needs Safari on iOS 16, Safari 16",
    "browsers.json: nothing needs api.Gone",
  ]);
});

test("the page turns away exactly the browsers that are older than it says", () => {
  const [script] = /<script>.*<\/script>/s.exec(read("../index.html"));
  const tested = [...script.matchAll(/\b(Object|Intl|window)\.(\w+) ?[&)]/g)].map(
    ([, of, name]) => {
      if (of !== "window") return `javascript.builtins.${of}.${name}`;
      return name === "Intl" ? "javascript.builtins.Intl" : `api.${name}`;
    },
  );
  for (const [browser, version] of Object.entries(oldest)) {
    const needed = tested.map((feature) => since(feature, browser)).sort(compare);
    assert.equal(needed.at(-1), version, browser);
    for (const text of [script, read("../../docs/devices.md")]) {
      assert.ok(text.includes(` ${version.replace(/\.0$/, "")}`), `${browser} ${version} is named`);
    }
  }
});
