// Lays text out in a box.

export const LINE_HEIGHT = 1.25;

const SHARE = { left: 0, top: 0, center: 0.5, middle: 0.5, right: 1, bottom: 1 };

/** @type {WeakMap<object, { text: string, font: string, width: number, lines: string[] }>} */
const layouts = new WeakMap();

/**
 * Draws text in the context's font and fill, in a box at the origin. A width of 0 never wraps.
 * @param {CanvasRenderingContext2D} ctx
 * @param {object} owner Its line breaks are remembered for as long as this lives.
 * @param {string} text
 * @param {number[]} size
 * @param {number} fontSize
 * @param {"left" | "center" | "right"} align
 * @param {"top" | "middle" | "bottom" | "baseline"} verticalAlign
 */
export function drawText(ctx, owner, text, [width, height], fontSize, align, verticalAlign) {
  let layout = layouts.get(owner);
  if (layout?.text !== text || layout.font !== ctx.font || layout.width !== width) {
    const lines = text.split(/\r?\n/).flatMap((line) => (width ? wrap(ctx, line, width) : line));
    layout = { text, font: ctx.font, width, lines };
    layouts.set(owner, layout);
  }
  const step = fontSize * LINE_HEIGHT;
  ctx.textAlign = align;
  ctx.textBaseline = "alphabetic";
  // Browsers disagree on where "middle" is. This centres capitals in their line in all of them.
  const baseline = step / 2 + fontSize * 0.36;
  const spare = height - step * layout.lines.length;
  const top = verticalAlign === "baseline" ? -baseline : spare * SHARE[verticalAlign];
  layout.lines.forEach((line, i) => {
    ctx.fillText(line, width * SHARE[align], top + i * step + baseline);
  });
}

/**
 * Breaks between words, and inside a word only if it is wider than the box.
 * @param {CanvasRenderingContext2D} ctx
 * @param {string} text
 * @param {number} width
 */
function wrap(ctx, text, width) {
  /** @param {string} piece */
  const fits = (piece) => ctx.measureText(piece.trimEnd()).width <= width;
  const lines = [""];
  for (const word of text.match(/\S+\s*|\s+/g) ?? []) {
    const pieces = fits(word)
      ? [word]
      : [...new Intl.Segmenter().segment(word)].map((s) => s.segment);
    for (const piece of pieces) {
      const line = lines[lines.length - 1];
      if (line === "" || fits(line + piece)) lines[lines.length - 1] += piece;
      else lines.push(piece);
    }
  }
  return lines.map((line) => line.trimEnd());
}
