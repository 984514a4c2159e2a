"""Circles, polygons and lines."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Unpack

from tickwire.geometry import ColorLike, Point, Rect, Vector2, checks
from tickwire.scene.node import Drawn, drawn_color, drawn_optional_color
from tickwire.scene.object import Object, ObjectOptions

if TYPE_CHECKING:
    from tickwire.scene.scene import Scene


class _Filled(Object):
    """A shape filled with `color` and, if `outline` is a colour, traced with it."""

    __slots__ = ()

    color = drawn_color("white")
    outline = drawn_optional_color()
    outline_width = Drawn(2.0, checks.not_negative)


class Circle(_Filled):
    """A disc centred on its position."""

    __slots__ = ()
    _kind = "circle"

    radius = Drawn(16.0, checks.not_negative)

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
        with self._building():
            self.radius = radius
            self.color, self.outline, self.outline_width = color, outline, outline_width

    def _bounds(self) -> Rect:
        return Rect(-self.radius, -self.radius, 2 * self.radius, 2 * self.radius)


class Polygon(_Filled):
    """A closed shape, whose `points` go round its edge, relative to its position."""

    __slots__ = ()
    _kind = "polygon"

    points: Drawn[tuple[Vector2, ...], Iterable[Point]] = Drawn((), checks.points)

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
        with self._building():
            self.points = points
            self.color, self.outline, self.outline_width = color, outline, outline_width

    def _bounds(self) -> Rect:
        return _around(self.points)


class Line(Object):
    """A stroke through `points`. If `joined` is false, each pair of points is its own stroke."""

    __slots__ = ()
    _kind = "line"

    points: Drawn[tuple[Vector2, ...], Iterable[Point]] = Drawn((), checks.points)
    color = drawn_color("white")
    width = Drawn(2.0, checks.not_negative)
    joined: Drawn[bool, bool] = Drawn(True, bool)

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
        with self._building():
            self.points, self.color, self.width, self.joined = points, color, width, joined

    def _bounds(self) -> Rect:
        return _around(self.points)


def _around(points: tuple[Vector2, ...]) -> Rect:
    if not points:
        return Rect()
    xs, ys = zip(*points, strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
