"""Two shapes in contact."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import pymunk

from tickwire.geometry import Vector2
from tickwire.physics.results import Manifold2D, ManifoldPoint2D

if TYPE_CHECKING:
    from tickwire.physics.chipmunk.solver import Solver
    from tickwire.physics.contacts import Pair


class Touch:
    """Two overlapping shapes, the older as `a`. Its methods work only inside a callback."""

    _arbiter: pymunk.Arbiter
    _flipped: bool

    def __init__(
        self, solver: Solver, pieces: tuple[Any, Any], followed: bool, each_step: bool
    ) -> None:
        self._solver = solver
        first, second = solver._owners[pieces[0]], solver._owners[pieces[1]]
        self._pieces = pieces if first < second else pieces[::-1]
        self.a, self.b = min(first, second)[2], max(first, second)[2]
        self.followed, self.each_step = followed, each_step
        # These three are the listener's to keep.
        self.refused = False
        self.asked = -1
        self.pair: Pair | None = None

    def let_through(self, through: bool) -> None:
        self._arbiter.process_collision = not through

    def bounce(self, restitution: float) -> None:
        self._arbiter.restitution = restitution

    def manifold(self) -> Manifold2D:
        return manifold_of(self._solver, self._arbiter, self._flipped)


def manifold_of(solver: Solver, arbiter: pymunk.Arbiter, flipped: bool) -> Manifold2D:
    found = arbiter.contact_point_set
    a, b = arbiter.bodies[::-1] if flipped else arbiter.bodies
    normal = -found.normal if flipped else found.normal
    impulse = arbiter.total_impulse * (solver._sub_steps / solver.scale / (len(found.points) or 1))
    pushing, rubbing = abs(impulse.dot(normal)), impulse.cross(found.normal)
    points = []
    for point in found.points:
        at = (point.point_a + point.point_b) / 2
        parting = (b.velocity_at_world_point(at) - a.velocity_at_world_point(at)).dot(normal)
        places = (Vector2(*place) for place in (at, at - a.position, at - b.position))
        facts = (point.distance, parting, pushing, rubbing, not arbiter.is_first_contact)
        points.append(ManifoldPoint2D._make((*places, *facts)))
    return Manifold2D(Vector2(*normal), tuple(points))
