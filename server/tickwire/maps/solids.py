"""What a layer collides as."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from tickwire.geometry import Rect, Vector2
from tickwire.maps.level import FLIP_DIAGONAL, FLIP_X, FLIP_Y, NUMBER, Level, Sheet, Thing
from tickwire.maps.outline import Joined, Outline, Side, Spot, around, ring
from tickwire.physics import Body2D, ShapeOptions
from tickwire.physics.terrain import Terrain

if TYPE_CHECKING:
    from tickwire.maps.layer_node import LayerNode

MOST_EDGES = 50_000
_FINE = 64
"""Steps to a pixel."""
_SNAP = 0.75
"""A corner drawn within this many pixels of its tile's border was meant to be on it."""
_MOST_KEPT = 4
"""How many outlines of one layer are kept for later rooms."""

Path = tuple[list[Vector2], bool]
"""Points, and whether they enclose an area."""


class _Traced(NamedTuple):
    """A layer's outline, with the sides that its objects gave, and each edge's points."""

    outline: Outline
    things: list[Side]
    edges: dict[Any, list[Vector2]]


class Solid:
    """Keeps a layer's body in step with its cells and objects."""

    def __init__(
        self, node: LayerNode, body: Body2D, only: frozenset[int | str], options: ShapeOptions
    ) -> None:
        self._node, self._only, self.body = node, only, body
        self._terrain = Terrain(body, options)
        self._outline = Outline()
        self._y_is_up = node.scene.y_is_up
        self._width, self._height = _fine(node.data.grid)
        self._square = ring(
            [(0, 0), (self._width, 0), (self._width, self._height), (0, self._height)]
        )
        self._kinds: dict[int, list[Side]] = {0: []}
        self._things: list[Side] = []
        outline, self._things, edges = self._trace()
        self._outline, self._edges = outline.copy(), dict.fromkeys(edges)
        if edges:
            self._terrain.change((), edges)

    def lay(self, column: int, row: int, count: int) -> None:
        """Add what a cell now holds to the outline, or with a count of -1, take it out."""
        node = self._node
        stack = node.solid_cells[:, row - node.corner[1], column - node.corner[0]]
        kinds = [self._sides(cell) for cell in stack.tolist()]
        for sides in [self._square] if self._square in kinds else kinds:
            self._outline.add(sides, column * self._width, row * self._height, count)

    def lay_things(self) -> None:
        node, paths = self._node, []
        for place, thing in enumerate(node.data.things):
            if place not in node.removed and self._admits(thing.name, thing.type):
                paths += _thing_paths(node.level, thing)
        self._outline.add(self._things, count=-1)
        self._things = _united(paths)
        self._outline.add(self._things)

    def update(self) -> None:
        """Give the body the edges that have changed."""
        gone, new = self._outline.take_changes()
        if self._y_is_up != self._node.scene.y_is_up:
            self._y_is_up, dropped = not self._y_is_up, set(gone)
            gone, new = list(self._edges), [e for e in self._edges if e not in dropped] + new
        self._check_count(len(self._edges) - len(gone) + len(new))
        for edge in gone:
            del self._edges[edge]
        self._edges.update(dict.fromkeys(new))
        if gone or new:
            self._terrain.change(gone, self._placed(new))

    def _trace(self) -> _Traced:
        """The whole outline. That of a layer which is as it was saved is traced only once."""
        node, key = self._node, (self._only, self._y_is_up)
        as_saved = node.cells is node.data.cells and not node.removed
        kept: dict[object, _Traced] = node.data.outlines if as_saved else {}
        if (traced := kept.get(key)) is None:
            self._lay_cells()
            self.lay_things()
            _, edges = self._outline.take_changes()
            self._check_count(len(edges))
            traced = _Traced(self._outline, self._things, self._placed(edges))
            if len(kept) < _MOST_KEPT:
                kept[key] = traced
        return traced

    def _check_count(self, edges: int) -> None:
        if edges > MOST_EDGES:
            self.body.destroy()
            raise ValueError(
                f"{self._node!r} has {edges:,} edges, and a solid layer can have {MOST_EDGES:,}."
            )

    def _placed(self, edges: list[Joined]) -> dict[Any, list[Vector2]]:
        (left, top), way = self._node.data.offset, -1 if self._y_is_up else 1
        corners = {corner for edge in edges for corner in edge}
        points = {(x, y): Vector2(x / _FINE + left, way * (y / _FINE + top)) for x, y in corners}
        return {edge: [points[corner] for corner in edge[::way]] for edge in edges}

    def _lay_cells(self) -> None:
        cells, (left, top) = self._node.solid_cells, self._node.corner
        kinds = {cell: self._sides(cell) for cell in np.unique(cells).tolist()}
        squares = [cell for cell, sides in kinds.items() if sides == self._square]
        full = np.isin(cells, squares).any(axis=0)
        sides = around(np.asarray(full), self._width, self._height)
        self._check_count(len(sides))
        self._outline.add(sides, left * self._width, top * self._height)
        shaped = np.isin(cells, [cell for cell in kinds if kinds[cell]]).any(axis=0) & ~full
        for row, column in np.argwhere(shaped).tolist():
            self.lay(column + left, row + top, 1)

    def _admits(self, *names: int | str) -> bool:
        return not self._only or not self._only.isdisjoint(names)

    def _sides(self, cell: int) -> list[Side]:
        if cell not in self._kinds:
            self._kinds[cell] = self._measure(cell)
        return self._kinds[cell]

    def _measure(self, cell: int) -> list[Side]:
        level, layer = self._node.level, self._node.data
        if layer.values is not None:
            return self._square if self._admits(cell, layer.value_names.get(cell, "")) else []
        facts, sheet = level.facts_of(cell), level.sheet_of(cell & NUMBER)
        if sheet is None or not self._admits(level.number_of(cell), facts.type):
            return []
        if not facts.shapes:
            return self._square
        own = Vector2(sheet.width, sheet.height)
        room = layer.grid if sheet.stretch else own
        x, y, width, height = sheet.box_in(room)
        bottom = y + height + layer.grid.y - room.y
        if cell & FLIP_DIAGONAL:
            width, height = height, width
        box = Rect(x, bottom - height, width, height)
        sides = _united(_tile_paths(facts.shapes, sheet, cell, box))
        return self._square if set(sides) == set(self._square) else sides


def _thing_paths(level: Level, thing: Thing) -> list[Path]:
    sheet, shapes = level.sheet_of(thing.cell & NUMBER), level.facts_of(thing.cell).shapes
    if sheet is None or not shapes:
        return [] if thing.shape == "text" else [(thing.outline(), thing.shape != "polyline")]
    x, y, width, height = sheet.box_in(Vector2(*thing.box[2:]))
    box = Rect(thing.box.x + x, thing.box.y + y, width, height)
    paths = _tile_paths(shapes, sheet, thing.cell, box)
    return [(list(map(thing.transform.apply, points)), closed) for points, closed in paths]


def _tile_paths(shapes: Iterable[Thing], sheet: Sheet, cell: int, box: Rect) -> list[Path]:
    """A tile's collision shapes, flipped as the cell says, and stretched over a box."""

    def share(length: float, whole: float) -> float:
        return 0 if abs(length) < _SNAP else 1 if abs(length - whole) < _SNAP else length / whole

    def place(point: Vector2) -> Vector2:
        x, y = share(point.x, sheet.width), share(point.y, sheet.height)
        if cell & FLIP_DIAGONAL:
            x, y = y, x
        x, y = 1 - x if cell & FLIP_X else x, 1 - y if cell & FLIP_Y else y
        return Vector2(box.x + x * box.width, box.y + y * box.height)

    return [(list(map(place, shape.outline())), shape.shape != "polyline") for shape in shapes]


def _united(paths: list[Path]) -> list[Side]:
    """The sides of shapes that may overlap, or run either way round."""
    lines = [list(map(_fine, points)) for points, closed in paths if not closed]
    sides = [(a, b, True) for line in lines for a, b in pairwise(line)]
    if areas := [list(map(_fine, points)) for points, closed in paths if closed and points[2:]]:
        import pyclipper

        simple = [part for area in areas for part in pyclipper.SimplifyPolygon(area)]
        for loop in pyclipper.SimplifyPolygons(simple, pyclipper.PFT_NONZERO):
            sides += ring([(x, y) for x, y in loop])
    return sides


def _fine(point: Vector2) -> Spot:
    return round(point.x * _FINE), round(point.y * _FINE)
