"""Colours."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import ImageColor

ColorLike = str | Sequence[float]
"""`"#ff8800"`, `"#ff880080"`, a CSS name such as `"tomato"`, or 3 or 4 numbers from 0 to 1."""


class Color(NamedTuple):
    """Red, green, blue and alpha in sRGB, each from 0 to 1."""

    r: float
    g: float
    b: float
    a: float = 1.0

    @staticmethod
    def of(value: ColorLike) -> Color:
        """Read any way of writing a colour. Raises ValueError for anything else."""
        hint = ""
        try:
            color = _named(value) if isinstance(value, str) else Color(*map(float, value))
            if all(0 <= channel <= 1 for channel in color):
                return color
            hint = "; its numbers go from 0 to 1, so divide bytes by 255"
        except (TypeError, ValueError):
            pass
        raise ValueError(
            f'expected a colour such as "#ff8800", "tomato" or (1, 0.5, 0), not {value!r}{hint}'
        )

    def packed(self) -> int:
        """This colour as 0xRRGGBBAA."""
        return int.from_bytes(round(channel * 255) for channel in self)


@lru_cache(maxsize=1024)
def _named(name: str) -> Color:
    return Color(*(channel / 255 for channel in ImageColor.getrgb(name)))
