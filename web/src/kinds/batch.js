// One sprite, drawn many times.

import { POSITION_STEPS, ROTATION_STEPS } from "../protocol.js";
import sprite from "./sprite.js";

/** @type {import("../render/kinds.js").Kind} */
export default {
  paint(ctx, node, renderer) {
    const { steps, floats } = node.positions;
    const positions = steps ? new Int16Array(steps) : new Float32Array(floats);
    const unit = steps ? 1 / POSITION_STEPS : 1;
    const rotations = new Int16Array(node.rotations ?? 0);
    const scales = new Float32Array(node.scales?.floats ?? 0);
    const alphas = new Uint8Array(node.alphas ?? 0);
    const { a, b, c, d, e, f } = ctx.getTransform();
    const alpha = ctx.globalAlpha;

    for (let i = 0; i < node.count; i++) {
      const x = positions[2 * i] * unit;
      const y = positions[2 * i + 1] * unit;
      const scale = scales[i] ?? 1;
      if (alphas[i] === 0 || !Number.isFinite(x + y + scale)) continue;
      const angle = ((rotations[i] ?? 0) * 2 * Math.PI) / ROTATION_STEPS;
      const cos = Math.cos(angle) * scale;
      const sin = Math.sin(angle) * scale;
      ctx.setTransform(
        a * cos + c * sin,
        b * cos + d * sin,
        c * cos - a * sin,
        d * cos - b * sin,
        a * x + c * y + e,
        b * x + d * y + f,
      );
      ctx.globalAlpha = (alpha * (alphas[i] ?? 255)) / 255;
      sprite.paint?.(ctx, node, renderer);
    }
  },
};
