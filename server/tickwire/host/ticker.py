"""The clock that steps every room of a process."""

from __future__ import annotations

import asyncio
from operator import attrgetter
from typing import TYPE_CHECKING

from tickwire.host.live import LiveRoom, step_together

if TYPE_CHECKING:
    from tickwire.host.metrics import Metrics

TICK = 1 / 60
_PHASES = 16
# Waking the loop costs more than a small room's step, so a few rooms share each waking.
# With more, input waits longer behind them.
_ROOMS_PER_WAKING = 3

_due = attrgetter("due")


class _Phase:
    """Rooms that are stepped together, `offset` seconds into each tick."""

    __slots__ = ("due", "offset", "rooms")

    def __init__(self, offset: float) -> None:
        self.offset = offset
        self.due = 0.0
        self.rooms: tuple[LiveRoom, ...] = ()


class Ticker:
    """Spreads rooms over the tick, so that input never waits behind more than a few of them.

    A room's `dt` is a whole number of ticks: one, or more when the process has fallen behind.
    An idle room is stepped only every `rest` seconds, to count down its kept seats.
    """

    def __init__(self, metrics: Metrics, rest: float) -> None:
        self._metrics = metrics
        self._rest = rest
        # Neighbours in this list lie far apart in the tick, so that the first few are spread too.
        self._phases = [_Phase(TICK * (n * 7 % _PHASES) / _PHASES) for n in range(_PHASES)]
        self._busy: list[_Phase] = []
        self._running: dict[LiveRoom, _Phase] = {}
        self._resting: dict[LiveRoom, asyncio.TimerHandle] = {}
        self._timer: asyncio.TimerHandle | None = None

    def place(self, live: LiveRoom) -> None:
        """Start stepping a room, or change its pace now that it is idle or no longer so."""
        idle = live.room.idle
        if live in (self._resting if idle else self._running):
            return
        self.remove(live)
        loop = asyncio.get_running_loop()
        if idle:
            self._resting[live] = loop.call_later(self._rest, self._count_down, live)
            return
        phase = min(self._phases, key=lambda phase: max(len(phase.rooms), _ROOMS_PER_WAKING - 1))
        self._running[live] = phase
        phase.rooms += (live,)
        if phase not in self._busy:
            now = loop.time()
            phase.due = now + TICK - (now - phase.offset) % TICK
            self._busy.append(phase)
            self._schedule(loop)

    def remove(self, live: LiveRoom) -> None:
        if timer := self._resting.pop(live, None):
            timer.cancel()
        if phase := self._running.pop(live, None):
            phase.rooms = tuple(other for other in phase.rooms if other is not live)
            if not phase.rooms:
                self._busy.remove(phase)

    def _schedule(self, loop: asyncio.AbstractEventLoop) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
        if self._busy:
            phase = min(self._busy, key=_due)
            self._timer = loop.call_at(phase.due, self._tick, loop, phase)

    def _tick(self, loop: asyncio.AbstractEventLoop, phase: _Phase) -> None:
        """Step one phase. Even when others are overdue, the loop reads its sockets in between."""
        self._timer = None
        began, rooms, metrics = loop.time(), phase.rooms, self._metrics
        skipped = max(0, int((began - phase.due) / TICK))
        dt = (1 + skipped) * TICK
        phase.due += dt
        try:
            step_together(rooms, dt)
        finally:
            self._schedule(loop)
        metrics.room_ticks += len(rooms)
        metrics.skipped_ticks += skipped * len(rooms)
        metrics.tick_seconds += loop.time() - began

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
