"""The solid forms that are both drawn and simulated. Each is centred, and upright along y."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from tickwire.geometry import checks
from tickwire.geometry.three_d import Point3, Vector3

SMALLEST, LARGEST = 0.001, 100_000.0
MOST_HULL_POINTS = 256

_Face = tuple[int, int, int]


class Form(NamedTuple):
    """A kind, and its numbers.

    | box | width, height, depth |
    | sphere | radius |
    | cylinder | bottom radius, top radius, height |
    | capsule | radius, height between the caps |
    | torus | radius of the ring, radius of the tube |
    | hull | x, y and z of each corner of each triangle, anticlockwise from outside |
    """

    kind: str
    numbers: tuple[float, ...]

    def points(self) -> list[Vector3]:
        """A hull's corners, three to a triangle."""
        return [Vector3(*self.numbers[i : i + 3]) for i in range(0, len(self.numbers), 3)]

    def scaled(self, scale: Point3) -> Form:
        """This form on a scaled object. A round form stays round, at its largest scale."""
        x, y, z = (min(LARGEST, max(SMALLEST, abs(factor))) for factor in scale)
        if self.kind == "hull":
            signed = [n if given >= 0 else -n for n, given in zip((x, y, z), scale, strict=True)]
            return Form("hull", tuple(n for p in self.points() for n in p.scaled(signed)))
        wide = max(x, z)
        by_kind = {"box": (x, y, z), "cylinder": (wide, wide, y), "capsule": (wide, y)}
        factors = by_kind.get(self.kind, (max(wide, y),) * len(self.numbers))
        sizes = (n * factor for n, factor in zip(self.numbers, factors, strict=True))
        return Form(self.kind, tuple(min(LARGEST, max(SMALLEST, n)) for n in sizes))


def sizes(kind: str, **named: float) -> tuple[float, ...]:
    """Check a form's lengths, and name the one that is wrong."""
    return tuple(checks.checked(f"{name} of a {kind}", _length, n) for name, n in named.items())


def _length(value: float) -> float:
    if not SMALLEST <= checks.positive(value) <= LARGEST:
        raise ValueError(f"expected {SMALLEST:g} to {LARGEST:g} metres, not {value!r}")
    return float(value)


def convex_hull(points: Iterable[Point3]) -> Form:
    """The smallest convex form around the points. Raises ValueError if it has no volume."""
    return checks.checked("points of a convex hull", _hull, points)


def _hull(given: Iterable[Point3]) -> Form:
    points = [Vector3.of(point) for point in islice(given, MOST_HULL_POINTS + 1)]
    if not 4 <= len(points) <= MOST_HULL_POINTS:
        count = len(points) if len(points) < 4 else "more"
        raise ValueError(f"expected 4 to {MOST_HULL_POINTS} points, not {count}")
    reach = max(point.length() for point in points)
    if reach > LARGEST:
        raise ValueError(f"expected points within {LARGEST:g} metres of the origin")

    def outward(face: _Face) -> Vector3:
        a, b, c = (points[corner] for corner in face)
        return (b - a).cross(c - a).normalized()

    faces = {face: outward(face) for face in _first_faces(points, max(SMALLEST, reach * 1e-5) / 2)}
    for index, point in enumerate(points):
        seen = [f for f, normal in faces.items() if normal.dot(point - points[f[0]]) > reach * 1e-9]
        edges = dict.fromkeys((face[i - 1], face[i]) for face in seen for i in range(3))
        for face in seen:
            del faces[face]
        for a, b in edges:
            if (b, a) not in edges:
                faces[a, b, index] = outward((a, b, index))
    return Form("hull", tuple(n for face in faces for corner in face for n in points[corner]))


def _first_faces(points: list[Vector3], thinnest: float) -> list[_Face]:
    """A large tetrahedron among the points."""
    offsets = [point - points[0] for point in points]
    indices = range(len(points))
    b = max(indices, key=lambda i: offsets[i].length())
    c = max(indices, key=lambda i: offsets[b].cross(offsets[i]).length())
    normal = offsets[b].cross(offsets[c]).normalized()
    d = max(indices, key=lambda i: abs(normal.dot(offsets[i])))
    height = normal.dot(offsets[d])
    if abs(height) < thinnest:
        raise ValueError("they lie in one plane or line, so they enclose no volume")
    if height > 0:
        b, c = c, b
    return [(0, b, c), (b, 0, d), (c, b, d), (0, c, d)]
