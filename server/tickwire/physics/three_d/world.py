"""One scene's 3D bodies, and the order of a step."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tickwire.physics.three_d.contacts import Contacts3D
from tickwire.physics.three_d.outlines import Outlines3D
from tickwire.physics.three_d.poses import Poses
from tickwire.physics.three_d.rapier import Solid, Solver

if TYPE_CHECKING:
    from tickwire.physics.system import PhysicsSystem
    from tickwire.physics.three_d.body import Body3D


class World3D:
    """While `stepping`, bodies neither join nor leave the solver. They do when the step ends."""

    def __init__(self, physics: PhysicsSystem) -> None:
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

    @property
    def busy(self) -> bool:
        return self.contacts.log.busy

    def load(self, body: Body3D) -> None:
        self.poses.refresh(body)
        if body not in self.unloaded:
            return
        if self.stepping:
            self.physics.__core__.scene.context.advice.once(
                "A 3D body cannot be loaded inside should_collide_3d, so it joins after the step.",
                always=True,
            )
            return
        del self.unloaded[body]
        scale = body.object.__core__.pose.world.scale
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
            body._velocities = solid.velocities
            del self.solids[solid]
            self._awake.pop(solid, None)
            if self.stepping:
                self._doomed.append(solid)
            else:
                self.solver.remove(solid)
            self.contacts.end_all(solid)

    def interpolate(self, alpha: float) -> None:
        if self.physics.interpolation:
            self.poses.interpolate(alpha)

    def outline(self, wanted: bool) -> None:
        if wanted:
            self.refresh()
        self.outlines.update(self.solids if wanted else ())

    def step(self, seconds: float, steps_left: int) -> None:
        gravity = self.physics.gravity_3d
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
