// A labelled box to press. Several pointers can hold it at once.

import { css, WHITE } from "../render/colors.js";
import { enterBox } from "../render/shapes.js";
import { drawText } from "../render/text.js";
import { body, DISABLED_ALPHA, focusRing } from "../ui/parts.js";
import { isDown } from "../ui/picking.js";
import { inkOn, mix, THEME } from "../ui/skin.js";

/** @type {import("../render/kinds.js").Kind} */
export default {
  paint(ctx, node, renderer) {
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
    drawText(
      ctx,
      node,
      node.label,
      node.size,
      node.label_font_size,
      "center",
      "middle",
      renderer.assets,
    );
  },

  attributes: (node) => ({ role: "button", tabindex: node.disabled ? null : 0 }),

  control: true,
  clickable: true,
  gesture: (_client, node, _start, taken) =>
    node.draggable && !taken ? undefined : (_point, phase) => ({ held: isDown(phase) }),
};
