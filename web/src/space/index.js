// Draws the layers that have a 3D camera.
//
// Each is drawn with WebGL2 off the page, then copied into the page's one canvas. So 2D layers can
// lie above and below it, and input needs to know nothing of 3D.

import { register } from "../render/kinds.js";
import { Gpu } from "./gpu.js";
import { survey } from "./survey.js";

/** @import { Client } from "../client.js" */

/** Denser screens cost a phone much more, and with antialiasing they look no better. */
const MAX_PIXEL_RATIO = 2;

/** @param {Client} client */
export function install(client) {
  const surface = document.createElement("canvas");
  const gl = surface.getContext("webgl2");
  /** @type {Gpu | null} */
  let gpu = null;

  // Phones take contexts away from pages in the background.
  surface.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
    gpu = null;
  });
  surface.addEventListener("webglcontextrestored", () => client.redraw());

  /** @type {import("../render/kinds.js").Kind["paintLayer"]} */
  const paintLayer = (ctx, scene, camera, renderer) => {
    if (!renderer.view || gl?.isContextLost()) return;
    const [width, height] = renderer.view.canvas;
    if (!gl) {
      ctx.save();
      ctx.font = `${Math.min(width, height) / 22}px system-ui, sans-serif`;
      ctx.fillStyle = "#eef2ff";
      ctx.textAlign = "center";
      ctx.fillText("This game needs a browser with WebGL 2.", width / 2, height / 2, width * 0.9);
      ctx.restore();
      return;
    }
    const thinning = Math.min(1, MAX_PIXEL_RATIO / devicePixelRatio);
    const across = Math.max(1, Math.round(width * renderer.device.scaleX * thinning));
    const down = Math.max(1, Math.round(height * renderer.device.scaleY * thinning));
    if (surface.width !== across) surface.width = across;
    if (surface.height !== down) surface.height = down;
    gpu ??= new Gpu(gl);
    gpu.draw(survey(scene, camera, renderer.ahead), camera, width / height);
    ctx.drawImage(surface, 0, 0, width, height);
  };
  // The camera draws every other 3D kind.
  register({ camera3d: { paintLayer } });
}
