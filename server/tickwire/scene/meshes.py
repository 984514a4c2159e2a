"""Builds a polygon from a triangle strip, and lines from coloured segments, as Doriax does."""

from __future__ import annotations

from tickwire.geometry import Color, Vector2
from tickwire.scene.shapes import Line, LineNode, PolygonNode

Segment = tuple[Vector2, Vector2, Color]


class TriangleStrip(list[Vector2]):
    """Vertices, each of which makes a triangle with the two before it."""

    def __init__(self, polygon: PolygonNode) -> None:
        self._polygon = polygon.handle

    def draw(self) -> None:
        """Give the polygon a path that covers the same ground."""
        triangles = list(zip(self, self[1:], self[2:], strict=False))
        turns = [_area(*triangle) * (-1) ** place for place, triangle in enumerate(triangles)]
        if min(turns, default=0) >= 0 or max(turns) <= 0:
            self._polygon.points = self[::2] + self[1::2][::-1]
            return
        # The strip folds over itself. Each triangle is circled the same way, so none cancels.
        loops = [(a, b, c, a) if _area(a, b, c) >= 0 else (a, c, b, a) for a, b, c in triangles]
        self._polygon.points = [p for loop in loops for p in loop] + self[: len(loops) - 1][::-1]


class Segments(list[Segment]):
    """A `Line` has one colour, so each further colour is drawn by a child of its own."""

    def __init__(self, line: LineNode) -> None:
        self.pens = [line.handle]

    def draw(self) -> None:
        by_color: dict[Color, list[Vector2]] = {}
        for start, end, ink in self:
            by_color.setdefault(ink, []).extend((start, end))
        pens, first = self.pens, self.pens[0]
        pens += [Line(first.scene, parent=first) for _ in range(len(by_color) - len(pens))]
        while len(pens) > max(1, len(by_color)):
            pens.pop(max(1, len(by_color))).destroy()
        first.points = ()
        for pen, (ink, points) in zip(pens, by_color.items(), strict=False):
            pen.color, pen.points, pen.width, pen.joined = ink, points, first.width, False


def _area(a: Vector2, b: Vector2, c: Vector2) -> float:
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
