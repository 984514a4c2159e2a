"""Where particles come from. The server keeps a clock and a log of orders, and no particles."""

from __future__ import annotations

import math
from collections.abc import Sequence, Sized
from typing import Any, NamedTuple

from msgspec.structs import asdict

from tickwire.draw.particles.plan import Plan
from tickwire.geometry import Point, Transform
from tickwire.model import Field, SceneCore, System
from tickwire.scene import Node2D, Object

_REMEMBERED = 1024
_DRIFT_SECONDS = 0.001


class Stream(NamedTuple):
    """An order for steady births, until the next such order. `born` came before it."""

    start: float
    rate: float
    born: float
    total: int | None


class Burst(NamedTuple):
    start: float
    amount: int
    origin: Transform


class SourceNode(Node2D):
    """Each plan and order is a field of its own, such as "burst:7", so each is sent only once.

    An order follows the last plan before it. A page that arrives late gets the entries whose
    particles may still be alive, and catches up.
    """

    feature = "particles"

    clock: Field[Any, Any] = Field((0.0, 0.0, 0.0), tuple)
    """Its time at a time of the room's, and how fast it has run since."""
    cleared: Field[int, int] = Field(0, int)
    """Orders up to this number no longer count."""
    blank = Field(Plan(), lambda plan: plan, asdict)
    """What a plan that is sent leaves out."""

    def __init__(self, handle: Source, scene: SceneCore, name: str) -> None:
        super().__init__(handle, scene, name)
        self.time, self.time_scale = 0.0, 1.0
        self.clock = (0.0, scene.context.clock.room_time, 1.0)
        self.stale = self.finishing = False
        self._serial = 0
        self._plan = Plan()
        self._stream = Stream(0, 0, 0, None)
        self._plan_key = self._stream_key = ""
        self._quiet_at = 0.0
        self._log: dict[str, Any] = {}
        self._expiries: dict[str, float] = {}
        """When each entry that has been superseded stops mattering, oldest first."""
        scene.get(_SourceSystem).sources[self] = None

    @property
    def born(self) -> float:
        """How many particles its streams have been asked for since it was cleared."""
        start, rate, born, total = self._stream
        return min(born + (self.time - start) * rate, math.inf if total is None else total)

    @property
    def active(self) -> bool:
        """Whether any particle may be alive, or is still to be born."""
        self.refresh()
        return self.time < max(self._quiet_at, self._stream_ends() + self._plan.life[1])

    @property
    def steady(self) -> bool:
        """Whether frames would change nothing but its time, at the pace that pages were told."""
        waiting = self.stale or self.finishing or self._expiries
        return not waiting and self.clock[2] == self.time_scale

    def outdate(self) -> None:
        """Note that a setting has changed."""
        self.stale = True
        self.scene.context.stir()

    def refresh(self) -> None:
        """Turn settings that have changed into a call of `flow`."""

    def flow(self, plan: Plan, rate: float, total: int | None = None) -> None:
        """From now on follow this plan, with `rate` births a second until there were `total`."""
        before, replanned = self._stream, plan != self._plan
        if not replanned and (rate, total) == (before.rate, before.total):
            return
        stream_ends = min(self.time, self._stream_ends())
        self._quiet_at = max(self._quiet_at, stream_ends + self._plan.life[1])
        if replanned:
            self._retire(self._plan_key)
            self._plan, self._plan_key = plan, self._note("plan", plan)
        self._stream = Stream(self.time, rate, self.born, total)
        if rate or before.rate:
            self._retire(self._stream_key)
            self._stream_key = self._note("stream", self._stream)

    def burst(self, count: int, at: Point | None = None) -> None:
        self.refresh()
        origin = self.pose.world_transform
        if self._plan.local:
            flat = origin.a * origin.d == origin.b * origin.c
            origin = Transform.of((0, 0) if at is None or flat else origin.inverse().apply(at))
        elif at is not None:
            origin = origin._replace(e=at[0], f=at[1])
        self._quiet_at = max(self._quiet_at, self.time + self._plan.life[1])
        self._retire(self._note("burst", Burst(self.time, count, origin)))

    def clear(self) -> None:
        """Remove every particle. A stream begins anew."""
        self.refresh()
        plan, stream = self._plan, self._stream
        for key in tuple(self._log):
            self._forget(key)
        self._plan, self._stream = Plan(), Stream(0, 0, 0, None)
        self._quiet_at, self.cleared = 0.0, self._serial
        self.flow(plan, stream.rate, stream.total)

    def advance(self, seconds: float) -> None:
        self.refresh()
        self.time += seconds
        while self._expiries and next(iter(self._expiries.values())) < self.time:
            self._forget(next(iter(self._expiries)))
        if self.finishing and not self.active:
            self.handle.destroy()

    def skip(self, frames: int, seconds: float) -> None:
        """Come to the very time that this many frames would give while it is `steady`."""
        step = seconds * self.clock[2]
        for _ in range(frames):
            self.time += step

    def tell_time(self, room_time: float, pace: float) -> None:
        """Send the clock again only if a page could not work it out from the last."""
        time, since, told_pace = self.clock
        if pace != told_pace or abs(time + (room_time - since) * pace - self.time) > _DRIFT_SECONDS:
            self.clock = (self.time, room_time, pace)

    def encode(self, field: str) -> object:
        return self._log[field] if field in self._log else super().encode(field)

    def record(self) -> dict[str, Any]:
        return super().record() | self._log

    def destroyed(self) -> None:
        super().destroyed()
        self.scene.get(_SourceSystem).sources.pop(self, None)

    def _stream_ends(self) -> float:
        start, rate, born, total = self._stream
        if not rate:
            return -math.inf
        return math.inf if total is None else start + (total - born) / rate

    def _note(self, kind: str, entry: object) -> str:
        self._serial += 1
        self._log[key := f"{kind}:{self._serial}"] = entry
        self.changed(key)
        return key

    def _retire(self, key: str) -> None:
        if key in self._log:
            self._expiries[key] = self._quiet_at
        if len(self._expiries) > _REMEMBERED:
            self._forget(next(iter(self._expiries)))

    def _forget(self, key: str) -> None:
        del self._log[key]
        self._expiries.pop(key, None)
        self.scene.changes.restyled.get(self, {}).pop(key, None)


class Source(Object, node=SourceNode, kind="particles"):
    """By itself, it draws its particles as copies of its parent."""

    __slots__ = ()
    __core__: SourceNode


class _SourceSystem(System):
    priority = 12

    def __init__(self, scene: SceneCore) -> None:
        super().__init__(scene)
        self.sources: dict[SourceNode, None] = {}
        self._updated_at = scene.context.clock.room_time

    def work(self) -> Sequence[Sized]:
        clock = self.scene.context.clock
        slowed = clock.deltatime != clock.elapsed
        return [[source for source in self.sources if slowed or not source.steady]]

    def rested(self, updates: int) -> None:
        clock = self.scene.context.clock
        if updates:
            self._updated_at = clock.room_time
        for source in self.sources:
            source.skip(updates, clock.deltatime)

    def update(self, dt: float) -> None:
        self._updated_at = self.scene.context.clock.room_time
        for source in tuple(self.sources):
            if source.alive:
                source.advance(dt * source.time_scale)

    def settle(self) -> None:
        # Whatever kept the last step from updating the scene, a pause or the inspector, holds the
        # particles too.
        room_time = self.scene.context.clock.room_time
        running = room_time == self._updated_at
        for source in self.sources:
            source.refresh()
            source.tell_time(room_time, source.time_scale * running)
