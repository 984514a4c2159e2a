"""Which part of its texture a sprite shows."""

from __future__ import annotations

from typing import NamedTuple

from tickwire.geometry import Rect, Vector2

WHOLE = Rect(0, 0, 1, 1)


class Part(NamedTuple):
    """A part of a texture, in pixels. If `scalable`, one no larger than 1 is in fractions."""

    rect: Rect
    name: str = ""
    scalable: bool = False

    def in_pixels(self, texture: Vector2 | None) -> Rect:
        x, y, width, height = self.rect
        if not self.scalable or texture is None or max(width, height) > 1:
            return self.rect
        return Rect(x % 1 * texture.x, y % 1 * texture.y, width * texture.x, height * texture.y)


class Sheet:
    """A sprite's frames, and the one on show. `crop` is what it shows with no frame."""

    __slots__ = ("crop", "frames", "shown")

    def __init__(self) -> None:
        self.frames: dict[int | str, Part] = {}
        self.shown: int | str | None = None
        self.crop: Part | None = None
