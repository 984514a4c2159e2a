"""A layer of a map, and the objects on it."""

from __future__ import annotations

import math
from collections.abc import Iterable
from copy import deepcopy
from functools import cached_property
from numbers import Integral
from typing import Any, Unpack

from tickwire.errors import suggest
from tickwire.geometry import Point, Rect, Transform, Vector2, checks
from tickwire.maps.layer_node import LayerNode, SolidSystem
from tickwire.maps.level import FLIP_DIAGONAL, FLIP_X, FLIP_Y, NUMBER
from tickwire.maps.solids import Solid
from tickwire.physics import Body2D, ShapeOptions
from tickwire.scene import Object


class MapLayer(Object, node=LayerNode, kind="map_layer"):
    """One of a `TileMap`'s children. Its own children are drawn over it, and under later layers.

    Columns and rows count from the map's top left, as in the editor, whichever way y points.
    """

    __core__: LayerNode

    def __init__(self, *given: object, **options: object) -> None:
        raise TypeError("Only a TileMap makes layers. Find one with its layer(name).")

    @property
    def kind(self) -> str:
        """One of "tiles", "objects", "image" and "group"."""
        return self.__core__.data.kind

    @cached_property
    def properties(self) -> dict[str, Any]:
        """The layer's custom properties."""
        return deepcopy(self.__core__.data.properties)

    @property
    def cells(self) -> Rect:
        """Its first column and row, and how many it has of each."""
        return Rect(*self.__core__.corner, *self.__core__.cells.shape[:0:-1])

    @property
    def objects(self) -> list[MapObject]:
        """Its objects or entities, in the order that they were saved."""
        node = self.__core__
        return [MapObject(node, n) for n in range(len(node.data.things)) if n not in node.removed]

    def cell_at(self, point: Point) -> tuple[int, int]:
        """The column and row at a point of the scene."""
        node = self.__core__
        x, y = node.to_scene.inverse().apply(checks.checked("a point", checks.point, point))
        return math.floor(x / node.data.grid.x), math.floor(y / node.data.grid.y)

    def cell_center(self, column: int, row: int) -> Vector2:
        """The middle of a cell, in the scene."""
        width, height = self.__core__.data.grid
        return self.__core__.to_scene.apply(((column + 0.5) * width, (row + 0.5) * height))

    def get_tile(self, column: int, row: int) -> int:
        """The number of the tile in a cell, or of the top one of a stack. With none, it is 0."""
        return self.__core__.level.number_of(_top(self.__core__, column, row))

    def get_flips(self, column: int, row: int) -> tuple[bool, bool, bool]:
        """Whether a cell's tile is flipped in x, in y, and over its diagonal."""
        cell = _top(self.__core__, column, row)
        return bool(cell & FLIP_X), bool(cell & FLIP_Y), bool(cell & FLIP_DIAGONAL)

    def set_tile(
        self,
        column: int,
        row: int,
        tile: int,
        flip_x: bool = False,
        flip_y: bool = False,
        flip_diagonal: bool = False,
    ) -> None:
        """Put a tile in a cell, or empty it with 0. Players are sent only this cell.

        `flip_diagonal` swaps the tile's x and y, before `flip_x` and `flip_y` mirror it.
        """
        node = _with_cells(self.__core__, column, row, tile)
        if tile and (tile > NUMBER or node.level.sheet_of(tile) is None):
            raise ValueError(f"{node.map!r} has no tile {tile}. Find one with tile_number().")
        flips = FLIP_X * bool(flip_x) | FLIP_Y * bool(flip_y) | FLIP_DIAGONAL * bool(flip_diagonal)
        node.put(int(column), int(row), int(tile) and int(tile) | flips)

    def get_value(self, column: int, row: int) -> int:
        """A cell's number in an IntGrid layer, or 0."""
        node = _with_cells(self.__core__, column, row, values=True)
        return sum(node.stack(node.solid_cells, column, row))

    def set_value(self, column: int, row: int, value: int) -> None:
        """Change an IntGrid cell. LDtk's rules are not run again, but 0 clears the cell's tiles."""
        node = _with_cells(self.__core__, column, row, value, values=True)
        if value and value not in node.data.value_names:
            raise ValueError(f"{self!r} has the values {node.data.value_names}, not {value}.")
        node.put(int(column), int(row), node.data.value_tiles.get(value) if value else 0, value)

    def make_solid(
        self, only: Iterable[int | str] | str = (), **options: Unpack[ShapeOptions]
    ) -> Body2D:
        """Give this layer a static body that follows its outline, in place of any that it had.

        `only` chooses tiles by number or type, IntGrid values by number or name, or objects by
        name or type. `options` apply to every edge.
        """
        node = self.__core__
        node.require_alive()
        if self.kind not in ("tiles", "objects"):
            raise ValueError(f"{self!r} cannot be solid: it has no tiles or objects of its own.")
        chosen = frozenset([only] if isinstance(only, str | int) else only)
        names = {*node.data.value_names.values(), *(f.type for f in node.level.facts.values())}
        names |= {name for thing in node.data.things for name in (thing.name, thing.type)}
        for name in sorted(each for each in chosen - names if isinstance(each, str)):
            raise LookupError(f"Nothing in {self!r} is called {name!r}.{suggest(name, names)}")
        if old := self.find_component(Body2D):
            old.destroy()
        node.scene.get(SolidSystem).settle()
        node.collider, body = None, Body2D(self, fit=False)
        try:
            node.collider = Solid(node, body, chosen, options)
        except Exception:
            body.destroy()
            raise
        return body


class MapObject:
    """One of Tiled's objects, or LDtk's entities. Its points and sizes are in the scene."""

    def __init__(self, layer: LayerNode, place: int) -> None:
        self._node, self._place = layer, place
        self._thing = thing = layer.data.things[place]
        self.layer = layer.handle
        """The layer that it is on."""
        self.id = thing.id
        """Tiled's number for it, or LDtk's iid."""
        self.name = thing.name
        """Its name, or an entity's identifier."""
        self.type = thing.type
        """Its type, which Tiled also calls its class, or an entity's identifier."""
        self.shape = thing.shape
        """One of "rectangle", "ellipse", "point", "polygon", "polyline", "text" and "tile"."""
        self.text = thing.text
        """The words of a text object."""
        self.visible = thing.visible
        """Whether the editor shows it."""
        self.tile = layer.level.number_of(thing.cell)
        """The number of a tile object's tile, or 0."""

    def __repr__(self) -> str:
        return f"<MapObject {self.name or self.type or self.id!r}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, MapObject):
            return NotImplemented
        return other._node is self._node and other._place == self._place

    def __hash__(self) -> int:
        return hash((self._node.id, self._place))

    @cached_property
    def properties(self) -> dict[str, Any]:
        """Its custom properties, with those of its template and its tile."""
        return deepcopy(self._thing.properties)

    @property
    def position(self) -> Vector2:
        """The point that the editor places it by."""
        return self._to_scene.apply((0, 0))

    @property
    def center(self) -> Vector2:
        """The middle of its box."""
        return self._to_scene.apply(self._thing.box.center)

    @property
    def size(self) -> Vector2:
        """Its width and height before it is turned."""
        _, _, width, height = self._thing.box
        return Vector2(self._along(width, 0).length(), self._along(0, height).length())

    @property
    def rotation(self) -> float:
        """In degrees, as an object of the scene would need to be turned."""
        return self._along(1, 0).angle()

    @property
    def points(self) -> list[Vector2]:
        """Its corners, or a polyline's points."""
        return list(map(self._node.to_scene.apply, self._thing.outline()))

    def remove(self) -> None:
        """Take it off the map: it is no longer drawn, solid or listed."""
        self._node.require_alive()
        self._node.remove(self._place)

    @property
    def _to_scene(self) -> Transform:
        return self._node.to_scene @ self._thing.transform

    def _along(self, x: float, y: float) -> Vector2:
        return self._to_scene.apply((x, y)) - self.position


def _with_cells(node: LayerNode, *whole: int, values: bool = False) -> LayerNode:
    node.require_alive()
    if node.data.kind != "tiles" or (values and node.values is None):
        raise TypeError(f"{node!r} is not {'an IntGrid' if values else 'a tile'} layer.")
    for number in whole:
        if type(number) is not int and not isinstance(number, Integral):
            raise TypeError(
                f"Columns, rows and tiles of {node!r} are whole numbers, not {number!r}. "
                "cell_at() finds the cell at a point."
            )
    return node


def _top(node: LayerNode, column: int, row: int) -> int:
    stack = _with_cells(node, column, row).stack(node.cells, column, row)
    return next(filter(None, reversed(stack)), 0)
