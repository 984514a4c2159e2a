"""The geometry of 2D shapes, in a body's own coordinates. Each maker checks what it is given."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from tickwire.geometry import Point, Vector2
from tickwire.geometry.checks import checked
from tickwire.physics import bounds
from tickwire.scene import Circle, Line, Object, Polygon


class Shape2DType(IntEnum):
    POLYGON = 0
    """Boxes too."""
    CIRCLE = 1
    CAPSULE = 2
    SEGMENT = 3
    CHAIN = 4


class Figure(NamedTuple):
    """Everything within `radius` of `points`. A polygon's turn left; a loop repeats its first."""

    type: Shape2DType
    points: tuple[Vector2, ...]
    radius: float = 0.0
    around: tuple[Vector2, ...] = ()
    """For a segment of a solid's outline, the corners before and after it. The solid is left."""

    def scaled(self, scale: Vector2) -> Figure:
        """Stretched along each axis. A round part stays round, and takes the larger factor."""
        if scale == (1, 1):
            return self
        x, y = (math.copysign(min(max(abs(n), 1e-3), 1e6), n) for n in scale)
        points, around = (
            tuple(Vector2(p.x * x, p.y * y) for p in each)[:: 1 if x * y > 0 else -1]
            for each in (self.points, self.around)
        )
        return Figure(self.type, points, self.radius * max(x, -x, y, -y), around)

    def facing(self, push: Vector2, at: Vector2) -> Vector2:
        """The direction nearest to `push` in which an outline can push, at the end nearest `at`.

        That is straight out of this segment or, at an outer corner, anywhere up to straight out
        of the next one. Any other push comes from an end that is buried in the surface.
        """
        (a, b), (before, after) = self.points, self.around
        first = at.distance(a) < at.distance(b)
        p, q, r = (before, a, b) if first else (a, b, after)
        if _turn(p, q, r) < 0:
            return _outward(a, b)
        if push.dot(p - q) <= 0 and push.dot(r - q) <= 0:
            return push
        return max(_outward(p, q), _outward(q, r), key=push.dot)

    def depth(self) -> float:
        """Half of its thickness where it is thinnest."""
        if self.type is not Shape2DType.POLYGON:
            return self.radius
        widths = (
            max(_turn(a, b, p) for p in self.points) / (a.distance(b) or 1.0)
            for a, b in _edges(self.points)
        )
        return self.radius + min(widths) / 2

    def trace(self) -> list[Vector2]:
        """Its edge, as the two ends of each stroke."""
        if self.type in (Shape2DType.SEGMENT, Shape2DType.CHAIN):
            return [end for stroke in pairwise(self.points) for end in stroke]
        spokes = [Vector2(self.radius, 0).rotated(degrees) for degrees in range(0, 360, 15)]
        edge = _hull(point + spoke for point in self.points for spoke in spokes)
        return [end for stroke in _edges(edge) for end in stroke]


def box(width: float, height: float, center: Point, angle: float = 0, radius: float = 0) -> Figure:
    x = checked("a box's width", bounds.length, width) / 2
    y = checked("a box's height", bounds.length, height) / 2
    middle = checked("a box's center", bounds.point, center)
    angle = checked("a box's angle", bounds.number, angle)
    corners = (Vector2(-x, -y), Vector2(x, -y), Vector2(x, y), Vector2(-x, y))
    points = tuple(middle + corner.rotated(angle) for corner in corners)
    return Figure(
        Shape2DType.POLYGON, points, checked("a box's radius", bounds.not_negative, radius)
    )


def polygon(vertices: Iterable[Point]) -> Figure:
    given = _points("a polygon's vertices", vertices)
    figure = Figure(Shape2DType.POLYGON, _hull(given))
    if len(figure.points) < 3 or 2 * figure.depth() < bounds.SMALLEST_LENGTH:
        raise ValueError(
            f"a polygon needs three vertices that are not on one line, and got {_show(given)}"
        )
    return figure


def circle(center: Point, radius: float) -> Figure:
    middle = checked("a circle's center", bounds.point, center)
    return Figure(
        Shape2DType.CIRCLE, (middle,), checked("a circle's radius", bounds.length, radius)
    )


def capsule(first: Point, second: Point, radius: float) -> Figure:
    centers = _path("a capsule's centers", (first, second))
    radius = checked("a capsule's radius", bounds.length, radius)
    return Figure(Shape2DType.CAPSULE, centers, radius)


def segment(first: Point, second: Point) -> Figure:
    return Figure(Shape2DType.SEGMENT, _path("a segment's ends", (first, second)))


def chain(vertices: Iterable[Point], loop: bool) -> Figure:
    points = _points("a chain's vertices", vertices)
    if loop and len(points) > 1 and points[0] == points[-1]:
        points = points[:-1]
    if len(points) < (3 if loop else 2):
        needs = "a loop needs three vertices" if loop else "a chain needs two vertices"
        raise ValueError(f"{needs}, and got {_show(points)}")
    return Figure(Shape2DType.CHAIN, _path("a chain's vertices", points + points[: bool(loop)]))


def fitted(drawn: Object) -> list[Figure]:
    """Figures that cover what an object draws. A group has none."""
    if isinstance(drawn, Circle):
        return [circle((0, 0), drawn.radius)]
    if isinstance(drawn, Polygon):
        return [polygon(drawn.points)]
    if isinstance(drawn, Line):
        if drawn.joined:
            return [chain(drawn.points, loop=False)]
        return list(map(segment, drawn.points[::2], drawn.points[1::2]))
    extent = drawn.__core__.bounds()
    return [] if type(drawn) is Object else [box(extent.width, extent.height, extent.center)]


def _points(what: str, vertices: Iterable[Point]) -> tuple[Vector2, ...]:
    return checked(what, lambda given: tuple(map(bounds.point, given)), vertices)


def _path(what: str, vertices: Iterable[Point]) -> tuple[Vector2, ...]:
    points = _points(what, vertices)
    for a, b in pairwise(points):
        if a.distance(b) < bounds.SMALLEST_LENGTH:
            raise ValueError(f"{what} must be apart, and two in a row are at {tuple(a)}")
    return points


def _show(points: Sequence[Vector2]) -> str:
    return repr([tuple(point) for point in points[:8]])


def _edges(points: Sequence[Vector2]) -> Iterator[tuple[Vector2, Vector2]]:
    return pairwise((*points, points[0]))


def _outward(a: Vector2, b: Vector2) -> Vector2:
    return Vector2(b.y - a.y, a.x - b.x).normalized()


def _turn(a: Vector2, b: Vector2, c: Vector2) -> float:
    """Twice the area of the triangle, positive if it turns left."""
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)


def _hull(points: Iterable[Vector2]) -> tuple[Vector2, ...]:
    """The convex hull, by the monotone chain method."""
    ordered = sorted(set(points))
    hull: list[Vector2] = []
    for sweep in (ordered, ordered[::-1]):
        side: list[Vector2] = []
        for point in sweep:
            while len(side) > 1 and _turn(side[-2], side[-1], point) <= 0:
                side.pop()
            side.append(point)
        hull += side[:-1]
    return tuple(hull)
