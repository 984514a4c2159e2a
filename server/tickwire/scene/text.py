"""Text, which the browser lays out."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, Unpack

from tickwire.geometry import ColorLike, Insets, Point, Vector2, checks
from tickwire.model import Field, FontField, SceneCore, color_field, flag_field
from tickwire.scene.node2d import BoxNode
from tickwire.scene.object import Box, ObjectOptions

if TYPE_CHECKING:
    from tickwire.scene.scene import Scene

Align = Literal["left", "center", "right", "start", "end"]
VerticalAlign = Literal["top", "middle", "bottom", "baseline"]

_LINE_HEIGHT = 1.25  # In font sizes, as the client draws it.


class _Alignment(Field[str, str]):
    """An alignment that follows the text's anchors until the game sets it."""

    def __set__(self, text: Text, value: str) -> None:
        super().__set__(text, value)
        if self.name not in text.__core__.chosen:
            text.__core__.chosen += (self.name,)

    def follow(self, text: Text, value: str) -> None:
        if self.name not in text.__core__.chosen:
            super().__set__(text, value)


class TextNode(BoxNode):
    __slots__ = ("chosen",)
    handle: Text

    def __init__(self, handle: Text, scene: SceneCore, name: str) -> None:
        super().__init__(handle, scene, name)
        self.chosen: tuple[str, ...] = ()
        """The alignments that the game has set."""

    def size_in_cell(self, own: Vector2) -> Vector2:
        lines = self.handle.text.count("\n") + 1
        return Vector2(own.x, own.y or lines * self.handle.font_size * _LINE_HEIGHT)

    def placed(self, points: Insets) -> None:
        text = self.handle
        across, down = 0 if text.size.x else points.left, 0 if text.size.y else points.top
        Text.align.follow(text, {0.5: "center", 1: "right"}.get(across, "left"))
        Text.vertical_align.follow(text, {0.5: "middle", 1: "bottom"}.get(down, "top"))

    def changed(self, field: str) -> None:
        super().changed(field)
        if field == "align" and self.handle.align in ("start", "end"):
            self.scene.kinds.add("mirrored text")  # A page that cannot align it is told so.
        in_cell = self.outer is not None and self.outer.arranges
        if in_cell and field in ("text", "font_size") and self.scene.input_system is not None:
            self.scene.input_system.reshaped(self, field)


class Text(Box, node=TextNode, kind="text"):
    """Text aligned in a box, and wrapped to its width. With no size, aligned on its position.

    `font` is a CSS font family, or the name of a font file in `assets/`. The server has no font
    metrics, so `size` is the box that was given and never the extent of the letters.

    With no size and no alignment given, anchored text is aligned as it is anchored. The alignments
    "start" and "end" are left and right, the other way round in a right-to-left paragraph.
    """

    __slots__ = ()
    __core__: TextNode

    text = Field("", checks.text)
    color = color_field()
    font_size = Field(20.0, checks.positive)
    font = FontField()
    """A CSS font family, or the name of a font file in `assets/`."""
    bold = flag_field(False)
    align = _Alignment("left", checks.one_of("left", "center", "right", "start", "end"))
    """One of "left", "center", "right", "start" and "end"."""
    vertical_align = _Alignment("top", checks.one_of("top", "middle", "bottom", "baseline"))
    """One of "top", "middle", "bottom" and "baseline"."""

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
        super().__init__(scene, **options)
        with self.__core__.building():
            if isinstance(size, int | float):
                raise TypeError(f"A Text's size is its box. Did you mean font_size={size}?")
            self.text, self.size, self.color = text, size, color
            self.font_size, self.font, self.bold = font_size, font, bold
            if align is not None:
                self.align = align
            if vertical_align is not None:
                self.vertical_align = vertical_align
