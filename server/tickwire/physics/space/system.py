"""The 3D half of a scene's physics."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from tickwire.events import EventField, FilterField
from tickwire.geometry import Point3, Ray, Vector3
from tickwire.geometry.checks import checked
from tickwire.physics import bounds
from tickwire.physics.body_type import BodyType
from tickwire.physics.space.body import Body3D
from tickwire.physics.space.results import CollideShapeResult3D, Contact3D, RayHit3D
from tickwire.scene import Entity, Scene, System

if TYPE_CHECKING:
    from tickwire.physics.space.world import World3D


class Physics3D(System):
    """A base of `PhysicsSystem`. Its events fire just after each step, and its filter inside it.

    Of two bodies, the one that joined the world first comes first.
    """

    __slots__ = ("_gravity_3d", "_space", "interpolation", "show_colliders")

    _body_3d = Body3D

    interpolation: bool
    show_colliders: bool

    on_contact_added_3d = EventField[Body3D, Body3D, Contact3D]()
    """Two shapes have touched, or have woken while touching."""
    on_contact_persisted_3d = EventField[Body3D, Body3D, Contact3D]()
    """They still touch, one step later."""
    on_contact_removed_3d = EventField[Body3D, Body3D, int, int]()
    """Follows each added contact exactly once: the shapes parted, slept or were destroyed."""
    on_body_activated_3d = EventField[Body3D]()
    on_body_deactivated_3d = EventField[Body3D]()
    """Follows each activation exactly once: the body slept, became static or was destroyed."""
    should_collide_3d = FilterField[Body3D, Body3D, Vector3, CollideShapeResult3D]()
    """Asked each step of two bodies that may touch. False lets them through, with no events."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._gravity_3d = Vector3(0.0, -9.81, 0.0)
        self._space: World3D | None = None

    @property
    def gravity_3d(self) -> Vector3:
        """In metres a second squared. Changing it wakes every body."""
        return self._gravity_3d

    @gravity_3d.setter
    def gravity_3d(self, gravity: Point3) -> None:
        before, self._gravity_3d = self._gravity_3d, checked("gravity_3d", Vector3.of, gravity)
        if self._space is not None and self._gravity_3d != before:
            for solid in self._space.solids:
                solid.wake()

    @property
    def stepping_world_3d(self) -> bool:
        """Whether a 3D step is under way, as it is inside `should_collide_3d`."""
        return self._space is not None and self._space.stepping

    def ray_cast_3d(
        self,
        ray: Ray,
        *,
        ignore: Iterable[Entity | Body3D] = (),
        only_static: bool = False,
        category_bits: int = 0xFFFF,
        mask_bits: int = 0xFFFF,
    ) -> RayHit3D | None:
        """The first shape within the ray's reach, or None. The ray passes through sensors.

        A shape that it starts inside is hit at a distance of 0.
        """
        category_bits = checked("category_bits", bounds.bits, category_bits)
        mask_bits = checked("mask_bits", bounds.bits, mask_bits)
        ignored = {each.entity for each in ignore}

        def admits(body: Body3D, shape: int) -> bool:
            return bool(
                not body.sensor
                and body.category_bits_filter & mask_bits
                and body.mask_bits_filter & category_bits
                and body.entity not in ignored
                and (body.type is BodyType.STATIC or not only_static)
            )

        return self._cast_3d(ray, admits)

    def _cast_3d(self, ray: Ray, admits: Callable[[Body3D, int], bool]) -> RayHit3D | None:
        if not isinstance(ray, Ray):
            raise TypeError(f"Expected a Ray(origin, direction), not {ray!r}.")
        ray = Ray(
            *(checked(f"a ray's {part}", Vector3.of, getattr(ray, part)) for part in ray._fields)
        )
        if self._space is None or not any(ray.direction):
            return None
        self._space.refresh()
        return self._space.solver.cast(ray, lambda body, shape: body.alive and admits(body, shape))

    def _world_3d(self) -> World3D:
        if self._space is None:
            from tickwire.physics.space.world import World3D  # rapier3d loads with it.

            self._space = World3D(self)
        return self._space

    def _before_fixed_update(self) -> None:
        if self._space is not None:
            self._space.poses.gather()
            self._space.poses.discarding = True

    def _fixed_update(self, step: float) -> None:
        if self._space is not None:
            self._space.step(step, self._gravity_3d)

    def _interpolate(self, alpha: float) -> None:
        if self._space is not None and self.interpolation:
            self._space.poses.interpolate(alpha)

    def _settle(self) -> None:
        if self._space is not None:
            if self.show_colliders:
                self._space.refresh()
            self._space.outlines.update(self._space.solids if self.show_colliders else ())

    def _withdraw(self) -> None:
        if self._space is not None:
            self._space.poses.discarding = False

    def _remove_subscribers(self, tag_substring: str = "") -> int:
        # A handler has destroyed the scene. The ends that it caused are still to be heard.
        if not self.scene.alive and self._space is not None and self._space.contacts.busy:
            return 0
        return super()._remove_subscribers(tag_substring)
