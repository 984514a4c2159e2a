// Supplies what the oldest browsers that we support lack. Newer ones never load this.

export function supplyMissing() {
  // Safari before 16, and Chrome before 99.
  for (const { prototype } of [CanvasRenderingContext2D, Path2D]) prototype.roundRect ??= roundRect;
  // Chrome before 95 and 100.
  window.reportError ??= (error) =>
    setTimeout(() => {
      throw error;
    });
  AbortSignal.prototype.throwIfAborted ??= function () {
    if (this.aborted) throw new DOMException("The operation was aborted.", "AbortError");
  };
  // Without `overflow: clip`, focusing a widget that is partly off the screen scrolls the stage.
  const stage = document.getElementById("stage");
  stage?.addEventListener("scroll", () => stage.scrollTo(0, 0));
}

/**
 * The canvas's own method, for corners that are circular.
 * @this {CanvasPath}
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 * @param {any} [radii] A number, or one to four of them, clockwise from the corner at (x, y).
 */
function roundRect(x, y, width, height, radii = 0) {
  const [a, b = a, c = a, d = b] = [radii].flat();
  const [across, down] = [Math.abs(width), Math.abs(height)];
  const room = [across / (a + b), across / (c + d), down / (a + d), down / (b + c)];
  const fit = Math.min(1, ...room.filter((share) => !Number.isNaN(share)));
  const [right, bottom] = [x + width, y + height];
  this.moveTo(x + Math.sign(width) * a * fit, y);
  this.arcTo(right, y, right, bottom, b * fit);
  this.arcTo(right, bottom, x, bottom, c * fit);
  this.arcTo(x, bottom, x, y, d * fit);
  this.arcTo(x, y, right, y, a * fit);
  this.closePath();
  this.moveTo(x, y);
}
