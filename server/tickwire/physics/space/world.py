"""One scene's 3D bodies, and the order of a step."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tickwire.geometry import Vector3
from tickwire.physics.space.contacts import Contacts3D
from tickwire.physics.space.outlines import Outlines3D
from tickwire.physics.space.poses import Poses
from tickwire.physics.space.rapier import Solid, Solver
from tickwire.scene.space.object import world_placement

if TYPE_CHECKING:
    from tickwire.physics.space.body import Body3D
    from tickwire.physics.space.system import Physics3D


class World3D:
    """While `stepping`, bodies neither join nor leave the solver. They do when the step ends."""

    def __init__(self, physics: Physics3D) -> None:
        self.physics = physics
        self.solver = Solver()
        self.poses = Poses(self)
        self.contacts = Contacts3D(self)
        self.outlines = Outlines3D(physics.scene)
        self.stepping = False
        self.solids: dict[Solid, None] = {}
        self.unloaded: dict[Body3D, None] = {}
        """Bodies whose shapes the solver does not have yet."""
        self.postponed: list[tuple[Body3D, Callable[[Solid], None]]] = []
        self._doomed: list[Solid] = []
        self._awake: dict[Solid, None] = {}

    def load(self, body: Body3D) -> None:
        self.poses.refresh(body)
        if body not in self.unloaded:
            return
        if self.stepping:
            self.physics.scene.engine._warn_once(
                "A 3D body cannot be loaded inside should_collide_3d, so it joins after the step.",
                always=True,
            )
            return
        del self.unloaded[body]
        scale = world_placement(body.object).scale
        joining = body._solid is None
        solid = body._solid = body._solid or Solid(self.solver, body)
        solid.reshape([shape.scaled(scale) for shape in body._shapes])
        solid.tune()
        if joining:
            self.solids[solid] = None
            self.poses.add(body)
            solid.pose, solid.velocities = body._pose, body._velocities

    def refresh(self) -> None:
        """Tell the solver of every object that was moved, and load every body that can be."""
        self.poses.gather()
        for body in [] if self.stepping else list(self.unloaded):
            self.load(body)

    def remove(self, body: Body3D) -> None:
        self.unloaded.pop(body, None)
        self.poses.remove(body)
        solid, body._solid = body._solid, None
        if solid is not None:
            del self.solids[solid]
            self._awake.pop(solid, None)
            if self.stepping:
                self._doomed.append(solid)
            else:
                self.solver.remove(solid)
            self.contacts.end_all(solid)

    def step(self, seconds: float, gravity: Vector3) -> None:
        steps_left = self.physics.scene.engine.fixed_steps_left
        self.refresh()
        self.poses.discarding = False
        self.stepping = True
        try:
            if self.contacts.ask(list(self._awake)):
                self.poses.gather()
            travellers = self.poses.set_off(seconds, steps_left)
            awake = dict.fromkeys(s for s in self.solver.step(seconds, gravity) if s.body._alive)
            for solid, velocities in travellers:
                solid.velocities = velocities
            # A body moves once more in the step that puts it to sleep.
            self.poses.stepped(list(self._awake | awake), last=steps_left == 1)
            self._awake = dict(awake)
            touches = self.contacts.survey(awake)
        finally:
            self.stepping = False
            while self._doomed:
                self.solver.remove(self._doomed.pop())
        for body in list(self.unloaded):
            self.load(body)
        postponed, self.postponed = self.postponed, []
        for body, action in postponed:
            if body._solid is not None:
                action(body._solid)
        self.contacts.report(awake, touches)
