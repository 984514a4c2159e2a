"""Text, which the browser lays out."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, Unpack, cast

from tickwire.geometry import ColorLike, Insets, Point, Vector2, checks
from tickwire.scene.node import Drawn, Node, drawn_color
from tickwire.scene.object import Box, ObjectOptions

if TYPE_CHECKING:
    from tickwire.scene.scene import Scene

Align = Literal["left", "center", "right"]
VerticalAlign = Literal["top", "middle", "bottom", "baseline"]

_FONT_FILES = (".ttf", ".otf", ".woff", ".woff2")
_LINE_HEIGHT = 1.25  # In font sizes, as the client draws it.


class _Alignment(Drawn[str, str]):
    """An alignment that follows the text's anchors until the game sets it."""

    def __set__(self, node: Node, value: str) -> None:
        super().__set__(node, value)
        text = cast("Text", node)
        if self.name not in text._chosen:
            text._chosen += (self.name,)

    def follow(self, text: Text, value: str) -> None:
        if self.name not in text._chosen:
            super().__set__(text, value)


class DrawnFont(Drawn[str, str]):
    """Declares a CSS font family, or the name of a font file in `assets/`."""

    def __init__(self) -> None:
        super().__init__("", checks.text)

    def __set__(self, node: Node, name: str) -> None:
        if isinstance(name, str) and name.lower().endswith(_FONT_FILES):
            name = node.scene.engine._assets.find(name)
        super().__set__(node, name)


class Text(Box):
    """Text aligned in a box, and wrapped to its width. With no size, aligned on its position.

    `font` is a CSS font family, or the name of a font file in `assets/`. The server has no font
    metrics, so `size` is the box that was given and never the extent of the letters.

    With no size and no alignment given, anchored text is aligned as it is anchored.
    """

    __slots__ = ("_chosen",)
    _kind = "text"

    text = Drawn("", checks.text)
    color = drawn_color("white")
    font_size = Drawn(20.0, checks.positive)
    font = DrawnFont()
    bold: Drawn[bool, bool] = Drawn(False, bool)
    align = _Alignment("left", checks.one_of("left", "center", "right"))
    vertical_align = _Alignment("top", checks.one_of("top", "middle", "bottom", "baseline"))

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
        align: Align | None = None,
        vertical_align: VerticalAlign | None = None,
        **options: Unpack[ObjectOptions],
    ) -> None:
        self._chosen: tuple[str, ...] = ()
        super().__init__(scene, **options)
        with self._building():
            if isinstance(size, int | float):
                raise TypeError(f"A Text's size is its box. Did you mean font_size={size}?")
            self.text, self.size, self.color = text, size, color
            self.font_size, self.font, self.bold = font_size, font, bold
            if align is not None:
                self.align = align
            if vertical_align is not None:
                self.vertical_align = vertical_align

    def _size_in_cell(self, own: Vector2) -> Vector2:
        lines = self.text.count("\n") + 1
        return Vector2(own.x, own.y or lines * self.font_size * _LINE_HEIGHT)

    def _placed(self, points: Insets) -> None:
        across = 0 if self.size.x else points.left
        down = 0 if self.size.y else points.top
        Text.align.follow(self, {0.5: "center", 1: "right"}.get(across, "left"))
        Text.vertical_align.follow(self, {0.5: "middle", 1: "bottom"}.get(down, "top"))

    def _restyled(self, field: str) -> None:
        super()._restyled(field)
        in_cell = isinstance(self._parent, Node) and self._parent._kind == "container"
        if in_cell and field in ("text", "font_size") and self.scene._input_system is not None:
            self.scene._input_system._reshaped(self, field)
