"""Turns the solver's state into a scene's 3D events, so that every begin gets one end."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tickwire.physics.contact_log import ContactLog
from tickwire.physics.three_d.results import CollideShapeResult3D, Contact3D

if TYPE_CHECKING:
    from tickwire.physics.three_d.rapier import Key, Solid
    from tickwire.physics.three_d.world import World3D

_PROBES = 3
"""A filter may teleport a body next to others, so the search for pairs is repeated."""


class Contacts3D:
    """Tells subscribers the difference after each step.

    In the log a contact is known by its `Key`, and a body's time awake by its `Solid`.
    """

    def __init__(self, world: World3D) -> None:
        self._world = world
        self._physics = world.physics
        self.log = ContactLog(world.physics.__core__.idle)

    def ask(self, moving: list[Solid]) -> bool:
        """Ask `should_collide_3d` about awake pairs that may touch. False if nobody answers it."""
        solver, should_collide = self._world.solver, self._physics.should_collide_3d
        solver.tunings = {k: each for k, each in solver.tunings.items() if k in self.log.begun}
        if not (should_collide and should_collide.enabled):
            solver.end_probe()
            return False
        allowed: dict[tuple[Solid, Solid], bool] = {}
        near: dict[tuple[Solid, Solid], None] = {}
        self.log.busy = True
        try:
            for _ in range(_PROBES):
                stirred, touches = solver.probe(moving)
                for key, touch in touches:
                    a, _, b, _ = key
                    near[a, b] = None
                    due = (a in stirred or b in stirred or a.awake or b.awake) and (
                        a,
                        b,
                    ) not in allowed
                    if due and a.body._alive and b.body._alive:
                        result = CollideShapeResult3D(key, touch)
                        allowed[a, b] = should_collide(a.body, b.body, result.base_offset, result)
                if not solver.stirred:
                    break
                moving = []
        finally:
            self.log.busy = False
        before = solver.rejected
        solver.rejected = {pair: None for pair in near if not allowed.get(pair, pair not in before)}
        return True

    def report(self, awake: dict[Solid, None], touches: dict[Key, Any]) -> None:
        """Fire the events of a step. Handlers may destroy anything that is still to come."""
        physics, log = self._physics, self.log
        log.deliver()
        woke, slept = physics.on_body_activated_3d, physics.on_body_deactivated_3d
        for solid in [solid for solid in awake if solid not in log.begun]:
            log.begin(solid, (solid.body,), (woke, (solid.body,)), (slept, (solid.body,)))
            log.deliver()
        for key, contact in touches.items():
            a, shape_a, b, shape_b = key
            if key not in log.begun:
                removed = (physics.on_contact_removed_3d, (a.body, b.body, shape_a, shape_b))
                added = (physics.on_contact_added_3d, (a.body, b.body, contact))
                log.begin(key, (a, b), added, removed)
            elif contact is not None:
                log.tell((a, b), (physics.on_contact_persisted_3d, (a.body, b.body, contact)))
            log.deliver()
        ended = [each for each in log.begun if each not in touches and each not in awake]
        for each in sorted(ended, key=lambda each: not isinstance(each, tuple)):  # Contacts first.
            log.end(each)
            log.deliver()

    def survey(self, awake: dict[Solid, None]) -> dict[Key, Contact3D | None]:
        """The last step's contacts that have an awake body. Unheard ones cost no description."""
        physics, known = self._physics, self.log.begun
        persisted = bool(physics.on_contact_persisted_3d)
        if not (persisted or physics.on_contact_added_3d or physics.on_contact_removed_3d):
            return {}
        return {
            key: Contact3D(key, touch, self._world) if persisted or key not in known else None
            for key, touch in self._world.solver.touches()
            if key[0] in awake or key[2] in awake
        }

    def end_all(self, solid: Solid) -> None:
        """Its body is gone. End what it began now, or as soon as no event is under way."""
        self.log.end_all(solid)
        self.log.end_all(solid.body)
        self.log.deliver()
