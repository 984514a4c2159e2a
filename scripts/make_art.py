"""Draw the demos' textures: a soft white glow, which they tint, and a nine-patch frame.

python scripts/make_art.py
"""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

EXAMPLES = Path(__file__).resolve().parents[1] / "server/tickwire/examples"


def glow(size: int = 96) -> Image.Image:
    across = np.linspace(-1, 1, size)
    strength = (1 - np.hypot(*np.meshgrid(across, across))).clip(0) ** 2
    image = Image.new("LA", (size, size), 255)
    image.putalpha(Image.fromarray((strength * 255).round().astype(np.uint8)))
    return image


def frame(size: int = 144) -> Image.Image:
    """A riveted plate whose border is a third of its size. It is drawn large, for smooth edges."""
    image = Image.new("RGBA", (720, 720), "#a78bfa00")
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, 719, 719), 190, fill="#2a2456", outline="#a78bfa", width=36)
    for x in (150, 570):
        for y in (150, 570):
            pen.ellipse((x - 36, y - 36, x + 36, y + 36), fill="#fbbf24")
    return image.resize((size, size), Image.Resampling.LANCZOS)


if __name__ == "__main__":
    frame().save(EXAMPLES / "gallery/assets/frame.png", optimize=True)
    for demo in ("starfall", "flap", "gallery", "hockey", "platformer", "tower"):
        glow().save(EXAMPLES / demo / "assets/glow.png", optimize=True)
