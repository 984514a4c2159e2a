"""One room's copy of a layer: what it has changed, and what its players are sent."""

from __future__ import annotations

import struct
from collections.abc import Sequence, Sized
from typing import TYPE_CHECKING, Any
from zlib import crc32

import numpy as np

from tickwire.geometry import Transform
from tickwire.maps.level import Cells, Layer, Level, check_size
from tickwire.maps.packing import pack
from tickwire.model import SceneCore, System
from tickwire.scene import Node2D

if TYPE_CHECKING:
    from tickwire.maps.layer import MapLayer
    from tickwire.maps.solids import Solid
    from tickwire.maps.tile_map import MapNode

_WORTH_PACKING = 2000
"""With more changes than this in one frame, the whole layer is likely to be smaller."""
_GROWTH = 16
"""An infinite layer grows by at least this many cells."""


class LayerNode(Node2D):
    """A change to a cell is the field `@column,row`, and one to an object is `#place`.

    The page's copy of the node thus collects changes until it is next drawn. A cell's change
    carries the layer's `revision`, by which the page knows one that its cells already include.
    """

    feature = "maps"
    bulky = True
    handle: MapLayer

    map: MapNode
    level: Level
    data: Layer
    cells: Cells
    """The level's own array, until this room changes a cell."""
    values: Cells | None
    corner: tuple[int, int]
    removed: set[int]
    """The places of the objects that the game has removed."""
    opacity: float
    """As saved, and with that of its groups."""
    collider: Solid | None = None
    revision = 0
    _checksum = 0
    _packed: dict[str, Any] | None = None

    def show(self, map: MapNode, data: Layer) -> None:
        self.map, self.level, self.data = map, map.level, data
        self.cells, self.values, self.corner = data.cells, data.values, data.corner
        self.removed = set()
        self.opacity = data.opacity * (
            self.parent.opacity if isinstance(self.parent, LayerNode) else 1
        )

    @property
    def solid_cells(self) -> Cells:
        return self.cells if self.values is None else self.values

    @property
    def checksum(self) -> int:
        """Of the cells as they are now, however they came to be so."""
        return crc32(self.cells.astype("<u4").tobytes()) if self.revision else self.data.checksum

    @property
    def to_scene(self) -> Transform:
        """The map from the layer's pixels, as the editor counts them, to the scene."""
        upright = Transform.of((0, 0), scale=(1, -1 if self.scene.y_is_up else 1))
        return self.pose.world_transform @ upright @ Transform.of(self.data.offset)

    def stack(self, cells: Cells, column: int, row: int) -> list[int]:
        """What a cell holds in each plane. Outside the layer, it holds nothing."""
        x, y = column - self.corner[0], row - self.corner[1]
        inside = 0 <= y < cells.shape[1] and 0 <= x < cells.shape[2]
        return cells[:, y, x].tolist() if inside else []

    def put(self, column: int, row: int, cell: int | None, value: int | None = None) -> None:
        """Replace what a cell shows, its IntGrid value, or both."""
        if not self.stack(self.cells, column, row):
            if self.level.infinite and not cell:
                return
            self._grow(column, row)
        if self.cells is self.data.cells:
            self.cells = self.cells.copy()
            self.values = None if self.values is None else self.values.copy()
        at = slice(None), row - self.corner[1], column - self.corner[0]
        if self.collider:
            self.collider.lay(column, row, -1)
        if value is not None and self.values is not None:
            self.values[at] = value
        shown = [cell or 0] + [0] * (len(self.cells) - 1)
        if cell is not None and shown != self.cells[at].tolist():
            self.cells[at] = shown
            self.revision, self._packed = self.revision + 1, None
            self._checksum = crc32(struct.pack("<qqI", column, row, cell), self._checksum)
            pending = self.scene.changes.restyled.get(self, ())
            self.changed("cells" if len(pending) > _WORTH_PACKING else f"@{column},{row}")
        if self.collider:
            self.collider.lay(column, row, 1)
            self.scene.get(SolidSystem).stale[self] = None

    def remove(self, place: int) -> None:
        if place not in self.removed:
            self.removed.add(place)
            self.changed(f"#{place}")
            if self.collider:
                self.scene.get(SolidSystem).stale[self] = None

    def encode(self, field: str) -> object:
        if field[0] == "#":
            return True
        if field[0] == "@":
            column, row = map(int, field[1:].split(","))
            return [self.revision, *self.stack(self.cells, column, row)]
        if field == "cells":
            if self._packed is None:
                self._packed = pack(self.cells) if self.revision else self.data.packed
            corner = self.corner if self.revision else self.data.corner
            return self._packed | {"corner": corner, "revision": self.revision}
        return super().encode(field)

    def record(self) -> dict[str, Any]:
        cells = {"cells": self.encode("cells")} if self.data.kind == "tiles" else {}
        return self._described() | cells

    def hashed(self) -> dict[str, Any]:
        # Packed cells are slow to make, and differ between builds of zlib.
        cells = self._checksum if self.revision else self.data.checksum
        return self._described() | {"cells": cells}

    def destroyed(self) -> None:
        super().destroyed()
        self.collider = None

    def _described(self) -> dict[str, Any]:
        data = self.data
        things = sorted(enumerate(data.things), key=lambda e: data.by_height * e[1].position.y)
        pieces = [
            [place, thing.cell, *thing.position, thing.rotation, *thing.box]
            for place, thing in things
            if thing.cell and thing.visible
        ]
        if data.picture:
            pieces.append([0, data.picture[0], 0, 0, 0, *data.picture[1]])
        plan = {
            "map": self.map.id,
            "grid": data.grid,
            "offset": data.offset,
            "opacity": self.opacity,
            "tint": data.tint.packed(),
            "parallax": [*data.parallax, *data.parallax_origin, data.zoom],
            "pieces": pieces,
            "repeat": data.repeat,
        }
        return super().record() | {"plan": plan} | {f"#{n}": True for n in sorted(self.removed)}

    def _grow(self, column: int, row: int) -> None:
        (_, rows, columns), (left, top) = self.cells.shape, self.corner
        if not self.level.infinite:
            raise IndexError(
                f"{self!r} has columns 0 to {columns - 1} and rows 0 to {rows - 1}, "
                f"so it has no cell ({column}, {row})."
            )
        if not self.cells.size:
            left, top = column, row
        short = (top - row, row + 1 - top - rows, left - column, column + 1 - left - columns)
        up, down, back, on = (n + _GROWTH if n > 0 else 0 for n in short)
        check_size(columns + back + on, rows + up + down)
        self.cells = np.pad(self.cells, ((0, 0), (up, down), (back, on)))
        self.corner = left - back, top - up
        self.changed("cells")


class SolidSystem(System):
    """Rebuilds changed outlines once, before the physics next needs them."""

    priority = 25

    def __init__(self, scene: SceneCore) -> None:
        super().__init__(scene)
        self.stale: dict[LayerNode, None] = {}
        self._y_is_up = scene.y_is_up

    def work(self) -> Sequence[Sized]:
        return [self.stale]

    def fixed_update(self, step: float) -> None:
        self.settle()

    def settle(self) -> None:
        if self._y_is_up != self.scene.y_is_up:
            self._y_is_up = not self._y_is_up
            layers = (node for node in self.scene.nodes.values() if isinstance(node, LayerNode))
            self.stale.update(dict.fromkeys(layers))
        while self.stale:
            collider = self.stale.popitem()[0].collider
            if collider and collider.body.alive:
                collider.lay_things()
                collider.update()
