"""Points, turns and rays in three dimensions: right-handed, y up, and angles in degrees."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from tickwire.geometry import checks

Point3 = Sequence[float]
"""Any `(x, y, z)` triple."""
Turn = Sequence[float]
"""A `Quaternion`, or degrees about x, y and z."""

LARGEST = 1e9
"""The solver and the GPU count in 32 bits, where products of larger numbers overflow."""


def bounded(value: float) -> float:
    """Check that a number is finite, and small enough for 3D."""
    if abs(checks.number(value)) > LARGEST:
        raise ValueError(f"expected a number between -{LARGEST:g} and {LARGEST:g}, not {value!r}")
    return float(value)


class Vector3(NamedTuple):
    """An `(x, y, z)` triple with arithmetic. The other operand may be any triple."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    @staticmethod
    def of(value: Point3) -> Vector3:
        """Read any three finite numbers. Raises TypeError or ValueError for anything else."""
        try:
            x, y, z = value
        except (TypeError, ValueError):
            raise TypeError(f"expected an (x, y, z) triple, not {value!r}") from None
        return Vector3(bounded(x), bounded(y), bounded(z))

    def __add__(self, other: Point3) -> Vector3:  # type: ignore[override]
        return Vector3(self.x + other[0], self.y + other[1], self.z + other[2])

    def __radd__(self, other: Point3) -> Vector3:
        return self + other

    def __sub__(self, other: Point3) -> Vector3:
        return Vector3(self.x - other[0], self.y - other[1], self.z - other[2])

    def __rsub__(self, other: Point3) -> Vector3:
        return -self + other

    def __mul__(self, factor: float) -> Vector3:  # type: ignore[override]
        return Vector3(self.x * factor, self.y * factor, self.z * factor)

    def __rmul__(self, factor: float) -> Vector3:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vector3:
        return Vector3(self.x / divisor, self.y / divisor, self.z / divisor)

    def __neg__(self) -> Vector3:
        return Vector3(-self.x, -self.y, -self.z)

    def length(self) -> float:
        return math.hypot(*self)

    def distance(self, other: Point3) -> float:
        return math.dist(self, other)

    def dot(self, other: Point3) -> float:
        return self.x * other[0] + self.y * other[1] + self.z * other[2]

    def cross(self, other: Point3) -> Vector3:
        x, y, z = other
        return Vector3(self.y * z - self.z * y, self.z * x - self.x * z, self.x * y - self.y * x)

    def scaled(self, factors: Point3) -> Vector3:
        """Each component times the matching factor."""
        return Vector3(self.x * factors[0], self.y * factors[1], self.z * factors[2])

    def normalized(self) -> Vector3:
        """This direction at length 1. Zero stays zero."""
        return self / (self.length() or 1.0)


def direction(value: Point3) -> Vector3:
    """Check that a vector points somewhere, and return it at length 1."""
    vector = Vector3.of(value)
    if not any(vector):
        raise ValueError("expected a direction, not (0, 0, 0)")
    return vector.normalized()


class Quaternion(NamedTuple):
    """A turn. `a * b` is the turn `b` and then the turn `a`."""

    w: float = 1.0
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    @staticmethod
    def of(value: Turn) -> Quaternion:
        """Read `(w, x, y, z)`, or three angles as `from_euler` does."""
        numbers = tuple(map(bounded, value)) if hasattr(value, "__iter__") else ()
        if len(numbers) == 3:
            return Quaternion.from_euler(*numbers)
        if len(numbers) != 4:
            raise TypeError(f"expected a Quaternion or degrees about (x, y, z), not {value!r}")
        if not any(numbers):
            raise ValueError("expected a turn, and a Quaternion of four zeros is none")
        return Quaternion(*numbers).normalized()

    @staticmethod
    def from_angle_axis(degrees: float, axis: Point3) -> Quaternion:
        """Anticlockwise, as seen with the axis pointing at the viewer."""
        half = math.radians(degrees) / 2
        return Quaternion(math.cos(half), *(direction(axis) * math.sin(half)))

    @staticmethod
    def from_euler(x: float, y: float, z: float) -> Quaternion:
        """A turn about the fixed x axis, then y, then z."""
        about = Quaternion.from_angle_axis
        return about(z, (0, 0, 1)) * about(y, (0, 1, 0)) * about(x, (1, 0, 0))

    @staticmethod
    def looking(toward: Point3) -> Quaternion:
        """The turn that points -z this way, and keeps the x axis level."""
        x, y, z = toward
        yaw = math.atan2(-x, -z) if x or z else 0.0
        pitch = math.atan2(y, math.hypot(x, z))
        return Quaternion.from_euler(math.degrees(pitch), math.degrees(yaw), 0)

    def __mul__(self, other: Quaternion) -> Quaternion:  # type: ignore[override]
        (a, b, c, d), (w, x, y, z) = self, other
        return Quaternion(
            a * w - b * x - c * y - d * z,
            a * x + b * w + c * z - d * y,
            a * y - b * z + c * w + d * x,
            a * z + b * y - c * x + d * w,
        )

    def rotate(self, vector: Point3) -> Vector3:
        """The vector, turned by this rotation."""
        axis = Vector3(self.x, self.y, self.z)
        twice = axis.cross(vector) * 2
        return twice * self.w + axis.cross(twice) + vector

    def inverse(self) -> Quaternion:
        """The rotation that undoes this one, which must have a length of 1."""
        return Quaternion(self.w, -self.x, -self.y, -self.z)

    def normalized(self) -> Quaternion:
        length = math.hypot(*self) or 1.0
        return Quaternion(self.w / length, self.x / length, self.y / length, self.z / length)

    def euler(self) -> Vector3:
        """The angles that `from_euler` turns into this."""
        w, x, y, z = self
        radians = Vector3(
            math.atan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y)),
            math.asin(max(-1.0, min(1.0, 2 * (w * y - z * x)))),
            math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)),
        )
        return radians * (180 / math.pi)

    def slerp(self, other: Quaternion, share: float) -> Quaternion:
        """The turn that is `share` of the way to `other`, by the shorter arc."""
        (a, b, c, d), (w, x, y, z) = self, other
        cosine = a * w + b * x + c * y + d * z
        mine, theirs = 1 - share, share
        if abs(cosine) < 0.9999:
            angle = math.acos(abs(cosine))
            mine, theirs = math.sin(mine * angle), math.sin(theirs * angle)
        if cosine < 0:
            theirs = -theirs
        w, x = a * mine + w * theirs, b * mine + x * theirs
        y, z = c * mine + y * theirs, d * mine + z * theirs
        length = math.hypot(w, x, y, z) or 1.0
        return tuple.__new__(Quaternion, (w / length, x / length, y / length, z / length))


class Ray(NamedTuple):
    """A line from `origin`. The length of `direction` is how far it reaches."""

    origin: Vector3
    direction: Vector3

    def get_point(self, distance: float) -> Vector3:
        """The point that lies this many units from the origin, along the ray."""
        return Vector3(*self.direction).normalized() * distance + self.origin

    def hit_plane(self, point: Point3 = (0, 0, 0), normal: Point3 = (0, 1, 0)) -> Vector3 | None:
        """Where this meets a plane, by default the ground. None if it does not reach it."""
        facing = direction(normal)
        closing = facing.dot(self.direction)
        share = facing.dot(Vector3.of(point) - self.origin) / closing if closing else -1
        return Vector3(*self.direction) * share + self.origin if 0 <= share <= 1 else None


class Placement(NamedTuple):
    """Scale, then turn, then move. Scales multiply axis by axis, so nothing is ever sheared."""

    position: Vector3 = Vector3()
    rotation: Quaternion = Quaternion()
    scale: Vector3 = Vector3(1.0, 1.0, 1.0)

    def apply(self, point: Point3) -> Vector3:
        return self.rotation.rotate(self.scale.scaled(point)) + self.position

    def unapply(self, point: Point3) -> Vector3:
        """The inverse of `apply`. An axis that is scaled to nothing gives 0."""
        turned = self.rotation.inverse().rotate(-self.position + point)
        return turned.scaled([1 / factor if factor else 0.0 for factor in self.scale])

    def __matmul__(self, inner: Placement) -> Placement:
        scale = self.scale.scaled(inner.scale)
        return Placement(self.apply(inner.position), self.rotation * inner.rotation, scale)
