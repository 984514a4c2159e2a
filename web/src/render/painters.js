// How each of the basic kinds of node is drawn.

import { css } from "./colors.js";
import { drawText } from "./text.js";

/** @import { Painter, Renderer } from "./renderer.js" */
/** @import { Node } from "./world.js" */

/**
 * Moves the origin to the top-left corner of a node's box, with y down, whatever the camera.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Node} node
 * @param {Renderer} renderer
 */
export function enterBox(ctx, { size, pivot }, { flipped }) {
  if (flipped) ctx.transform(1, 0, 0, -1, -pivot[0] * size[0], (1 - pivot[1]) * size[1]);
  else if (pivot[0] || pivot[1]) ctx.translate(-pivot[0] * size[0], -pivot[1] * size[1]);
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Node} node
 */
function fillAndOutline(ctx, node) {
  ctx.fillStyle = css(node.color);
  ctx.fill();
  if (node.outline !== null) stroke(ctx, node.outline, node.outline_width);
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {number} color
 * @param {number} width
 */
function stroke(ctx, color, width) {
  if (width === 0) return;
  ctx.strokeStyle = css(color);
  ctx.lineWidth = width;
  ctx.lineCap = ctx.lineJoin = "round";
  ctx.stroke();
}

/** @type {Record<string, Painter>} */
export const PAINTERS = {
  sprite(ctx, node, renderer) {
    const width = node.size[0];
    const height = node.size[1];
    enterBox(ctx, node, renderer);
    if (node.corner_radius > 0) {
      ctx.beginPath();
      ctx.roundRect(0, 0, width, height, node.corner_radius);
    }
    if (node.texture === null) {
      if (!renderer.inked) ctx.fillStyle = css(node.color);
      if (node.corner_radius > 0) ctx.fill();
      else ctx.fillRect(0, 0, width, height);
      return;
    }
    const image = renderer.assets.tinted(node.texture, node.color);
    if (!image) return;
    if (node.corner_radius > 0) {
      ctx.save();
      ctx.clip();
    }
    if (node.flip_x) ctx.transform(-1, 0, 0, 1, width, 0);
    if (node.flip_y) ctx.transform(1, 0, 0, -1, 0, height);
    ctx.globalAlpha *= (node.color & 255) / 255;
    ctx.imageSmoothingEnabled = node.smooth;
    const part = node.region;
    if (part) ctx.drawImage(image, part[0], part[1], part[2], part[3], 0, 0, width, height);
    else ctx.drawImage(image, 0, 0, width, height);
    if (node.corner_radius > 0) ctx.restore();
  },

  circle(ctx, node) {
    ctx.beginPath();
    ctx.arc(0, 0, node.radius, 0, 2 * Math.PI);
    fillAndOutline(ctx, node);
  },

  polygon(ctx, node) {
    ctx.beginPath();
    for (const [x, y] of node.points) ctx.lineTo(x, y);
    ctx.closePath();
    fillAndOutline(ctx, node);
  },

  line(ctx, node) {
    ctx.beginPath();
    for (let i = 0; i < node.points.length; i++) {
      const [x, y] = node.points[i];
      if (!node.joined && i % 2 === 0) ctx.moveTo(x, y);
      else ctx.lineTo(x, y);
    }
    stroke(ctx, node.color, node.width);
  },

  text(ctx, node, renderer) {
    enterBox(ctx, node, renderer);
    ctx.fillStyle = css(node.color);
    ctx.font = renderer.assets.font(node.font, node.font_size, node.bold);
    drawText(ctx, node, node.text, node.size, node.font_size, node.align, node.vertical_align);
  },
};
