"""Lit solids."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Self, Unpack

from tickwire.geometry import ColorLike, checks
from tickwire.geometry.forms import SMALLEST, Form, convex_hull, sizes
from tickwire.geometry.space import Point3
from tickwire.scene.node import Drawn, drawn_color
from tickwire.scene.space.camera import Camera3D
from tickwire.scene.space.object import Object3D, Object3DOptions
from tickwire.scene.system import System

if TYPE_CHECKING:
    from tickwire.scene.scene import Scene


class _CameraReminder(System):
    """Without a 3D camera a scene's solids are not drawn, and nothing else would say why."""

    def _update(self, dt: float) -> None:
        engine = self.scene.engine
        seen = any(isinstance(p._camera_in(self.scene), Camera3D) for p in engine._seated)
        if engine._seated and not seen:
            engine._warn_once(
                "A scene has 3D shapes but no perspective camera, so they are not drawn. Set "
                "scene.camera = Camera3D(scene, ...), or in Lua call the camera's setPerspective."
            )


class Primitive(Object3D):
    """A solid of one colour, centred on its position. It starts as a one-metre cube.

    Each `create_` method replaces its form and returns it, so that calls can be chained.
    """

    __slots__ = ()
    _kind = "primitive"

    color = drawn_color("white")
    shine = Drawn(0.2, checks.fraction)
    """The strength of highlights, from 0 for chalk to 1 for polish."""
    receive_lights: Drawn[bool, bool] = Drawn(True, bool)
    """If false, it shows its own colour exactly, as if it glowed."""
    cast_shadows: Drawn[bool, bool] = Drawn(True, bool)
    _form: Drawn[Form, Form] = Drawn(Form("box", (1.0, 1.0, 1.0)), lambda form: form)

    def __init__(
        self, scene: Scene, *, color: ColorLike = "white", **options: Unpack[Object3DOptions]
    ) -> None:
        super().__init__(scene, **options)
        with self._building():
            self.color = color
        if scene.engine.development:
            scene.get_system(_CameraReminder)

    def create_box(self, width: float, height: float, depth: float) -> Self:
        return self._become("box", sizes("box", width=width, height=height, depth=depth))

    def create_plane(self, width: float, depth: float) -> Self:
        """A level sheet."""
        across, along = sizes("plane", width=width, depth=depth)
        return self._become("box", (across, SMALLEST, along))

    def create_wall(self, width: float, height: float) -> Self:
        """An upright sheet that faces along z."""
        return self._become("box", (*sizes("wall", width=width, height=height), SMALLEST))

    def create_sphere(self, radius: float) -> Self:
        return self._become("sphere", sizes("sphere", radius=radius))

    def create_cylinder(
        self, radius: float, height: float, *, top_radius: float | None = None
    ) -> Self:
        """A `top_radius` of 0 makes a cone."""
        bottom, tall = sizes("cylinder", radius=radius, height=height)
        top = bottom if top_radius is None else top_radius
        (top,) = (0.0,) if top == 0 else sizes("cylinder", top_radius=top)
        return self._become("cylinder", (bottom, top, tall))

    def create_capsule(self, radius: float, height: float) -> Self:
        """`height` is that of the straight part, between the two caps."""
        return self._become("capsule", sizes("capsule", radius=radius, height=height))

    def create_torus(self, radius: float, tube_radius: float) -> Self:
        """A level ring."""
        return self._become("torus", sizes("torus", radius=radius, tube_radius=tube_radius))

    def create_convex_hull(self, points: Iterable[Point3]) -> Self:
        """The smallest convex solid around 4 to 256 points."""
        return self._become(*convex_hull(points))

    def _become(self, kind: str, numbers: tuple[float, ...]) -> Self:
        self._form = Form(kind, numbers)
        return self
