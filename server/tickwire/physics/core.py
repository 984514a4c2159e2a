"""Runs a scene's physics in its frames: the 2D world, and then the 3D one."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence, Sized
from typing import TYPE_CHECKING

from tickwire.geometry import Point, Ray, Vector2, Vector3
from tickwire.geometry.checks import checked
from tickwire.model import System
from tickwire.physics import bounds

if TYPE_CHECKING:
    from tickwire.physics.results import RayHit2D
    from tickwire.physics.system import PhysicsSystem
    from tickwire.physics.three_d.body import Body3D
    from tickwire.physics.three_d.results import RayHit3D
    from tickwire.physics.three_d.world import World3D
    from tickwire.physics.world import World


class PhysicsCore(System):
    """What stands behind a `PhysicsSystem`. A world, and its solver, load with its first body."""

    priority = 30

    handle: PhysicsSystem
    in_2d: World | None = None
    in_3d: World3D | None = None
    gravity_2d, gravity_3d = Vector2(0.0, -9.81), Vector3(0.0, -9.81, 0.0)
    points_to_meter_scale_2d = 64.0
    upright = False
    """Whether the game has been checked for 2D gravity that pulls up the screen."""
    _closing = False

    def world_2d(self) -> World:
        from tickwire.physics.world import World

        self.in_2d = self.in_2d or World(self.handle)
        return self.in_2d

    def world_3d(self) -> World3D:
        from tickwire.physics.three_d.world import World3D

        self.in_3d = self.in_3d or World3D(self.handle)
        return self.in_3d

    def require_alive(self) -> None:
        self.scene.require_alive()

    def reconfigure_2d(self) -> None:
        if self.in_2d is not None:
            self.in_2d.configure()

    def hits_2d(self, start: Point, end: Point) -> list[RayHit2D]:
        start = checked("a ray's start", bounds.point, start)
        end = checked("a ray's end", bounds.point, end)
        if self.in_2d is None or start == end:
            return []
        self.in_2d.refresh_all()
        return self.in_2d.solver.cast(start, end)

    def cast_3d(self, ray: Ray, admits: Callable[[Body3D, int], bool]) -> RayHit3D | None:
        if not isinstance(ray, Ray):
            raise TypeError(f"Expected a Ray(origin, direction), not {ray!r}.")
        ray = Ray(*(checked(f"a ray's {n}", Vector3.of, getattr(ray, n)) for n in ray._fields))
        if self.in_3d is None or not any(ray.direction):
            return None
        self.in_3d.refresh()
        return self.in_3d.solver.cast(ray, lambda body, shape: body.alive and admits(body, shape))

    def work(self) -> Sequence[Sized]:
        # A 3D world's steps are never skipped: its solver may change even while all in it sleeps.
        resting = self.in_3d is None and (self.in_2d is None or self.in_2d.resting)
        return [] if resting else super().work()

    def before_fixed_update(self, step: float) -> None:
        for world in self._worlds():
            world.poses.start_discarding()

    def fixed_update(self, step: float) -> None:
        for world in self._worlds():
            world.step(step, self.scene.context.clock.steps_left)

    def interpolate(self, alpha: float) -> None:
        for world in self._worlds():
            world.interpolate(alpha)

    def settle(self) -> None:
        for world in self._worlds():
            world.outline(self.handle.show_colliders)

    def withdraw(self) -> None:
        for world in self._worlds():
            world.poses.discarding = False

    def close(self) -> None:
        self._closing = True
        self.idle()

    def idle(self) -> None:
        """Drop a destroyed scene's subscribers, once they have heard the ends that it caused."""
        if self._closing and not any(world.busy for world in self._worlds()):
            self.handle.__events__.unsubscribe()

    def _worlds(self) -> Iterator[World | World3D]:
        if self.in_2d is not None:
            yield self.in_2d
        if self.in_3d is not None:
            yield self.in_3d
