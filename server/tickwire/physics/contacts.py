"""Turns the solver's touches into a scene's 2D events, so that every begin gets one end."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from tickwire.events import Event, Filter
from tickwire.geometry import Vector2
from tickwire.physics.body_type import BodyType

if TYPE_CHECKING:
    from tickwire.physics.chipmunk import Touch
    from tickwire.physics.shapes import Shape2D
    from tickwire.physics.system import PhysicsSystem

HIT_SPEED = 1.0
"""The approach, in metres a second, above which a touch is a hit."""

Pair = tuple["Shape2D", "Shape2D", bool]
"""Two shapes, and whether the first is sensing the second."""

_BEGIN, _END, _HIT = range(3)


class Contacts:
    """Counts touches during a step, and reports the difference after it.

    Events never nest: those that a handler causes wait until every subscriber has had this one.
    """

    def __init__(self, physics: PhysicsSystem) -> None:
        self._physics = physics
        self.delivering = False
        self.error: BaseException | None = None
        """What got past the crash guard during the step, to be raised after it."""
        # A chain's links touch separately, so a pair of shapes can touch more than once.
        self._counts: dict[Pair, int] = {}
        self._changed: set[Pair] = set()
        self._hits: dict[Pair, tuple[Vector2, Vector2, float]] = {}
        self._begun: dict[Shape2D, dict[Pair, None]] = {}
        self._queue: deque[tuple[int, Pair, tuple[Any, ...]]] = deque()
        self._steps = 0

    # During a step

    def meet(self, touch: Touch) -> None:
        """Two shapes have come to overlap."""
        a, b = touch.a, touch.b
        if a.sensor or b.sensor:
            possible = not (a.sensor and b.sensor)
        else:
            possible = BodyType.DYNAMIC in (a.body.type, b.body.type)
        asked = self._physics.should_collide_2d
        if not (possible and a._live and b._live and self._ask(asked, touch)):
            touch.refused = True
            touch.let_through(True)
        elif not touch.each_step or a.sensor or b.sensor:
            self._join(touch)

    def press(self, touch: Touch) -> None:
        """Two shapes, one of which asks for pre-solve events, overlap in this sub-step."""
        a, b = touch.a, touch.b
        if touch.refused or touch.asked == self._steps or a.sensor or b.sensor:
            return
        touch.asked = self._steps
        asked = self._physics.pre_solve_2d
        solid = a._live and b._live
        if solid and len(asked):
            solid = self._ask(asked, touch, touch.manifold())
        touch.let_through(not solid)
        if not solid:
            self.part(touch)
        elif touch.pair is None:
            self._join(touch)

    def part(self, touch: Touch) -> None:
        """Two shapes no longer touch."""
        pair, touch.pair = touch.pair, None
        if pair is not None:
            self._changed.add(pair)
            self._counts[pair] -= 1
            if not self._counts[pair]:
                del self._counts[pair]

    def _ask(self, question: Filter[*tuple[Any, ...]], touch: Touch, *details: Any) -> bool:
        a, b = touch.a, touch.b
        try:
            return question.call(a.body, a.index, b.body, b.index, *details)
        except BaseException as error:
            self.error = self.error or error
            return True

    def _join(self, touch: Touch) -> None:
        a, b = touch.a, touch.b
        pair = (b, a, True) if b.sensor else (a, b, a.sensor)
        if touch.followed:
            touch.pair = pair
            self._counts[pair] = self._counts.get(pair, 0) + 1
            self._changed.add(pair)
        if a.restitution or b.restitution:
            touch.bounce(max(a.restitution, b.restitution))
        if (a.enable_hit_events or b.enable_hit_events) and not pair[2]:
            normal, points = touch.manifold()
            speed = -min(point.normal_velocity for point in points)
            if speed > HIT_SPEED * self._physics.points_to_meter_scale_2d:
                middle = (points[0].position + points[-1].position) / 2
                self._hits.setdefault(pair, (middle, normal, speed))

    # After it

    def gather(self) -> bool:
        """Queue the step's events in their groups, and return whether there are any."""
        self._steps += 1
        if self._changed or self._hits:
            # The solver reports partings in the order of memory addresses, which no replay shares.
            changed = sorted(self._changed, key=_age)
            events: list[tuple[int, Pair, tuple[Any, ...]]] = [
                (_BEGIN, pair, ())
                for pair in changed
                if (pair[2] or pair[0].contact_events or pair[1].contact_events)
                and pair not in self._begun.get(pair[0], ())
            ]
            events += [(_END, pair, ()) for pair in changed if pair not in self._counts]
            events += [(_HIT, pair, hit) for pair, hit in self._hits.items()]
            self._queue += sorted(events, key=lambda event: event[1][2])
            self._changed.clear()
            self._hits.clear()
        return bool(self._queue)

    def end_all(self, shapes: Iterable[Shape2D]) -> None:
        """These shapes are gone. End their contacts now, or as soon as no event is under way."""
        for shape in shapes:
            shape._live = False
            self._queue += [(_END, pair, ()) for pair in self._begun.get(shape, ())]
        if not self._physics.stepping_world_2d:
            self.deliver()

    def deliver(self) -> None:
        if self.delivering:
            return
        self.delivering = True
        try:
            while self._queue:
                kind, pair, details = self._queue.popleft()
                event = self._admit(kind, pair)
                if event is not None:
                    a, b, _ = pair
                    event.call(a.body, a.index, b.body, b.index, *details)
        finally:
            self.delivering = False
            self._physics._rest()

    def _admit(self, kind: int, pair: Pair) -> Event[*tuple[Any, ...]] | None:
        """Keep the books for a queued event, and return it unless it has been overtaken."""
        a, b, sensing = pair
        physics = self._physics
        if kind == _END:
            if pair not in self._begun.get(a, ()):
                return None
            for shape in (a, b):
                del self._begun[shape][pair]
                if not self._begun[shape]:
                    del self._begun[shape]
            return physics.end_sensor_contact_2d if sensing else physics.end_contact_2d
        if not (a._live and b._live):
            return None
        if kind == _HIT:
            return physics.hit_contact_2d
        for shape in (a, b):
            self._begun.setdefault(shape, {})[pair] = None
        return physics.begin_sensor_contact_2d if sensing else physics.begin_contact_2d


def _age(pair: Pair) -> tuple[int, int, bool]:
    return pair[0]._serial, pair[1]._serial, pair[2]
