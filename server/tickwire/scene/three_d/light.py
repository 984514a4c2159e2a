"""Lights."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, Unpack

from tickwire.geometry import ColorLike, checks, three_d
from tickwire.geometry.three_d import Point3, Vector3
from tickwire.model import Field, color_field, flag_field
from tickwire.scene.three_d.object import Object3D, Object3DOptions

if TYPE_CHECKING:
    from tickwire.scene.scene import Scene


class LightType(IntEnum):
    DIRECTIONAL = 0
    """Shines along `direction` everywhere, as the sun does."""
    POINT = 1
    """Shines from its position, and fades to nothing at `range`."""
    SPOT = 2
    """A point light, held to a cone about `direction`."""
    AMBIENT = 3
    """Reaches every surface, most of all those that face up."""


def opening(degrees: float) -> float:
    """Check the full angle of a cone or a lens."""
    if not 0 < checks.number(degrees) < 180:
        raise ValueError(f"expected an angle above 0 and below 180 degrees, not {degrees!r}")
    return float(degrees)


class Light(Object3D, kind="light"):
    """Lights its scene. Ambient lights add up, and the six oldest of the others are used.

    A scene with no ambient light gets a dim one, and a scene with no light at all gets a sun too.
    """

    __slots__ = ()

    type: Field[LightType, LightType] = Field(LightType.DIRECTIONAL, LightType)
    direction = Field(Vector3(0.0, -1.0, 0.0), three_d.direction)
    """Where it shines to, before the light's own rotation."""
    color = color_field()
    intensity = Field(1.0, checks.not_negative)
    range = Field(10.0, checks.positive)
    inner_cone_angle = Field(10.0, opening)
    outer_cone_angle = Field(45.0, opening)
    shadows = flag_field(False)
    """The oldest directional light with this on casts shadows, around what the camera faces."""

    def __init__(
        self,
        scene: Scene,
        type: LightType = LightType.DIRECTIONAL,
        *,
        direction: Point3 = (0, -1, 0),
        color: ColorLike = "white",
        intensity: float = 1.0,
        shadows: bool = False,
        **options: Unpack[Object3DOptions],
    ) -> None:
        super().__init__(scene, **options)
        shine = {"direction": direction, "color": color, "intensity": intensity}
        self.__core__.configure(type=type, **shine, shadows=shadows)
