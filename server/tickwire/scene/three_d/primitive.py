"""Lit solids."""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Sized
from typing import TYPE_CHECKING, Self, TypeVar, Unpack

from tickwire.geometry import ColorLike, checks
from tickwire.geometry.forms import SMALLEST, Form, convex_hull, sizes
from tickwire.geometry.three_d import Point3
from tickwire.model import Field, System, color_field, flag_field
from tickwire.scene.three_d.camera import Camera3DNode
from tickwire.scene.three_d.object import Node3D, Object3D, Object3DOptions

if TYPE_CHECKING:
    from tickwire.scene.scene import Scene

P = TypeVar("P", bound="Primitive")


class _CameraReminder(System):
    """Without a 3D camera a scene's solids are not drawn, and nothing else would say why."""

    def work(self) -> Sequence[Sized]:
        return []

    def update(self, dt: float) -> None:
        seated = self.scene.context.roster.seated
        if seated and not any(isinstance(p.camera_in(self.scene), Camera3DNode) for p in seated):
            self.scene.context.advice.once(
                "A scene has 3D shapes but no perspective camera, so they are not drawn. Set "
                "scene.camera = Camera3D(scene, ...), or in Lua call the camera's setPerspective."
            )


class PrimitiveNode(Node3D):
    __slots__ = ()

    form: Field[Form, Form] = Field(Form("box", (1.0, 1.0, 1.0)), lambda form: form)


class Primitive(Object3D, node=PrimitiveNode, kind="primitive"):
    """A solid of one colour, centred on its position. It starts as a one-metre cube.

    Each `create_` method replaces its form and returns it, so that calls can be chained.
    """

    __slots__ = ()
    __core__: PrimitiveNode

    color = color_field()
    shine = Field(0.2, checks.fraction)
    """The strength of highlights, from 0 for chalk to 1 for polish."""
    receive_lights = flag_field(True)
    """If false, it shows its own colour exactly, as if it glowed."""
    cast_shadows = flag_field(True)

    def __init__(
        self, scene: Scene, *, color: ColorLike = "white", **options: Unpack[Object3DOptions]
    ) -> None:
        super().__init__(scene, **options)
        self.__core__.configure(color=color)
        if scene.__core__.context.advice.development:
            scene.get_system(_CameraReminder)

    def create_box(self, width: float, height: float, depth: float) -> Self:
        return _become(self, "box", sizes("box", width=width, height=height, depth=depth))

    def create_plane(self, width: float, depth: float) -> Self:
        """A level sheet."""
        across, along = sizes("plane", width=width, depth=depth)
        return _become(self, "box", (across, SMALLEST, along))

    def create_wall(self, width: float, height: float) -> Self:
        """An upright sheet that faces along z."""
        return _become(self, "box", (*sizes("wall", width=width, height=height), SMALLEST))

    def create_sphere(self, radius: float) -> Self:
        return _become(self, "sphere", sizes("sphere", radius=radius))

    def create_cylinder(
        self, radius: float, height: float, *, top_radius: float | None = None
    ) -> Self:
        """A `top_radius` of 0 makes a cone."""
        bottom, tall = sizes("cylinder", radius=radius, height=height)
        top = bottom if top_radius is None else top_radius
        (top,) = (0.0,) if top == 0 else sizes("cylinder", top_radius=top)
        return _become(self, "cylinder", (bottom, top, tall))

    def create_capsule(self, radius: float, height: float) -> Self:
        """`height` is that of the straight part, between the two caps."""
        return _become(self, "capsule", sizes("capsule", radius=radius, height=height))

    def create_torus(self, radius: float, tube_radius: float) -> Self:
        """A level ring."""
        return _become(self, "torus", sizes("torus", radius=radius, tube_radius=tube_radius))

    def create_convex_hull(self, points: Iterable[Point3]) -> Self:
        """The smallest convex solid around 4 to 256 points."""
        return _become(self, *convex_hull(points))


def _become(primitive: P, kind: str, numbers: tuple[float, ...]) -> P:
    primitive.__core__.form = Form(kind, numbers)
    return primitive
