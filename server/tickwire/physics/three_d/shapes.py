"""The shapes of a 3D body, and the methods that make them."""

from __future__ import annotations

import math
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple, TypedDict, Unpack

from tickwire.geometry import Point3, Quaternion, Vector3
from tickwire.geometry.checks import checked
from tickwire.geometry.forms import Form, convex_hull, sizes
from tickwire.geometry.three_d import Turn
from tickwire.physics import bounds
from tickwire.physics.body_base import Body
from tickwire.scene import Primitive

_density = bounds.between(0.001, 1_000_000)
_CONE_SIDES = 24


class Body3DMotionQuality(IntEnum):
    DISCRETE = 0
    """A fast body may pass through a thin moving one, though not through a static one."""
    LINEAR_CAST = 1
    """Its path is swept against every body."""


class Shape3D(NamedTuple):
    form: Form
    position: Vector3
    rotation: Quaternion
    density: float

    def scaled(self, scale: Vector3) -> Shape3D:
        """This shape on a scaled object. Each of its own axes is stretched as the object is."""
        if scale == (1, 1, 1):
            return self
        if self.form.kind == "hull":
            turned = tuple(n for point in self.form.points() for n in self.rotation.rotate(point))
            form = Form("hull", turned).scaled(scale)
            return Shape3D(form, self.position.scaled(scale), Quaternion(), self.density)
        axes = map(self.rotation.rotate, ((1, 0, 0), (0, 1, 0), (0, 0, 1)))
        form = self.form.scaled([axis.scaled(scale).length() for axis in axes])
        return self._replace(form=form, position=self.position.scaled(scale))


class Shape3DOptions(TypedDict, total=False):
    """The keyword arguments of every 3D shape maker."""

    position: Point3
    rotation: Turn
    density: float
    """Kilograms a cubic metre: 1,000 unless given."""


class ShapeMakers3D(Body):
    """The part of `Body3D` that holds its shapes. Each maker returns the new shape's index."""

    __slots__ = ("_shapes",)

    _shapes: list[Shape3D]

    @property
    def num_shapes(self) -> int:
        return len(self._shapes)

    def create_box_shape(
        self, width: float, height: float, depth: float, **options: Unpack[Shape3DOptions]
    ) -> int:
        numbers = sizes("box", width=width, height=height, depth=depth)
        return self._add(Form("box", numbers), options)

    def create_sphere_shape(self, radius: float, **options: Unpack[Shape3DOptions]) -> int:
        return self._add(Form("sphere", sizes("sphere", radius=radius)), options)

    def create_capsule_shape(
        self, half_height: float, radius: float, **options: Unpack[Shape3DOptions]
    ) -> int:
        """Upright. `half_height` is from the centre to where a cap begins."""
        half, radius = sizes("capsule", half_height=half_height, radius=radius)
        return self._add(Form("capsule", (radius, 2 * half)), options)

    def create_cylinder_shape(
        self, half_height: float, radius: float, **options: Unpack[Shape3DOptions]
    ) -> int:
        half, radius = sizes("cylinder", half_height=half_height, radius=radius)
        return self._add(Form("cylinder", (radius, radius, 2 * half)), options)

    def create_convex_hull_shape(
        self, points: Iterable[Point3] | None = None, **options: Unpack[Shape3DOptions]
    ) -> int:
        """Around 4 to 256 points or, given none, around the `Primitive` that has this body."""
        return self._add(self._fitted() if points is None else convex_hull(points), options)

    def get_shape_density(self, index: int = 0) -> float:
        return shape_of(self, index).density

    def set_shape_density(self, index: int, density: float) -> None:
        clean = checked(f"density of {self!r}", _density, density)
        shapes = list(self._shapes)
        shapes[index] = shape_of(self, index)._replace(density=clean)
        self._reshape(shapes)

    def _add(self, form: Form, options: Shape3DOptions) -> int:
        self._require_alive()
        for option in options.keys() - Shape3DOptions.__annotations__.keys():
            raise TypeError(f"A 3D shape takes no argument {option!r}.")
        shape = Shape3D(
            form,
            checked("position of a shape", Vector3.of, options.get("position", (0, 0, 0))),
            checked("rotation of a shape", Quaternion.of, options.get("rotation", Quaternion())),
            checked("density of a shape", _density, options.get("density", 1000)),
        )
        self._reshape([*self._shapes, shape])
        return len(self._shapes) - 1

    def _fitted(self) -> Form:
        """The convex form around what the object draws."""
        if not isinstance(self.object, Primitive):
            raise TypeError(f"{self.object!r} is not a Primitive, so give the points of its hull.")
        match self.object.__core__.form:
            case "torus", (radius, tube):
                return Form("cylinder", (radius + tube, radius + tube, 2 * tube))
            case "cylinder", (bottom, top, height) if bottom != top:
                turns = [math.tau * side / _CONE_SIDES for side in range(_CONE_SIDES)]
                ends = ((bottom, -height / 2), (top, height / 2))
                return convex_hull(
                    (r * math.sin(turn), y, r * math.cos(turn)) for r, y in ends for turn in turns
                )
        return self.object.__core__.form

    def _reshape(self, shapes: list[Shape3D]) -> None:
        raise NotImplementedError


def shape_of(body: ShapeMakers3D, index: int) -> Shape3D:
    body._require_alive()
    if index not in range(len(body._shapes)):
        count = len(body._shapes)
        raise IndexError(f"{body!r} has no shape {index!r}. It has {count}, numbered from 0.")
    return body._shapes[index]
