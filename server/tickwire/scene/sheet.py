"""Which part of its texture a sprite shows."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from tickwire.geometry import Rect, Vector2

WHOLE = Rect(0, 0, 1, 1)


class Packing(NamedTuple):
    """How an atlas stored a frame."""

    texture: str
    size: Vector2
    """The frame's size before its clear border was trimmed away."""
    trim: Rect | None
    """Where the stored pixels lie in the frame, in fractions of `size`. None if they fill it."""
    turned: bool
    """Whether the pixels were stored a quarter turn clockwise."""


class Part(NamedTuple):
    """A part of a texture, in pixels. If `scalable`, one no larger than 1 is in fractions."""

    rect: Rect
    name: str = ""
    scalable: bool = False
    packing: Packing | None = None

    def in_pixels(self, texture: Vector2 | None) -> Rect:
        x, y, width, height = self.rect
        if not self.scalable or texture is None or max(width, height) > 1:
            return self.rect
        return Rect(x % 1 * texture.x, y % 1 * texture.y, width * texture.x, height * texture.y)


class Sheet:
    """A sprite's frames, and the one on show. `crop` is what it shows with no frame."""

    __slots__ = ("_own", "crop", "frames", "shown")

    def __init__(self) -> None:
        self._own: dict[int | str, Part] = {}
        self.frames: Mapping[int | str, Part] = self._own
        """It may be an atlas's table, which many sprites share."""
        self.shown: int | str | None = None
        self.crop: Part | None = None

    def add(self, key: int | str, part: Part) -> None:
        if self.frames is not self._own:
            self.frames = self._own = dict(self.frames)
        self._own[key] = part
