"""Turns the solver's touches into a scene's 2D events, so that every begin gets one end."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from tickwire.events import Filter
from tickwire.geometry import Vector2
from tickwire.physics.body_type import BodyType
from tickwire.physics.contact_log import ContactLog

if TYPE_CHECKING:
    from tickwire.physics.chipmunk import Touch
    from tickwire.physics.shapes import Shape2D
    from tickwire.physics.system import PhysicsSystem

HIT_SPEED = 1.0
"""The approach, in metres a second, above which a touch is a hit."""

Pair = tuple["Shape2D", "Shape2D", bool]
"""Two shapes, and whether the first is sensing the second."""


class Contacts:
    """Counts touches during a step, and reports the difference after it."""

    def __init__(self, physics: PhysicsSystem) -> None:
        self._physics = physics
        self.log = ContactLog(physics.__core__.idle)
        self.error: BaseException | None = None
        """What got past the crash guard during the step, to be raised after it."""
        # A chain's links touch separately, so a pair of shapes can touch more than once.
        self._counts: dict[Pair, int] = {}
        self._changed: set[Pair] = set()
        self._hits: dict[Pair, tuple[Vector2, Vector2, float]] = {}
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
        if not (possible and a._alive and b._alive and self._ask(asked, touch)):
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
        solid = a._alive and b._alive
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
            for sensing in (False, True):
                self._queue([pair for pair in changed if pair[2] == sensing], sensing)
            self._changed.clear()
            self._hits.clear()
        return self.log.waiting

    def end_all(self, shapes: Iterable[Shape2D]) -> None:
        """These shapes are gone. End their contacts now, or as soon as no event is under way."""
        for shape in shapes:
            shape._alive = False
            self.log.end_all(shape)
        if not self._physics.stepping_world_2d:
            self.log.deliver()

    def _queue(self, changed: list[Pair], sensing: bool) -> None:
        physics, log = self._physics, self.log
        begin = physics.begin_sensor_contact_2d if sensing else physics.begin_contact_2d
        end = physics.end_sensor_contact_2d if sensing else physics.end_contact_2d
        for pair in changed:
            a, b, _ = pair
            if (sensing or a.contact_events or b.contact_events) and pair not in log.begun:
                args = (a.body, a.index, b.body, b.index)
                log.begin(pair, (a, b), (begin, args), (end, args))
        for pair in changed:
            if pair not in self._counts:
                log.end(pair)
        for (a, b, _), hit in () if sensing else self._hits.items():
            log.tell((a, b), (physics.hit_contact_2d, (a.body, a.index, b.body, b.index, *hit)))


def _age(pair: Pair) -> tuple[int, int, bool]:
    return pair[0]._serial, pair[1]._serial, pair[2]
