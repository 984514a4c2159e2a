"""The clock that steps every room of a process."""

from __future__ import annotations

import asyncio
import math
from operator import attrgetter
from time import perf_counter
from typing import TYPE_CHECKING

from tickwire.host.account import TICK
from tickwire.host.live import LiveRoom, step_together
from tickwire.host.sleepers import Sleepers
from tickwire.host.slow_lane import SlowLane

if TYPE_CHECKING:
    from tickwire.host.metrics import Metrics

# A share is more than an equal part, or on a full server every room would be over its share, and
# all would pay for the slow lane's choosing between them.
_ALL_SHARES, _LARGEST_SHARE = 1.5, 0.1
_PHASES = 16
# Waking the loop costs more than a small room's step, so a few rooms share each waking.
# With more, input waits longer behind them.
_ROOMS_PER_WAKING = 3
_TICKS_BETWEEN_NAPS = 6
"""Asking a room whether it can sleep costs about as much as stepping an empty one."""

_due = attrgetter("due")


class _Phase:
    """Rooms that are stepped together, `offset` seconds into each tick."""

    __slots__ = ("due", "members", "offset", "rooms", "ticks")

    def __init__(self, offset: float) -> None:
        self.offset = offset
        self.due = 0.0
        self.rooms: tuple[LiveRoom, ...] = ()
        self.members = 0
        """Those rooms, and the sleeping ones that will come back to this phase."""
        self.ticks = 0


def _crowding(phase: _Phase) -> tuple[int, int]:
    return max(len(phase.rooms), _ROOMS_PER_WAKING - 1), phase.members // _ROOMS_PER_WAKING


class Ticker:
    """Spreads rooms over the tick, so that input never waits behind more than a few of them.

    A room's `dt` is a whole number of ticks: one, or more when the process has fallen behind.
    An idle room is stepped only every `rest` seconds, to count down its kept seats. A room that is
    over its share gets its ticks and its input in the slow lane. One that is only waiting
    sleeps.
    """

    def __init__(self, metrics: Metrics, rest: float) -> None:
        self.share = math.inf
        """The part of the core that is each room's. It has no limit until the clock first runs."""
        self._metrics = metrics
        self._rest = rest
        # Neighbours in this list lie far apart in the tick, so that the first few are spread too.
        self._phases = [_Phase(TICK * (n * 7 % _PHASES) / _PHASES) for n in range(_PHASES)]
        self._busy: list[_Phase] = []
        self._running: dict[LiveRoom, _Phase] = {}
        self._homes: dict[LiveRoom, _Phase] = {}
        """The phase of each room that is running or asleep."""
        self.sleepers = Sleepers(self._resume)
        self._resting: dict[LiveRoom, asyncio.TimerHandle] = {}
        self._lane = SlowLane(metrics, self._running)
        self._timer: asyncio.TimerHandle | None = None

    @property
    def running(self) -> bool:
        """Whether any room is being stepped."""
        return bool(self._running)

    def defer(self, live: LiveRoom) -> None:
        """Give a room whose inbox has messages a turn in the slow lane."""
        if live not in self._lane:
            loop = asyncio.get_running_loop()
            self._lane.add(live, 0, loop.time())
            self._schedule(loop)

    def place(self, live: LiveRoom) -> None:
        """Start stepping a room, or change its pace now that it is idle or no longer so."""
        idle = live.room.idle
        if live in (self._resting if idle else self._homes):
            return
        self.remove(live)
        loop = asyncio.get_running_loop()
        if idle:
            self._resting[live] = loop.call_later(self._rest, self._count_down, live)
            return
        phase = self._homes[live] = min(self._phases, key=_crowding)
        phase.members += 1
        self._start(live, phase, loop)

    def remove(self, live: LiveRoom) -> None:
        if live.asleep:
            self.sleepers.wake(live)
        if timer := self._resting.pop(live, None):
            timer.cancel()
        if phase := self._homes.pop(live, None):
            phase.members -= 1
            self._stop(live)

    def _start(self, live: LiveRoom, phase: _Phase, loop: asyncio.AbstractEventLoop) -> None:
        self._running[live] = phase
        self._divide()
        phase.rooms += (live,)
        if phase not in self._busy:
            now = loop.time()
            phase.due = now + TICK - (now - phase.offset) % TICK
            self._busy.append(phase)
            self._schedule(loop)

    def _stop(self, live: LiveRoom) -> None:
        if phase := self._running.pop(live, None):
            self._divide()
            phase.rooms = tuple(other for other in phase.rooms if other is not live)
            if not phase.rooms:
                self._busy.remove(phase)

    def _resume(self, live: LiveRoom, next_tick: float) -> None:
        if (phase := self._homes.get(live)) and live not in self._running:
            self._start(live, phase, asyncio.get_running_loop())
            live.ticks_behind = round((phase.due - next_tick) / TICK)

    def _divide(self) -> None:
        self.share = min(_LARGEST_SHARE, _ALL_SHARES / max(1, len(self._running)))

    def _schedule(self, loop: asyncio.AbstractEventLoop) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
        phase = min(self._busy, key=_due, default=None)
        if phase is not None and phase.due <= self._lane.due:
            self._timer = loop.call_at(phase.due, self._tick, loop, phase)
        elif self._lane.due < math.inf:
            self._timer = loop.call_at(self._lane.due, self._serve_lane, loop)

    def _serve_lane(self, loop: asyncio.AbstractEventLoop) -> None:
        self._timer = None
        try:
            self._lane.serve(loop)
        finally:
            self._schedule(loop)

    def _tick(self, loop: asyncio.AbstractEventLoop, phase: _Phase) -> None:
        """Step one phase. Even when others are overdue, the loop reads its sockets in between."""
        self._timer = None
        began, lane, metrics = loop.time(), self._lane, self._metrics
        skipped = max(0, int((began - phase.due) / TICK))
        dt = (1 + skipped) * TICK
        phase.due += dt
        now, rooms = perf_counter(), []
        for live in phase.rooms:
            if live.ticks_behind:
                self._align(live, 1 + skipped)
            elif live.account.over(now) or live in lane:
                lane.add(live, 1 + skipped, began)
            else:
                rooms.append(live)
        try:
            step_together(rooms, dt)
            phase.ticks += 1
            for live in () if phase.ticks % _TICKS_BETWEEN_NAPS else rooms:
                if live in self._running and self.sleepers.admit(live, phase.due):
                    self._stop(live)
        finally:
            self._schedule(loop)
        metrics.room_ticks += len(rooms)
        metrics.skipped_ticks += skipped * len(rooms)
        metrics.tick_seconds += loop.time() - began

    def _align(self, live: LiveRoom, ticks: int) -> None:
        """Step a room that has woken while its phase was late, or while it had overslept."""
        ticks += live.ticks_behind
        live.ticks_behind = min(0, ticks)
        if ticks > 0:
            live.step(ticks * TICK)

    def _count_down(self, live: LiveRoom) -> None:
        del self._resting[live]
        self.place(live)
        if live.room.frees_seat_within(self._rest):
            live.lobby.host.spawn(self._free_seat(live))
        else:
            live.step(self._rest)

    async def _free_seat(self, live: LiveRoom) -> None:
        """The room may be about to shut down, and save on top of what others have saved."""
        await live.lobby.host.sync.catch_up()
        if live.room.idle:
            live.step(self._rest)
