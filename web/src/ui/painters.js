// How each widget is drawn. A node's `guess` overrides its fields while the server is behind.

import { css, WHITE } from "../render/colors.js";
import { enterBox } from "../render/painters.js";
import { drawText } from "../render/text.js";
import { contentArea } from "./picking.js";
import { inkOn, mix, outline, plate, THEME } from "./skin.js";

/** @import { Painter, Renderer } from "../render/renderer.js" */
/** @import { Node } from "../render/world.js" */
/** @typedef {CanvasRenderingContext2D} Context */

/** The gap between a field's or a header's edge and its text. */
export const PADDING = 14;
const DISABLED_ALPHA = 0.45;

/**
 * Draws a widget's own box.
 * @param {Context} ctx
 * @param {Node} node
 * @param {Renderer} renderer
 * @param {number} plain
 */
function body(ctx, node, renderer, plain, { texture, color } = node) {
  const [width, height] = node.size;
  const turnOver = () => node.flip_y && ctx.transform(1, 0, 0, -1, 0, height);
  const skin = { texture, color, plain, radius: node.corner_radius, patch: node.patch_margin };
  turnOver();
  plate(ctx, renderer, [0, 0, width, height], skin);
  turnOver();
}

/**
 * Draws the part of a widget whose fields are named `<name>_texture` and so on.
 * @type {(ctx: Context, node: Node, renderer: Renderer, name: string, box: number[],
 *   plain: number, radius: number | number[]) => void}
 */
function part(ctx, node, renderer, name, box, plain, radius) {
  const [texture, color, patch] = ["texture", "color", "patch_margin"].map(
    (field) => node[`${name}_${field}`],
  );
  plate(ctx, renderer, box, { texture, color, plain, radius, patch });
}

/**
 * Draws one line in a strip at the top of a widget, cut off at its ends.
 * @type {(ctx: Context, text: string, color: number, font: string, fontSize: number,
 *   width: number, height: number) => void}
 */
function line(ctx, text, color, font, fontSize, width, height) {
  ctx.save();
  ctx.beginPath();
  ctx.rect(PADDING, 0, Math.max(0, width - 2 * PADDING), height);
  ctx.clip();
  Object.assign(ctx, { font, fillStyle: css(color), textAlign: "left" });
  ctx.textBaseline = "alphabetic";
  ctx.fillText(text, PADDING, height / 2 + fontSize * 0.36);
  ctx.restore();
}

/** @type {(ctx: Context, node: Node) => void} */
function focusRing(ctx, { focused, size, corner_radius }) {
  if (focused) outline(ctx, [-4, -4, size[0] + 8, size[1] + 8], corner_radius + 3, THEME.text, 2);
}

/** @type {(size: number[], margin: number[]) => number[]} */
const inset = ([width, height], [left, top, right, bottom]) => [
  left,
  top,
  width - left - right,
  height - top - bottom,
];

/** @type {Record<string, Painter>} */
export const PAINTERS = {
  image(ctx, node, renderer) {
    enterBox(ctx, node, renderer);
    body(ctx, node, renderer, WHITE);
  },

  button(ctx, node, renderer) {
    enterBox(ctx, node, renderer);
    const pressed = node.guess?.held ?? node.held;
    const state = node.disabled ? "disabled" : pressed ? "pressed" : node.hovered ? "hovered" : "";
    const texture = node[`texture_${state}`] ?? node.texture;
    const normal = node.color ?? (texture ? WHITE : THEME.accent);
    let color = node[`color_${state}`];
    const derived = !color && color !== 0 && !node[`texture_${state}`];
    if (derived && state === "pressed") color = mix(normal, 0, 0.3);
    if (derived && state === "hovered") color = mix(normal, WHITE, 0.15);
    const greyed = derived && state === "disabled";
    if (greyed && texture) ctx.globalAlpha *= DISABLED_ALPHA;
    else if (greyed) color = mix(normal, THEME.raised, 0.8);

    const [width, height] = node.size;
    const grow = node[`scale_${state}`] ?? 1;
    ctx.transform(grow, 0, 0, grow, (width * (1 - grow)) / 2, (height * (1 - grow)) / 2);
    body(ctx, node, renderer, normal, { ...node, texture, color: color ?? normal });
    focusRing(ctx, node);
    const plainInk = greyed ? THEME.muted : inkOn(node[`color_${state}`] ?? normal);
    if (greyed && !texture && node.label_color !== null) ctx.globalAlpha *= DISABLED_ALPHA;
    const ink = node.label_color ?? (texture ? THEME.text : plainInk);
    ctx.fillStyle = css(ink);
    ctx.font = renderer.assets.font(node.label_font, node.label_font_size, true);
    drawText(ctx, node, node.label, node.size, node.label_font_size, "center", "middle");
  },

  joystick(ctx, node, renderer) {
    enterBox(ctx, node, renderer);
    const { held, knob, base } = node.guess ?? node;
    const [width, height] = node.size;
    const radius = node.radius ?? Math.min(width, height) / 2;
    const [x, y] = base ?? [width / 2, height / 2];
    if (node.disabled) ctx.globalAlpha *= DISABLED_ALPHA;
    const ring = [x - radius, y - radius, 2 * radius, 2 * radius];
    const { texture, color } = node;
    plate(ctx, renderer, ring, { texture, color, plain: 0x222b4ab3, radius });
    if (!texture) outline(ctx, ring, radius, held ? THEME.muted : THEME.line, 2);
    const size = radius * 0.42;
    const [knobX, knobY] = [x + knob[0] * radius * 0.7, y + knob[1] * radius * 0.7];
    const box = [knobX - size, knobY - size, 2 * size, 2 * size];
    part(ctx, node, renderer, "knob", box, held ? THEME.accent : THEME.muted, size);
  },

  scrollbar(ctx, node, renderer) {
    enterBox(ctx, node, renderer);
    const { held, step } = node.guess ?? node;
    if (node.disabled) ctx.globalAlpha *= DISABLED_ALPHA;
    body(ctx, node, renderer, THEME.raised);
    focusRing(ctx, node);
    const axis = node.type === 0 ? 1 : 0;
    const bar = inset(node.size, node.bar_margin);
    bar[axis] += step * bar[axis + 2] * (1 - node.bar_size);
    bar[axis + 2] *= node.bar_size;
    const gap = node.bar_texture ? 0 : Math.min(4, bar[2] / 6, bar[3] / 6);
    const box = [bar[0] + gap, bar[1] + gap, bar[2] - 2 * gap, bar[3] - 2 * gap];
    const plain = mix(THEME.accent, WHITE, held ? 0.4 : node.hovered ? 0.15 : 0);
    part(ctx, node, renderer, "bar", box, plain, Math.max(0, node.corner_radius - gap));
  },

  progressbar(ctx, node, renderer) {
    enterBox(ctx, node, renderer);
    body(ctx, node, renderer, THEME.raised);
    const [x, y, width, height] = inset(node.size, node.fill_margin);
    const { value } = node;
    const filled =
      node.type === 0
        ? [x, y, width * value, height]
        : [x, y + height * (1 - value), width, height * value];
    ctx.save();
    if (!node.fill_texture) {
      ctx.beginPath();
      ctx.roundRect(x, y, width, height, node.corner_radius);
      ctx.clip();
    }
    part(ctx, node, renderer, "fill", filled, THEME.accent, 0);
    ctx.restore();
  },

  panel(ctx, node, renderer) {
    enterBox(ctx, node, renderer);
    const [width, height] = node.size;
    const radius = node.corner_radius;
    const header = Math.min(height, node.header_height);
    body(ctx, node, renderer, THEME.surface);
    if (!node.texture || node.header_texture || node.header_color !== null) {
      const corners = [radius, radius, 0, 0];
      part(ctx, node, renderer, "header", [0, 0, width, header], THEME.raised, corners);
    }
    if (!node.texture) outline(ctx, [0, 0, width, height], radius, THEME.line);
    const font = renderer.assets.font(node.title_font, node.title_font_size, true);
    const ink = node.title_color ?? inkOn((!node.header_texture && node.header_color) || 0);
    line(ctx, node.title, ink, font, node.title_font_size, width, header);
    if (node.can_resize && node.resize_margin > 0 && !node.texture) {
      ctx.beginPath();
      for (const reach of [12, 18]) {
        ctx.moveTo(width - reach, height - 6);
        ctx.lineTo(width - 6, height - reach);
      }
      Object.assign(ctx, { strokeStyle: css(THEME.muted), lineWidth: 1.5, lineCap: "round" });
      ctx.stroke();
    }
    ctx.save();
    ctx.beginPath();
    ctx.rect(...contentArea(node));
    ctx.clip();
    return true;
  },

  text_edit(ctx, node, renderer) {
    enterBox(ctx, node, renderer);
    const [width, height] = node.size;
    if (node.disabled) ctx.globalAlpha *= DISABLED_ALPHA;
    body(ctx, node, renderer, THEME.surface);
    if (node.focused) {
      // The input element is showing the text.
      outline(ctx, [0, 0, width, height], node.corner_radius, THEME.accent, 2);
      return;
    }
    if (!node.texture) outline(ctx, [0, 0, width, height], node.corner_radius, THEME.line);
    const text = node.guess?.text ?? node.text;
    const ink = text ? fieldInk(node) : (node.placeholder_color ?? THEME.muted);
    const font = renderer.assets.font(node.text_font, node.font_size, false);
    line(ctx, text || node.placeholder, ink, font, node.font_size, width, height);
  },
};

/** @type {(node: Node) => number} */
export const fieldInk = (node) => node.text_color ?? inkOn((!node.texture && node.color) || 0);
