// Breaks a paragraph into lines. The browser says where a line may break, and the canvas measures.

/** Spaces at which a line may break. One that ends a line takes no room. */
const SPACE = /[ \t\u2000-\u2006\u2008-\u200b\u3000]/;
/** Punctuation that keeps to its word even across a space, as French writes it. */
const CLINGING = /^ [!?;:)\]}]+( |$)/;
/** How many characters past a line's end are read. Thai finds its breaks from whole words. */
const LOOKAHEAD = 24;
const PROBE_LINE = 100;

const segmenter = new Intl.Segmenter();
/** @type {HTMLElement | undefined} */
let probe;

/**
 * Characters as a reader counts them: a flag, or a letter with its accents, is one.
 * @type {(text: string) => string[]}
 */
export const graphemes = (text) => Array.from(segmenter.segment(text), (s) => s.segment);

/**
 * Breaks inside a word only if it is wider than the box.
 * @param {string} text
 * @param {(line: string) => boolean} fits
 */
export function wrap(text, fits) {
  if (fits(text)) return [text];
  const letters = graphemes(text);
  /** @type {(start: number, end: number) => string} */
  const line = (start, end) => {
    while (end > start && SPACE.test(letters[end - 1])) end--;
    return letters.slice(start, end).join("");
  };
  const lines = [];
  for (let start = 0, end = 0; start < letters.length; start = end) {
    end = start + 1;
    for (let step = 32; step >= 1; step /= 2) {
      while (end + step <= letters.length && fits(line(start, end + step))) end += step;
    }
    while (SPACE.test(letters[end] ?? "")) end++;
    /** @param {number} at */
    const shown = (at) => line(start, at).replace(/\xad$/, at < letters.length ? "-" : "");
    if (end < letters.length) {
      let at = lastBreak(letters, start, end);
      while (at > start && !fits(shown(at))) at = lastBreak(letters, start, at - 1);
      if (at > start) end = at;
    }
    lines.push(shown(end));
  }
  return lines;
}

/**
 * The last index, up to `end`, at which a line may begin. It is `start` if there is none.
 * @type {(letters: string[], start: number, end: number) => number}
 */
function lastBreak(letters, start, end) {
  let word = end;
  for (; word > start; word--) {
    if (letters[word - 1] !== " " || letters[word] === " ") continue;
    const around = letters.slice(word - 1, word + 4).join("");
    const opened = "([{".includes(letters[word - 2]);
    if (!opened && !CLINGING.test(around)) break;
  }
  if (word === end || /^\w+$/.test(letters.slice(word, end + 1).join(""))) return word;

  // In a box of no width, the browser takes every break that Unicode allows.
  if (!probe) {
    probe = document.body.appendChild(document.createElement("div"));
    probe.style.cssText = `position:fixed;top:0;width:0;contain:strict;visibility:hidden;
      font:16px/${PROBE_LINE}px sans-serif;line-break:strict`;
  }
  const piece = letters.slice(word, end + LOOKAHEAD).join("");
  const node = new Text(piece.replaceAll(" ", "\xa0"));
  probe.replaceChildren(node);
  const range = new Range();
  range.setStart(node, 0);
  let offset = letters.slice(word, end + 1).join("").length;
  const row = () => {
    range.setEnd(node, offset);
    return Math.floor(range.getBoundingClientRect().bottom / PROBE_LINE);
  };
  const last = row();
  for (; end > word; end--) {
    offset -= letters[end].length;
    if (row() < last) break;
  }
  node.remove();
  return end;
}
