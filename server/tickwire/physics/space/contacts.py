"""Turns the solver's state into a scene's 3D events, so that every begin gets one end."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING, Any

from tickwire.events import Event
from tickwire.physics.space.results import CollideShapeResult3D, Contact3D

if TYPE_CHECKING:
    from tickwire.physics.space.rapier import Key, Solid
    from tickwire.physics.space.world import World3D

_PROBES = 3
"""A filter may teleport a body next to others, so the search for pairs is repeated."""


class Contacts3D:
    """Remembers what subscribers have been told, and tells them the difference after each step.

    Events never nest: those that a handler causes wait until every subscriber has had this one.
    """

    def __init__(self, world: World3D) -> None:
        self._world = world
        self._physics = world.physics
        self.busy = False
        """Whether a 3D event or filter is being called."""
        self._awake: dict[Solid, None] = {}
        self._touching: dict[Key, None] = {}
        self._by_solid: dict[Solid, dict[Key, None]] = {}
        self._queue: deque[tuple[Event[*tuple[Any, ...]], tuple[Any, ...]]] = deque()

    def lasts(self, key: Key) -> bool:
        return key in self._touching

    def ask(self, moving: list[Solid]) -> bool:
        """Ask `should_collide_3d` about awake pairs that may touch. False if nobody answers it."""
        solver, should_collide = self._world.solver, self._physics.should_collide_3d
        if not (should_collide and should_collide.enabled):
            solver.end_probe()
            return False
        allowed: dict[tuple[Solid, Solid], bool] = {}
        near: dict[tuple[Solid, Solid], None] = {}
        self.busy = True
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
            self.busy = False
        before = solver.rejected
        solver.rejected = {pair: None for pair in near if not allowed.get(pair, pair not in before)}
        return True

    def report(self, awake: dict[Solid, None], touches: dict[Key, Any]) -> None:
        """Fire the events of a step. Handlers may destroy anything that is still to come."""
        physics = self._physics
        self._deliver()
        for solid in awake:
            if solid not in self._awake and solid.body._alive:
                self._awake[solid] = None
                self._fire(physics.on_body_activated_3d, solid.body)
        added, persisted = physics.on_contact_added_3d, physics.on_contact_persisted_3d
        for key, contact in touches.items():
            a, _, b, _ = key
            if not (a.body._alive and b.body._alive):
                continue
            if key not in self._touching:
                self._touching[key] = None
                for solid in (a, b):
                    self._by_solid.setdefault(solid, {})[key] = None
                self._fire(added, a.body, b.body, contact)
            elif contact is not None:
                self._fire(persisted, a.body, b.body, contact)
        for key in [key for key in self._touching if key not in touches]:
            self._part(key)
            self._deliver()
        for solid in [solid for solid in self._awake if solid not in awake]:
            self._doze(solid)
            self._deliver()

    def survey(self, awake: dict[Solid, None]) -> dict[Key, Contact3D | None]:
        """The last step's contacts that have an awake body. Unheard ones cost no description."""
        physics, known = self._physics, self._touching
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
        for key in list(self._by_solid.get(solid, ())):
            self._part(key)
        self._doze(solid)
        self._deliver()

    def _part(self, key: Key) -> None:
        if key in self._touching:
            a, shape_a, b, shape_b = key
            del self._touching[key]
            self._world.solver.tunings.pop(key, None)
            for solid in (a, b):
                del self._by_solid[solid][key]
                if not self._by_solid[solid]:
                    del self._by_solid[solid]
            removed = self._physics.on_contact_removed_3d
            self._queue.append((removed, (a.body, b.body, shape_a, shape_b)))

    def _doze(self, solid: Solid) -> None:
        if solid in self._awake:
            del self._awake[solid]
            self._queue.append((self._physics.on_body_deactivated_3d, (solid.body,)))

    def _fire(self, event: Event[*tuple[Any, ...]], *args: Any) -> None:
        self._queue.append((event, args))
        self._deliver()

    def _deliver(self) -> None:
        if self.busy:
            return
        self.busy = True
        try:
            while self._queue:
                event, args = self._queue.popleft()
                event.call(*args)
        finally:
            self.busy = False
        if not self._physics.scene.alive:
            self._physics._remove_subscribers()
