"""Images and coloured boxes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Unpack

from tickwire.errors import suggest
from tickwire.geometry import ColorLike, Point, Rect, Vector2, checks
from tickwire.scene.node import Drawn, drawn_color
from tickwire.scene.object import Box, ObjectOptions

if TYPE_CHECKING:
    from tickwire.scene.scene import Scene

_UNTEXTURED_SIZE = Vector2(32.0, 32.0)


class Sprite(Box):
    """A texture from the game's `assets/` folder, tinted by `color`; with none, a coloured box.

    Until `size` is set, a sprite is as large as its texture or current frame.
    """

    __slots__ = ("_fitted", "_frame", "_frames")
    _kind = "sprite"

    color = drawn_color("white")
    corner_radius = Drawn(0.0, checks.not_negative)
    flip_x: Drawn[bool, bool] = Drawn(False, bool)
    flip_y: Drawn[bool, bool] = Drawn(False, bool)
    smooth: Drawn[bool, bool] = Drawn(True, bool)
    """Turn this off to keep pixel art sharp."""
    region = Drawn(None, checks.optional(checks.rect))
    """The part of the texture to show, in pixels from its top-left; None for all of it."""
    _texture = Drawn(None, checks.optional(checks.text))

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
        self._frames: dict[int | str, Rect] | None = None
        self._frame: int | str | None = None
        self._fitted = size is None
        with self._building():
            self.texture = texture
            self.color = color
            self.pivot = pivot
            self.corner_radius = corner_radius
            if size is not None:
                self.size = size

    @property
    def texture(self) -> str | None:
        return self._texture

    @texture.setter
    def texture(self, name: str | None) -> None:
        if name is not None:
            assets = self.scene.engine._assets
            name = assets.find(checks.checked(f"texture of {self!r}", checks.text, name))
            assets.image_size(name)
        self._texture = name
        self._fit()

    def add_frame(self, key: int | str, region: Iterable[float]) -> None:
        """Name a part of the texture, given as `(x, y, width, height)` in pixels."""
        if self._frames is None:
            self._frames = {}
        self._frames[key] = checks.checked(f"frame {key!r} of {self!r}", checks.rect, region)

    def slice_sheet(self, columns: int, rows: int = 1) -> None:
        """Cut the texture into equal frames numbered from 0, row by row, and show the first."""
        if self._texture is None or columns < 1 or rows < 1:
            raise ValueError(f"To be sliced, {self!r} needs a texture, a column and a row.")
        sheet = self.scene.engine._assets.image_size(self._texture)
        width, height = sheet.x / columns, sheet.y / rows
        for index in range(columns * rows):
            row, column = divmod(index, columns)
            self.add_frame(index, (column * width, row * height, width, height))
        self.frame = 0

    @property
    def frame(self) -> int | str | None:
        """The key of the frame on show, or None for the whole texture."""
        return self._frame

    @frame.setter
    def frame(self, key: int | str | None) -> None:
        frames = self._frames or {}
        if key is not None and key not in frames:
            hint = suggest(str(key), map(str, frames)) or f" Its frames are {list(frames)}."
            raise LookupError(f"{self!r} has no frame {key!r}.{hint}")
        self.region = None if key is None else frames[key]
        self._frame = key

    def _fit(self) -> None:
        if not self._fitted:
            return
        if self.region is not None:
            self.size = self.region[2:]
        elif self._texture is not None:
            self.size = self.scene.engine._assets.image_size(self._texture)
        else:
            self.size = _UNTEXTURED_SIZE
        self._fitted = True

    def _restyled(self, field: str) -> None:
        super()._restyled(field)
        if field == "size":
            self._fitted = False
        elif field == "region":
            self._fit()
