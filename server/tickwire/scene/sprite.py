"""Images and coloured boxes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Unpack

from tickwire.errors import suggest
from tickwire.geometry import ColorLike, Point, Rect, Vector2, checks
from tickwire.model import Field, SceneCore, TextureField, color_field, flag_field
from tickwire.scene.node2d import BoxNode
from tickwire.scene.object import Box, ObjectOptions
from tickwire.scene.sheet import WHOLE, Packing, Part, Sheet

if TYPE_CHECKING:
    from tickwire.scene.scene import Scene

_UNTEXTURED_SIZE = Vector2(32.0, 32.0)
_FRAMES_LISTED = 12


class _Region(Field[Rect | None, Iterable[float] | None]):
    """A region that the game sets is shown as it is, whatever frame of an atlas came before."""

    def __set__(self, sprite: Sprite, value: Iterable[float] | None) -> None:
        super().__set__(sprite, value)
        sprite.__core__.unpack(None)

    def show(self, sprite: Sprite, region: Rect, packing: Packing) -> None:
        before = sprite.__core__._packing
        # A game may have put a repainted copy of the sheet in its place.
        if before is None or before.texture != packing.texture or sprite.texture is None:
            sprite.texture = packing.texture
        super().__set__(sprite, region)
        sprite.__core__.unpack(packing)


class SpriteNode(BoxNode):
    __slots__ = ("_packing", "_sheet", "fitted")
    handle: Sprite

    trim = Field(None, checks.optional(checks.rect))
    turned = flag_field(False)

    def __init__(self, handle: Sprite, scene: SceneCore, name: str) -> None:
        super().__init__(handle, scene, name)
        self._sheet: Sheet | None = None
        self._packing: Packing | None = None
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

    def show(self, key: int | str | None) -> None:
        """Show a frame of its sheet, or with None the whole texture."""
        sprite, frames = self.handle, self.sheet.frames
        if key is None:
            sprite.region = None
        elif (part := frames.get(key)) is None:
            raise LookupError(f"{self!r} has no frame {key!r}.{hint_at(key, frames, 'frames')}")
        elif part.packing is None:
            sprite.region = part.in_pixels(self.texture_size)
        elif key != self.sheet.shown or part.packing is not self._packing:
            Sprite.region.show(sprite, part.rect, part.packing)
        self.sheet.shown = key

    def unpack(self, packing: Packing | None) -> None:
        """Have its region drawn as an atlas stored it, or with None as it is."""
        if packing is not self._packing:
            self._packing = packing
            self.trim, self.turned = (packing.trim, packing.turned) if packing else (None, False)
            if self.trim or self.turned:
                self.scene.kinds.add("packed sprite")  # A page that cannot draw one is told so.
            self.fit()

    def fit(self) -> None:
        if self.fitted:
            region = self.handle.region
            if self._packing:
                self.handle.size = self._packing.size
            else:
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
    """A tint that multiplies the texture, or the colour of the box if there is none."""
    corner_radius = Field(0.0, checks.not_negative)
    flip_x = flag_field(False)
    flip_y = flag_field(False)
    smooth = flag_field(True)
    """Turn this off to keep pixel art sharp."""
    region = _Region(None, checks.optional(checks.rect))
    """The part of the texture to show, in pixels from its top-left; None for all of it."""
    texture = TextureField()
    """The name of a picture in `assets/`, or None."""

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
        self.__core__.sheet.add(key, Part(rect))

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
        self.__core__.show(key)


def hint_at(key: int | str, known: Iterable[int | str], what: str) -> str:
    """What to say after a name that is not among `known`: the nearest one, or the first few."""
    keys = list(known)
    more = f" and {len(keys) - _FRAMES_LISTED} more" if len(keys) > _FRAMES_LISTED else ""
    return suggest(str(key), map(str, keys)) or f" Its {what} are {keys[:_FRAMES_LISTED]}{more}."
