"""Text, which the browser lays out."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, Unpack

from tickwire.geometry import ColorLike, Point, checks
from tickwire.scene.node import Drawn, drawn_color
from tickwire.scene.object import Box, ObjectOptions

if TYPE_CHECKING:
    from tickwire.scene.scene import Scene

Align = Literal["left", "center", "right"]
VerticalAlign = Literal["top", "middle", "bottom", "baseline"]


class Text(Box):
    """Text aligned in a box, and wrapped to its width. With no size, aligned on its position.

    `font` is a CSS font family, or the name of a font file in `assets/`. The server has no font
    metrics, so `size` is the box that was given and never the extent of the letters.
    """

    __slots__ = ()
    _kind = "text"

    text = Drawn("", checks.text)
    color = drawn_color("white")
    font_size = Drawn(20.0, checks.positive)
    font = Drawn("", checks.text)
    bold: Drawn[bool, bool] = Drawn(False, bool)
    align = Drawn("left", checks.one_of("left", "center", "right"))
    vertical_align = Drawn("top", checks.one_of("top", "middle", "bottom", "baseline"))

    def __init__(
        self,
        scene: Scene,
        text: str = "",
        *,
        size: Point = (0, 0),
        color: ColorLike = "white",
        font_size: float = 20.0,
        font: str = "",
        bold: bool = False,
        align: Align = "left",
        vertical_align: VerticalAlign = "top",
        **options: Unpack[ObjectOptions],
    ) -> None:
        super().__init__(scene, **options)
        with self._building():
            self.text, self.size, self.color = text, size, color
            self.font_size, self.font, self.bold = font_size, font, bold
            self.align, self.vertical_align = align, vertical_align

    def _restyled(self, field: str) -> None:
        if field == "font" and self.font.lower().endswith((".ttf", ".otf", ".woff", ".woff2")):
            self._look["font"] = self.scene.engine._assets.find(self._look.pop("font"))
        super()._restyled(field)
