"""Points, boxes and affine transforms in two dimensions. Angles are in degrees."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

Point = Sequence[float]
"""Any `(x, y)` pair."""


class Vector2(NamedTuple):
    """An `(x, y)` pair with arithmetic. The other operand may be any pair."""

    x: float = 0.0
    y: float = 0.0

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(
            f"A Vector2 cannot be changed. Assign a whole (x, y) pair, or set an object's own "
            f".x or .y, in place of its .position.{name}."
        )

    def __add__(self, other: Point) -> Vector2:  # type: ignore[override]
        return Vector2(self.x + other[0], self.y + other[1])

    def __radd__(self, other: Point) -> Vector2:
        return self + other

    def __sub__(self, other: Point) -> Vector2:
        return Vector2(self.x - other[0], self.y - other[1])

    def __rsub__(self, other: Point) -> Vector2:
        return -self + other

    def __mul__(self, factor: float) -> Vector2:  # type: ignore[override]
        return Vector2(self.x * factor, self.y * factor)

    def __rmul__(self, factor: float) -> Vector2:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vector2:
        return Vector2(self.x / divisor, self.y / divisor)

    def __neg__(self) -> Vector2:
        return Vector2(-self.x, -self.y)

    def length(self) -> float:
        return math.hypot(self.x, self.y)

    def distance(self, other: Point) -> float:
        return math.dist(self, other)

    def dot(self, other: Point) -> float:
        return self.x * other[0] + self.y * other[1]

    def angle(self) -> float:
        """The `rotation` that points an object's x axis this way."""
        return math.degrees(math.atan2(self.y, self.x))

    def normalized(self) -> Vector2:
        """This direction at length 1. Zero stays zero."""
        return self / (self.length() or 1.0)

    def limited(self, length: float) -> Vector2:
        """This vector, shortened to `length` if it is longer."""
        return self if self.length() <= length else self.normalized() * length

    def rotated(self, degrees: float) -> Vector2:
        """This vector turned about the origin, from the x axis toward the y axis."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return Vector2(self.x * cos - self.y * sin, self.x * sin + self.y * cos)


class Rect(NamedTuple):
    """An upright box. Its edges count as inside."""

    x: float = 0.0
    y: float = 0.0
    width: float = 0.0
    height: float = 0.0

    @property
    def center(self) -> Vector2:
        return Vector2(self.x + self.width / 2, self.y + self.height / 2)

    def contains(self, point: Point) -> bool:
        """Whether a point is inside it or on its edge."""
        return 0 <= point[0] - self.x <= self.width and 0 <= point[1] - self.y <= self.height

    def overlaps(self, other: Rect) -> bool:
        """Whether the two share any point. Touching edges count."""
        return (
            -other.width <= other.x - self.x <= self.width
            and -other.height <= other.y - self.y <= self.height
        )


class Transform(NamedTuple):
    """The map `(x, y) -> (a*x + c*y + e, b*x + d*y + f)`, as Canvas 2D writes it."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    e: float = 0.0
    f: float = 0.0

    @classmethod
    def of(cls, position: Point, rotation: float = 0.0, scale: Point = (1.0, 1.0)) -> Transform:
        """Scale, then rotate, then move."""
        cos, sin = math.cos(math.radians(rotation)), math.sin(math.radians(rotation))
        across, down = scale
        return cls(cos * across, sin * across, -sin * down, cos * down, position[0], position[1])

    def __matmul__(self, inner: Transform) -> Transform:
        a, b, c, d, _, _ = self
        return Transform(
            a * inner.a + c * inner.b,
            b * inner.a + d * inner.b,
            a * inner.c + c * inner.d,
            b * inner.c + d * inner.d,
            *self.apply((inner.e, inner.f)),
        )

    def apply(self, point: Point) -> Vector2:
        """Transform a point, to `(a * x + c * y + e, b * x + d * y + f)`."""
        x, y = point
        return Vector2(self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f)

    def inverse(self) -> Transform:
        """The map back. Raises ZeroDivisionError if a scale is zero."""
        a, b, c, d, e, f = self
        area = a * d - b * c
        return Transform(*(n / area for n in (d, -b, -c, a, c * f - d * e, b * e - a * f)))
