"""Circles, polygons and lines."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice, pairwise
from typing import TYPE_CHECKING, Unpack

from tickwire.geometry import ColorLike, Point, Rect, Vector2, checks
from tickwire.model import Field, color_field, flag_field, optional_color_field
from tickwire.scene.node2d import EDGE, Node2D
from tickwire.scene.object import Object, ObjectOptions
from tickwire.scene.trail import Trail

if TYPE_CHECKING:
    from tickwire.scene.scene import Scene


class _Filled(Object):
    """A shape filled with `color` and, if `outline` is a colour, traced with it."""

    __slots__ = ()

    color = color_field()
    outline = optional_color_field()
    outline_width = Field(2.0, checks.not_negative)


class CircleNode(Node2D):
    __slots__ = ()
    handle: Circle
    sizing = frozenset(("radius",))

    def bounds(self) -> Rect:
        radius = self.handle.radius
        return Rect(-radius, -radius, 2 * radius, 2 * radius)

    def covers(self, point: Vector2) -> bool:
        return point.length() <= self.handle.radius + _outline_reach(self.handle)


class Circle(_Filled, node=CircleNode, kind="circle"):
    """A disc centred on its position."""

    __slots__ = ()

    radius = Field(16.0, checks.not_negative)

    def __init__(
        self,
        scene: Scene,
        radius: float = 16.0,
        *,
        color: ColorLike = "white",
        outline: ColorLike | None = None,
        outline_width: float = 2.0,
        **options: Unpack[ObjectOptions],
    ) -> None:
        super().__init__(scene, **options)
        look = {"color": color, "outline": outline, "outline_width": outline_width}
        self.__core__.configure(radius=radius, **look)


class _PathNode(Node2D):
    __slots__ = ()
    handle: Polygon | Line
    sizing = frozenset(("points",))

    def bounds(self) -> Rect:
        xs, ys = zip(*self.handle.points or [(0.0, 0.0)], strict=True)
        return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


class PolygonNode(_PathNode):
    __slots__ = ()
    handle: Polygon

    def covers(self, point: Vector2) -> bool:
        """By the non-zero rule, as Canvas 2D fills."""
        corners, turns = self.handle.points, 0
        edges = list(pairwise((*corners[-1:], *corners)))
        for start, end in edges:
            side = (end.x - start.x) * (point.y - start.y) - (point.x - start.x) * (end.y - start.y)
            turns += start.y <= point.y < end.y and side > 0
            turns -= end.y <= point.y < start.y and side < 0
        traced = self.handle.outline is not None
        return turns != 0 or (traced and _near(point, edges, _outline_reach(self.handle)))


class Polygon(_Filled, node=PolygonNode, kind="polygon"):
    """A closed shape, whose `points` go round its edge, relative to its position."""

    __slots__ = ()

    points: Field[tuple[Vector2, ...], Iterable[Point]] = Field((), checks.points)
    """Its corners, measured from its `position`."""

    def __init__(
        self,
        scene: Scene,
        points: Iterable[Point] = (),
        *,
        color: ColorLike = "white",
        outline: ColorLike | None = None,
        outline_width: float = 2.0,
        **options: Unpack[ObjectOptions],
    ) -> None:
        super().__init__(scene, **options)
        look = {"color": color, "outline": outline, "outline_width": outline_width}
        self.__core__.configure(points=points, **look)


class LineNode(_PathNode, Trail):
    __slots__ = ()
    handle: Line
    sizing = frozenset(("points", "more"))

    def covers(self, point: Vector2) -> bool:
        line = self.handle
        strokes = islice(pairwise(line.points), 0, None, 1 if line.joined else 2)
        return _near(point, strokes, line.width / 2 + EDGE)


class Line(Object, node=LineNode, kind="line"):
    """A stroke through `points`. If `joined` is false, each pair of points is its own stroke."""

    __slots__ = ()
    __core__: LineNode

    points: Field[tuple[Vector2, ...], Iterable[Point]] = Field((), checks.points)
    """Measured from its `position`. `append` adds one without sending them all again."""
    color = color_field()
    width = Field(2.0, checks.not_negative)
    """How thick the stroke is."""
    joined = flag_field(True)
    """If false, each pair of points is a stroke of its own."""

    def __init__(
        self,
        scene: Scene,
        points: Iterable[Point] = (),
        *,
        color: ColorLike = "white",
        width: float = 2.0,
        joined: bool = True,
        **options: Unpack[ObjectOptions],
    ) -> None:
        super().__init__(scene, **options)
        self.__core__.configure(points=points, color=color, width=width, joined=joined)

    def append(self, point: Point) -> None:
        """Add `point` to the end. Only it is sent, whereas assigning `points` sends them all."""
        self.__core__.append(checks.checked(f"append to {self!r}", checks.point, point))


def _outline_reach(shape: _Filled) -> float:
    return EDGE + (0 if shape.outline is None else shape.outline_width / 2)


def _near(point: Vector2, strokes: Iterable[tuple[Vector2, Vector2]], reach: float) -> bool:
    for start, end in strokes:
        way = end - start
        along = min(1.0, max(0.0, (point - start).dot(way) / (way.dot(way) or 1.0)))
        if point.distance(start + way * along) <= reach:
            return True
    return False
