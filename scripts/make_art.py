"""Draw the one texture that the demos share: a soft white glow, which they tint.

python scripts/make_art.py
"""

from pathlib import Path

import numpy as np
from PIL import Image

EXAMPLES = Path(__file__).resolve().parents[1] / "server/tickwire/examples"


def glow(size: int = 96) -> Image.Image:
    across = np.linspace(-1, 1, size)
    strength = (1 - np.hypot(*np.meshgrid(across, across))).clip(0) ** 2
    image = Image.new("LA", (size, size), 255)
    image.putalpha(Image.fromarray((strength * 255).round().astype(np.uint8)))
    return image


if __name__ == "__main__":
    for demo in ("starfall", "flap", "hockey", "platformer", "tower"):
        glow().save(EXAMPLES / demo / "assets/glow.png", optimize=True)
