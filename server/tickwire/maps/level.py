"""A map as it was read, whichever editor saved it. All of a game's rooms share one.

Lengths are in the map's pixels, with y down.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal
from zlib import crc32

import msgspec
import numpy as np
from numpy.typing import NDArray

from tickwire.geometry import Color, Rect, Transform, Vector2
from tickwire.maps.packing import pack

Cells = NDArray[np.uint32]
"""Tile numbers with their flips, by plane, row and column. Only LDtk stacks tiles in planes."""

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
NUMBER = (1 << 28) - 1
"""The bits of a cell that say which tile it holds."""
MOST_CELLS = 1 << 22
"""In one layer. A whole map may have four times as many."""

WHITE = Color.of("white")
NOWHERE = Vector2(0.0, 0.0)


class Sheet(msgspec.Struct, frozen=True, omit_defaults=True):
    """Consecutive tiles cut from one image, or filled with a colour. The client gets these."""

    first: int
    image: str
    width: float
    height: float
    count: int = 1
    columns: int = 1
    x: float = 0
    y: float = 0
    spacing: float = 0
    offset: tuple[float, float] = (0, 0)
    key: int | None = None
    """The image's colour that stands for transparency, as 0xRRGGBB."""
    color: int | None = None
    alpha: float = 1
    stretch: bool = False
    """Whether a tile is drawn at the size of its cell."""
    keep_aspect: bool = False

    def box_in(self, room: Vector2) -> Rect:
        """Where a tile lies that is stretched over a box of this size."""
        across, down = room.x / self.width, room.y / self.height
        if self.keep_aspect:
            across = down = min(across, down)
        width, height = self.width * across, self.height * down
        x, y = self.offset[0] * across, self.offset[1] * down
        return Rect(x + (room.x - width) / 2, y + (room.y - height) / 2, width, height)


@dataclass(frozen=True, slots=True)
class Thing:
    """An object, an entity or one of a tile's collision shapes."""

    position: Vector2
    box: Rect
    """Relative to `position`, and turned about it."""
    shape: str = "rectangle"
    rotation: float = 0.0
    points: tuple[Vector2, ...] = ()
    cell: int = 0
    id: int | str = 0
    name: str = ""
    type: str = ""
    text: str = ""
    visible: bool = True
    properties: dict[str, Any] = field(default_factory=dict)

    @property
    def transform(self) -> Transform:
        return Transform.of(self.position, self.rotation)

    def outline(self) -> list[Vector2]:
        """Its corners, in its layer's coordinates."""
        x, y, width, height = self.box
        points = list(self.points)
        if self.shape == "ellipse":
            spokes = (Vector2(0.5, 0).rotated(degrees) for degrees in range(0, 360, 15))
            points = [self.box.center + Vector2(s.x * width, s.y * height) for s in spokes]
        elif self.shape == "point":
            points = [NOWHERE]
        elif not points:
            corners = ((0, 0), (width, 0), (width, height), (0, height))
            points = [Vector2(x + across, y + down) for across, down in corners]
        return list(map(self.transform.apply, points))


@dataclass(frozen=True, slots=True)
class TileFacts:
    """What a tileset says about one of its tiles."""

    type: str = ""
    properties: dict[str, Any] = field(default_factory=dict)
    shapes: tuple[Thing, ...] = ()
    frames: tuple[tuple[int, int], ...] = ()
    """The number of each frame's tile, and its milliseconds."""


@dataclass
class Layer:
    """Its offset, tint and parallax include those of the groups around it."""

    kind: Literal["tiles", "objects", "image", "group"]
    name: str
    grid: Vector2
    visible: bool = True
    opacity: float = 1.0
    tint: Color = WHITE
    offset: Vector2 = NOWHERE
    parallax: Vector2 = field(default=Vector2(1.0, 1.0))
    parallax_origin: Vector2 = NOWHERE
    zoom: float = 1.0
    properties: dict[str, Any] = field(default_factory=dict)
    cells: Cells = field(default_factory=lambda: np.zeros((1, 0, 0), np.uint32))
    corner: tuple[int, int] = (0, 0)
    """The column and row of the first cell."""
    values: Cells | None = None
    """An IntGrid's numbers, in one plane."""
    value_names: dict[int, str] = field(default_factory=dict)
    value_tiles: dict[int, int] = field(default_factory=dict)
    """The tile that shows each value, if the layer has no rules to draw it."""
    things: tuple[Thing, ...] = ()
    by_height: bool = False
    """Whether lower objects are drawn over higher ones."""
    picture: tuple[int, Rect] | None = None
    repeat: tuple[bool, bool] = (False, False)
    layers: tuple[Layer, ...] = ()
    outlines: dict[object, Any] = field(default_factory=dict)
    """What `solids` has traced of it, which no room changes."""

    @cached_property
    def packed(self) -> dict[str, Any]:
        return pack(self.cells)

    @cached_property
    def checksum(self) -> int:
        return crc32(self.cells.astype("<u4").tobytes())

    def tree(self) -> Iterator[Layer]:
        yield self
        for layer in self.layers:
            yield from layer.tree()


@dataclass
class Level:
    name: str
    grid: Vector2
    bounds: Rect = field(default=Rect())
    infinite: bool = False
    render_order: str = "right-down"
    background: Color | None = None
    properties: dict[str, Any] = field(default_factory=dict)
    layers: tuple[Layer, ...] = ()
    sheets: list[Sheet] = field(default_factory=list)
    """By rising `first`."""
    tilesets: dict[str, int] = field(default_factory=dict)
    """The number of each tileset's first tile."""
    facts: dict[int, TileFacts] = field(default_factory=dict)
    originals: dict[int, int] = field(default_factory=dict)
    """For a tile that is a shifted or faded copy, the number of the tile that it copies."""
    siblings: tuple[str, ...] = ()
    """The names of all levels in the file."""
    world_position: Vector2 = NOWHERE
    _cells: int = 0

    def sheet_of(self, number: int) -> Sheet | None:
        place = bisect_right(self.sheets, number, key=lambda sheet: sheet.first)
        sheet = self.sheets[place - 1] if place else None
        return sheet if sheet and number < sheet.first + sheet.count else None

    def facts_of(self, cell: int) -> TileFacts:
        return self.facts.get(self.number_of(cell), _PLAIN)

    def number_of(self, cell: int) -> int:
        return self.originals.get(cell & NUMBER, cell & NUMBER)

    def add_sheet(self, image: str, width: float, height: float, **more: Any) -> int:
        """Add tiles after all the others, and return the number of the first."""
        first = self.sheets[-1].first + self.sheets[-1].count if self.sheets else 1
        self.sheets.append(Sheet(first, image, width, height, **more))
        return first

    def blank(self, columns: int, rows: int, planes: int = 1) -> Cells:
        """Empty cells for a layer. Raises ValueError if they would pass a limit."""
        self._cells += planes * columns * rows
        check_size(columns, rows)
        if self._cells > 4 * MOST_CELLS:
            raise ValueError(f"its layers have more than {4 * MOST_CELLS:,} cells in all")
        return np.zeros((planes, rows, columns), np.uint32)

    @cached_property
    def palette(self) -> dict[str, Any]:
        """What the client needs to draw any tile."""
        frames = {str(n): facts.frames for n, facts in self.facts.items() if facts.frames}
        sheets = msgspec.to_builtins(self.sheets)
        return {"sheets": sheets, "frames": frames, "order": self.render_order}


def check_size(columns: int, rows: int) -> None:
    if min(columns, rows) < 0 or columns * rows > MOST_CELLS:
        raise ValueError(f"a layer holds up to {MOST_CELLS:,} cells, not {columns} by {rows}")


_PLAIN = TileFacts()
