"""A scene's physics: the events that games subscribe to, and the worlds that fire them."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from tickwire.events import EventField, EventSource, FilterField
from tickwire.geometry import Point, Point3, Ray, Vector2, Vector3
from tickwire.geometry.checks import checked
from tickwire.model import Exposed
from tickwire.physics import bounds
from tickwire.physics.body import Body2D
from tickwire.physics.body_base import Body
from tickwire.physics.body_type import BodyType
from tickwire.physics.core import PhysicsCore
from tickwire.physics.results import Manifold2D, RayHit2D
from tickwire.physics.three_d.body import Body3D
from tickwire.physics.three_d.results import CollideShapeResult3D, Contact3D, RayHit3D
from tickwire.scene import Entity, Scene


class PhysicsSystem(EventSource):
    """`scene.physics`. It loads a solver only when the scene gets a body that needs it.

    A 2D event's first four arguments are two bodies, each followed by the index of its shape.
    In 3D, the body that joined the world first comes first.
    """

    __slots__ = ("__core__", "interpolation", "scene", "show_colliders")

    points_to_meter_scale_2d = Exposed(check=bounds.between(0.01, 10_000), then="reconfigure_2d")
    """How many scene points make a metre, which sets masses and how fast things fall."""

    begin_contact_2d = EventField[Body2D, int, Body2D, int]()
    """Two shapes, one with `contact_events`, have touched."""
    end_contact_2d = EventField[Body2D, int, Body2D, int]()
    """Follows each begin exactly once, even if that is because a body was destroyed."""
    hit_contact_2d = EventField[Body2D, int, Body2D, int, Vector2, Vector2, float]()
    """Two shapes, one with `enable_hit_events`, met hard: the point, the normal and the speed."""
    begin_sensor_contact_2d = EventField[Body2D, int, Body2D, int]()
    """A sensor, which comes first, has been entered."""
    end_sensor_contact_2d = EventField[Body2D, int, Body2D, int]()
    should_collide_2d = FilterField[Body2D, int, Body2D, int]()
    """Asked as any two shapes come to overlap. False lets them through until they part."""
    pre_solve_2d = FilterField[Body2D, int, Body2D, int, Manifold2D]()
    """Asked each step of a pair with `pre_solve_events`. False lets it through for that step."""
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
        super().__init__(scene.__core__.context.guard)
        self.scene = scene
        self.__core__ = scene.__core__.get(PhysicsCore)
        self.__core__.handle = self
        self.interpolation = True
        """Whether objects show a blend of their bodies' last two poses, or else the last."""
        self.show_colliders = False
        """Whether shapes are outlined on top of the scene."""

    @property
    def gravity_2d(self) -> Vector2:
        """In metres a second squared. The default pulls down only under a camera with y up."""
        return self.__core__.gravity_2d

    @gravity_2d.setter
    def gravity_2d(self, gravity: Point) -> None:
        self.__core__.gravity_2d = checked("gravity_2d", bounds.point, gravity)
        self.__core__.upright = True
        self.__core__.reconfigure_2d()

    @property
    def stepping_world_2d(self) -> bool:
        """Whether the 2D solver is running, as it is inside the two filters."""
        return self.__core__.in_2d is not None and self.__core__.in_2d.stepping

    def ray_cast_2d(
        self,
        start: Point,
        end: Point,
        *,
        ignore: Iterable[Entity | Body2D] = (),
        only_static: bool = False,
        category_bits: int = 0xFFFF,
        mask_bits: int = 0xFFFF,
    ) -> RayHit2D | None:
        """The first shape on the way from `start` to `end`, or None.

        The ray passes through sensors, and through any shape that it starts inside.
        """
        admits = _ray_filter(ignore, only_static, category_bits, mask_bits)
        for hit in self.__core__.hits_2d(start, end):
            shape = hit.body.shapes[hit.shape]
            if not shape.sensor and admits(hit.body, shape.category_bits, shape.mask_bits):
                return hit
        return None

    def bodies_at_2d(self, point: Point) -> list[Body2D]:
        """The bodies that cover a scene point, sensors included, oldest first."""
        point = checked("point", bounds.point, point)
        if self.__core__.in_2d is None:
            return []
        self.__core__.in_2d.refresh_all()
        return list(
            dict.fromkeys(shape.body for shape in self.__core__.in_2d.solver.covering(point))
        )

    @property
    def gravity_3d(self) -> Vector3:
        """In metres a second squared. Changing it wakes every body."""
        return self.__core__.gravity_3d

    @gravity_3d.setter
    def gravity_3d(self, gravity: Point3) -> None:
        before, self.__core__.gravity_3d = (
            self.__core__.gravity_3d,
            checked("gravity_3d", Vector3.of, gravity),
        )
        if self.__core__.in_3d is not None and self.__core__.gravity_3d != before:
            for solid in self.__core__.in_3d.solids:
                solid.wake()

    @property
    def stepping_world_3d(self) -> bool:
        """Whether a 3D step is under way, as it is inside `should_collide_3d`."""
        return self.__core__.in_3d is not None and self.__core__.in_3d.stepping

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
        admits = _ray_filter(ignore, only_static, category_bits, mask_bits)

        def solid(body: Body3D, shape: int) -> bool:
            return not body.sensor and admits(
                body, body.category_bits_filter, body.mask_bits_filter
            )

        return self.__core__.cast_3d(ray, solid)


def _ray_filter(
    ignore: Iterable[Entity | Body], only_static: bool, category_bits: int, mask_bits: int
) -> Callable[[Body, int, int], bool]:
    """A test of whether a ray can hit a body, given the category and mask of the body's shape."""
    category_bits = checked("category_bits", bounds.bits, category_bits)
    mask_bits = checked("mask_bits", bounds.bits, mask_bits)
    ignored = {each.entity for each in ignore}
    return lambda body, category, mask: bool(
        category & mask_bits
        and mask & category_bits
        and body.entity not in ignored
        and (body.type is BodyType.STATIC or not only_static)
    )
