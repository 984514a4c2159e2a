"""Images and coloured boxes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Unpack

from tickwire.errors import suggest
from tickwire.geometry import ColorLike, Point, Rect, Vector2, checks
from tickwire.model import Field, SceneCore, TextureField, color_field, flag_field
from tickwire.scene.node2d import BoxNode
from tickwire.scene.object import Box, ObjectOptions
from tickwire.scene.sheet import WHOLE, Part, Sheet

if TYPE_CHECKING:
    from tickwire.scene.scene import Scene

_UNTEXTURED_SIZE = Vector2(32.0, 32.0)


class SpriteNode(BoxNode):
    __slots__ = ("_sheet", "fitted")
    handle: Sprite

    def __init__(self, handle: Sprite, scene: SceneCore, name: str) -> None:
        super().__init__(handle, scene, name)
        self._sheet: Sheet | None = None
        self.fitted = False
        """Whether its size follows its texture."""

    @property
    def sheet(self) -> Sheet:
        self._sheet = self._sheet or Sheet()
        return self._sheet

    @property
    def texture_size(self) -> Vector2 | None:
        name = self.handle.texture
        return None if name is None else self.scene.context.assets.image_size(name)

    def crop(self, rect: Rect) -> None:
        """Show a part of the texture that is not a frame, and that follows a change of texture."""
        part = self.sheet.crop = Part(rect, scalable=True)
        self.sheet.shown, size = None, self.texture_size
        self.handle.region = part.in_pixels(size) if size and rect != WHOLE else None

    def fit(self) -> None:
        if self.fitted:
            region = self.handle.region
            self.handle.size = region[2:] if region else self.texture_size or _UNTEXTURED_SIZE
            self.fitted = True

    def changed(self, field: str) -> None:
        super().changed(field)
        if field == "size":
            self.fitted = False
        elif field in ("region", "texture"):
            self.fit()


class Sprite(Box, node=SpriteNode, kind="sprite"):
    """A texture from the game's `assets/` folder, tinted by `color`; with none, a coloured box.

    Until `size` is set, a sprite is as large as its texture or current frame.
    """

    __slots__ = ()
    __core__: SpriteNode

    color = color_field()
    corner_radius = Field(0.0, checks.not_negative)
    flip_x = flag_field(False)
    flip_y = flag_field(False)
    smooth = flag_field(True)
    """Turn this off to keep pixel art sharp."""
    region = Field(None, checks.optional(checks.rect))
    """The part of the texture to show, in pixels from its top-left; None for all of it."""
    texture = TextureField()

    def __init__(
        self,
        scene: Scene,
        texture: str | None = None,
        *,
        size: Point | None = None,
        color: ColorLike = "white",
        pivot: Point = (0, 0),
        corner_radius: float = 0.0,
        **options: Unpack[ObjectOptions],
    ) -> None:
        super().__init__(scene, **options)
        node = self.__core__
        node.fitted = size is None
        node.configure(texture=texture, color=color, pivot=pivot, corner_radius=corner_radius)
        node.fit() if size is None else node.configure(size=size)

    def add_frame(self, key: int | str, region: Iterable[float]) -> None:
        """Name a part of the texture, given as `(x, y, width, height)` in pixels."""
        rect = checks.checked(f"frame {key!r} of {self!r}", checks.rect, region)
        self.__core__.sheet.frames[key] = Part(rect)

    def slice_sheet(self, columns: int, rows: int = 1) -> None:
        """Cut the texture into equal frames numbered from 0, row by row, and show the first."""
        sheet = self.__core__.texture_size
        if sheet is None or columns < 1 or rows < 1:
            raise ValueError(f"To be sliced, {self!r} needs a texture, a column and a row.")
        width, height = sheet.x / columns, sheet.y / rows
        for index in range(columns * rows):
            row, column = divmod(index, columns)
            self.add_frame(index, (column * width, row * height, width, height))
        self.frame = 0

    @property
    def frame(self) -> int | str | None:
        """The key of the frame on show, or None for the whole texture."""
        return self.__core__.sheet.shown

    @frame.setter
    def frame(self, key: int | str | None) -> None:
        node = self.__core__
        frames = node.sheet.frames
        if key is not None and key not in frames:
            hint = suggest(str(key), map(str, frames)) or f" Its frames are {list(frames)}."
            raise LookupError(f"{self!r} has no frame {key!r}.{hint}")
        self.region = None if key is None else frames[key].in_pixels(node.texture_size)
        node.sheet.shown = key
