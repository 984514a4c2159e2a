// One sprite, drawn many times.

import { POSITION_STEPS, ROTATION_STEPS } from "../protocol.js";
import { paintSprite } from "./sprite.js";

/** @type {import("../render/kinds.js").Kind} */
export default {
  paint(ctx, node, renderer) {
    const { steps, floats } = node.positions;
    const positions = steps ? new Int16Array(steps) : new Float32Array(floats);
    const unit = steps ? 1 / POSITION_STEPS : 1;
    const rotations = new Int16Array(node.rotations ?? 0);
    const scales = new Float32Array(node.scales?.floats ?? 0);
    const alphas = new Uint8Array(node.alphas ?? 0);
    const [a, b, c, d, e, f] = node.matrix;
    const { scaleX, scaleY, x: deviceX, y: deviceY } = renderer.device;
    const m = [1, 0, 0, 1, 0, 0];
    const alpha = ctx.globalAlpha;

    for (let i = 0; i < node.count; i++) {
      const x = positions[2 * i] * unit;
      const y = positions[2 * i + 1] * unit;
      const scale = scales[i] ?? 1;
      if (alphas[i] === 0 || !Number.isFinite(x + y + scale)) continue;
      const degrees = ((rotations[i] ?? 0) * 360) / ROTATION_STEPS;
      const angle = (degrees * Math.PI) / 180;
      const cos = Math.cos(angle) * scale;
      const sin = Math.sin(angle) * scale;
      m[0] = a * cos + c * sin;
      m[1] = b * cos + d * sin;
      m[2] = c * cos - a * sin;
      m[3] = d * cos - b * sin;
      m[4] = a * x + c * y + e;
      m[5] = b * x + d * y + f;
      ctx.setTransform(
        m[0] * scaleX,
        m[1] * scaleY,
        m[2] * scaleX,
        m[3] * scaleY,
        m[4] * scaleX + deviceX,
        m[5] * scaleY + deviceY,
      );
      ctx.globalAlpha = (alpha * (alphas[i] ?? 255)) / 255;
      paintSprite(ctx, node, renderer, m, degrees);
    }
  },
};
