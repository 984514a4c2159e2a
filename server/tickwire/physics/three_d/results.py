"""What 3D events and queries report. All are safe to keep."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from tickwire.geometry import Vector3
from tickwire.geometry.checks import checked
from tickwire.physics import bounds

if TYPE_CHECKING:
    from tickwire.physics.three_d.body import Body3D
    from tickwire.physics.three_d.rapier import Key, Touch
    from tickwire.physics.three_d.world import World3D


class RayHit3D(NamedTuple):
    body: Body3D
    shape: int
    point: Vector3
    normal: Vector3
    distance: float


class Meeting(NamedTuple):
    """How two shapes touch. The points are in the scene, deepest first."""

    normal: Vector3
    depth: float
    on_a: tuple[Vector3, ...]
    on_b: tuple[Vector3, ...]
    impulse: float


class Tuning(NamedTuple):
    """How the solver treats one contact."""

    friction: float
    restitution: float
    sensor: bool


class _Overlap:
    __slots__ = ("_key", "_meeting", "_read", "base_offset")

    def __init__(self, key: Key, touch: Touch) -> None:
        self._key = key
        self.base_offset = key[0].body._pose[0]
        """The position of body A, which Doriax gives contact points from."""
        self._read: Callable[[], Meeting] = touch.reader()
        self._meeting: Meeting | None = None

    @property
    def shape_a(self) -> int:
        return self._key[1]

    @property
    def shape_b(self) -> int:
        return self._key[3]

    @property
    def normal(self) -> Vector3:
        """From body A toward body B."""
        return self._geometry().normal

    @property
    def penetration_depth(self) -> float:
        """Metres. It is negative for shapes that are about to touch."""
        return self._geometry().depth

    def _geometry(self) -> Meeting:
        self._meeting = self._meeting or self._read()
        return self._meeting


class CollideShapeResult3D(_Overlap):
    """The deepest point of two shapes that `should_collide_3d` is asked about."""

    __slots__ = ()

    @property
    def contact_point_on_a(self) -> Vector3:
        """Relative to `base_offset`."""
        return self._geometry().on_a[0] - self.base_offset

    @property
    def contact_point_on_b(self) -> Vector3:
        return self._geometry().on_b[0] - self.base_offset


class Contact3D(_Overlap):
    """Two shapes that touched in the last step.

    What is written to it holds from the next step, until the contact is removed.
    """

    __slots__ = ("_world",)

    def __init__(self, key: Key, touch: Touch, world: World3D) -> None:
        super().__init__(key, touch)
        self._world = world

    @property
    def points_on_a(self) -> tuple[Vector3, ...]:
        """In the scene, deepest first."""
        return self._geometry().on_a

    @property
    def points_on_b(self) -> tuple[Vector3, ...]:
        return self._geometry().on_b

    @property
    def impulse(self) -> float:
        """How hard the two pushed each other in that step, in N s."""
        return 0.0 if self.sensor else self._geometry().impulse

    @property
    def combined_friction(self) -> float:
        return self._tuning().friction

    @combined_friction.setter
    def combined_friction(self, friction: float) -> None:
        self._tune(friction=checked("combined_friction", bounds.not_negative, friction))

    @property
    def combined_restitution(self) -> float:
        return self._tuning().restitution

    @combined_restitution.setter
    def combined_restitution(self, restitution: float) -> None:
        self._tune(restitution=checked("combined_restitution", bounds.between(0, 1), restitution))

    @property
    def sensor(self) -> bool:
        """Whether the two pass through each other. A sensor body's contacts always do."""
        return self._tuning().sensor or self._key[0].body.sensor or self._key[2].body.sensor

    @sensor.setter
    def sensor(self, sensor: bool) -> None:
        self._tune(sensor=bool(sensor))

    def _tuning(self) -> Tuning:
        a, b = self._key[0].body, self._key[2].body
        usual = Tuning(math.sqrt(a.friction * b.friction), max(a.restitution, b.restitution), False)
        return self._world.solver.tunings.get(self._key, usual)

    def _tune(self, **change: Any) -> None:
        if self._key in self._world.contacts.log.begun:
            self._world.solver.tunings[self._key] = self._tuning()._replace(**change)
