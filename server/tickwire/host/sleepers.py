"""The rooms that are waiting for something, and so are not being stepped."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sized
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tickwire.host.account import TICK

if TYPE_CHECKING:
    from tickwire.host.live import LiveRoom

_LOOK_TICKS = 3
"""How often the alarms are looked at. Input wakes its room at once, and needs no alarm."""
_SHORTEST_TICKS = 4 * _LOOK_TICKS


@dataclass(slots=True)
class _Nap:
    first_tick: float
    """The loop's time for the oldest step that has been put off."""
    last_tick: float
    """The same for the last one that may be."""
    alarms: tuple[Sized, ...]


class Sleepers:
    """Puts a room's steps off, and makes up for them before the room is next used.

    `resume` is given a room that needs every tick again, and the time of its next one.
    """

    def __init__(self, resume: Callable[[LiveRoom, float], None]) -> None:
        self._resume = resume
        self._naps: dict[LiveRoom, _Nap] = {}
        self._timer: asyncio.TimerHandle | None = None

    def admit(self, live: LiveRoom, next_tick: float) -> bool:
        """Take a room that has just been stepped and drained, if it can sleep."""
        sleep = live.room.may_sleep()
        if sleep is None or (ticks := int(sleep.seconds / TICK) - 1) < _SHORTEST_TICKS:
            return False
        self._naps[live] = _Nap(next_tick, next_tick + (ticks - 1) * TICK, sleep.alarms)
        live.asleep = True
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(_LOOK_TICKS * TICK, self._look)
        return True

    def catch_up(self, live: LiveRoom) -> None:
        """Bring a room's clocks up to the present, and let it sleep on."""
        nap, now = self._naps[live], asyncio.get_running_loop().time()
        if (ticks := int((min(now, nap.last_tick) - nap.first_tick) / TICK + 1)) > 0:
            live.room.skip(ticks, TICK)
            nap.first_tick += ticks * TICK

    def wake(self, live: LiveRoom) -> None:
        self.catch_up(live)
        live.asleep = False
        self._resume(live, self._naps.pop(live).first_tick)

    def _look(self) -> None:
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(_LOOK_TICKS * TICK, self._look) if self._naps else None
        soon = loop.time() + (_LOOK_TICKS + 1) * TICK
        rung = [
            item for item in self._naps.items() if item[1].last_tick < soon or any(item[1].alarms)
        ]
        for live, nap in rung:
            if not live.asleep:
                continue
            if any(nap.alarms):
                self.wake(live)
            else:
                self._step_once(live, nap)

    def _step_once(self, live: LiveRoom, nap: _Nap) -> None:
        """Run the step that a heartbeat or a deadline needs, without rejoining the ticks."""
        nap.last_tick = min(nap.last_tick, asyncio.get_running_loop().time() - TICK)
        self.catch_up(live)
        del self._naps[live]
        live.asleep = False
        live.step(TICK)
        if not live.closed and not self.admit(live, nap.first_tick + TICK):
            self._resume(live, nap.first_tick + TICK)
