// Lays text out in a box.

export const LINE_HEIGHT = 1.25;

const SHARE = { left: 0, top: 0, start: 0, center: 0.5, middle: 0.5, right: 1, bottom: 1, end: 1 };
const NEWLINE = /\r\n|[\n\v\f\r\x85\u2028\u2029]/;
const ISOLATED = /[\u2066-\u2068][^\u2069]*/g;
const LETTER = /[\p{L}\u061c\u200e\u200f]/u;
const LEFTWARD = /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\ud802\ud803\ud83a\ud83b]/;

/**
 * @typedef {[line: string, direction: "ltr" | "rtl"]} Line
 * @type {WeakMap<object, { text: string, font: string, width: number, lines: Line[] }>}
 */
const layouts = new WeakMap();

/**
 * A paragraph runs the way that its first letter does.
 * @param {string} text
 */
export const directionOf = (text) =>
  LEFTWARD.test(text.replace(ISOLATED, "").match(LETTER)?.[0][0] ?? "") ? "rtl" : "ltr";

/**
 * Draws text in the context's font and fill, in a box at the origin. A width of 0 never wraps.
 * @param {CanvasRenderingContext2D} ctx
 * @param {object} owner Its line breaks are remembered for as long as this lives.
 * @param {string} text
 * @param {number[]} size
 * @param {number} fontSize
 * @param {CanvasTextAlign} align
 * @param {"top" | "middle" | "bottom" | "baseline"} verticalAlign
 * @param {import("./assets.js").Assets} assets
 */
export function drawText(
  ctx,
  owner,
  text,
  [width, height],
  fontSize,
  align,
  verticalAlign,
  assets,
) {
  let layout = layouts.get(owner);
  if (layout?.text !== text || layout.font !== ctx.font || layout.width !== width) {
    /** @param {string} line */
    const fits = (line) => !width || ctx.measureText(line).width <= width;
    const paragraphs = text.split(NEWLINE);
    const needed = !paragraphs.every(fits);
    const wrap = width ? assets.wrapper(needed) : null;
    const lines = paragraphs.flatMap((paragraph) => {
      const direction = directionOf(paragraph);
      const broken = wrap?.(paragraph, fits) ?? [paragraph];
      return broken.map((line) => /** @type {Line} */ ([line, direction]));
    });
    layout = { text, font: ctx.font, width, lines };
    if (wrap || !needed) layouts.set(owner, layout);
  }
  const step = fontSize * LINE_HEIGHT;
  ctx.textAlign = align;
  ctx.textBaseline = "alphabetic";
  // Browsers disagree on where "middle" is. This centres capitals in their line in all of them.
  const baseline = step / 2 + fontSize * 0.36;
  const spare = height - step * layout.lines.length;
  const top = verticalAlign === "baseline" ? -baseline : spare * SHARE[verticalAlign];
  layout.lines.forEach(([line, direction], i) => {
    const mirrored = direction === "rtl" && (align === "start" || align === "end");
    ctx.direction = direction;
    ctx.fillText(line, width * Math.abs(+mirrored - SHARE[align]), top + i * step + baseline);
  });
}
