"""A scene's physics: the events that games subscribe to, and the worlds that fire them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tickwire.events import EventField, FilterField
from tickwire.geometry import Point, Vector2
from tickwire.geometry.checks import checked
from tickwire.physics import bounds
from tickwire.physics.body import Body2D
from tickwire.physics.body_type import BodyType
from tickwire.physics.outlines import Outlines
from tickwire.physics.results import Manifold2D, RayHit2D
from tickwire.physics.space.system import Physics3D
from tickwire.scene import Camera, CameraType, Entity

if TYPE_CHECKING:
    from tickwire.physics.world import World
    from tickwire.scene import Scene

_EARTH = Vector2(0.0, -9.81)


class PhysicsSystem(Physics3D):
    """`scene.physics`. It loads a solver only when the scene gets a body that needs it.

    A 2D event's first four arguments are two bodies, each followed by the index of its shape.
    """

    __slots__ = ("_flat", "_gravity_2d", "_leaving", "_outlines_2d", "_scale_2d", "_upright")

    _priority = 30
    _body_2d = Body2D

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

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.interpolation = True
        """Whether objects show a blend of their bodies' last two poses, or else the last."""
        self.show_colliders = False
        """Whether shapes are outlined on top of the scene."""
        self._gravity_2d = _EARTH
        self._scale_2d = 64.0
        self._flat: World | None = None
        self._outlines_2d: Outlines | None = None
        self._upright = False
        self._leaving = False

    @property
    def gravity_2d(self) -> Vector2:
        """In metres a second squared. The default pulls down only under a camera with y up."""
        return self._gravity_2d

    @gravity_2d.setter
    def gravity_2d(self, gravity: Point) -> None:
        self._gravity_2d = checked("gravity_2d", bounds.point, gravity)
        self._upright = True
        if self._flat is not None:
            self._flat.configure()

    @property
    def points_to_meter_scale_2d(self) -> float:
        """How many scene points make a metre, which sets masses and how fast things fall."""
        return self._scale_2d

    @points_to_meter_scale_2d.setter
    def points_to_meter_scale_2d(self, points: float) -> None:
        self._scale_2d = checked("points_to_meter_scale_2d", bounds.between(0.01, 10_000), points)
        if self._flat is not None:
            self._flat.configure()

    @property
    def stepping_world_2d(self) -> bool:
        """Whether the 2D solver is running, as it is inside the two filters."""
        return self._flat is not None and self._flat.stepping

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
        category_bits = checked("category_bits", bounds.bits, category_bits)
        mask_bits = checked("mask_bits", bounds.bits, mask_bits)
        ignored = {each.entity for each in ignore}
        for hit in self._ray_hits_2d(start, end):
            shape = hit.body.shapes[hit.shape]
            if (
                not shape.sensor
                and shape.category_bits & mask_bits
                and shape.mask_bits & category_bits
                and hit.body.entity not in ignored
                and (hit.body.type is BodyType.STATIC or not only_static)
            ):
                return hit
        return None

    def bodies_at_2d(self, point: Point) -> list[Body2D]:
        """The bodies that cover a scene point, sensors included, oldest first."""
        point = checked("point", bounds.point, point)
        if self._flat is None:
            return []
        self._flat.refresh_all()
        return list(dict.fromkeys(shape.body for shape in self._flat.solver.covering(point)))

    def _ray_hits_2d(self, start: Point, end: Point) -> list[RayHit2D]:
        start = checked("a ray's start", bounds.point, start)
        end = checked("a ray's end", bounds.point, end)
        if self._flat is None or start == end:
            return []
        self._flat.refresh_all()
        return self._flat.solver.cast(start, end)

    def _world_2d(self) -> World:
        if self._flat is None:
            from tickwire.physics.world import World  # pymunk loads with it.

            self._flat = World(self)
            self._outlines_2d = Outlines(self._flat)
        return self._flat

    # Each hook does the 2D work and then calls `super()`, so that 3D comes second.

    def _before_fixed_update(self) -> None:
        if self._flat is not None:
            self._flat.poses.start_discarding()
        super()._before_fixed_update()

    def _fixed_update(self, step: float) -> None:
        if self._flat is not None:
            self._flat.step(step, self.scene.engine.fixed_steps_left)
            if not self._upright and any(rigid.mass for rigid in self._flat.solver.movers):
                self._check_which_way_is_down()
        super()._fixed_update(step)

    def _interpolate(self, alpha: float) -> None:
        if self._flat is not None:
            self._flat.show(alpha if self.interpolation else 1)
        super()._interpolate(alpha)

    def _settle(self) -> None:
        if self._outlines_2d is not None:
            self._outlines_2d.update(self.show_colliders)
        super()._settle()

    def _withdraw(self) -> None:
        if self._flat is not None:
            self._flat.poses.discarding = False
        super()._withdraw()

    def _remove_subscribers(self, tag_substring: str = "") -> int:
        # A handler has destroyed the scene. The ends that it caused are still to be heard.
        if not self.scene.alive and self._flat is not None and self._flat.busy:
            self._leaving = True
            return 0
        return super()._remove_subscribers(tag_substring)

    def _rest(self) -> None:
        """No 2D event is under way any more."""
        if self._leaving:
            self._remove_subscribers()

    def _check_which_way_is_down(self) -> None:
        self._upright = True
        engine = self.scene.engine
        cameras = [player._camera_in(self.scene) for player in engine._seated]
        if not any(isinstance(c, Camera) and c.type is CameraType.ORTHO for c in cameras):
            engine._warn_once(
                "2D gravity pulls toward -y, which is up the screen in this scene. Set "
                "scene.physics.gravity_2d = (0, 9.81), or scene.camera = Camera(scene) for y up."
            )
