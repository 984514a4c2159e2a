"""Where rooms that are over their share wait for the time that the others leave."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Collection
from dataclasses import dataclass
from time import perf_counter
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from tickwire.host.account import TICK
from tickwire.host.blame import Blame

if TYPE_CHECKING:
    from tickwire.host.live import LiveRoom
    from tickwire.host.metrics import Metrics

# A turn that is longer than a tick costs every other room frames. Resting for this many times the
# excess keeps that loss under one frame in twelve.
_REST_PER_EXCESS = 12
_LONGEST_REST = 1.0
_INPUT_SECONDS = TICK / 2
_SLOW_TURNS_TO_BE_NAMED, _MERGES_IN_A_FLOOD = 3, 3
# Without a limit on a frame's game time, each rest would bring more fixed steps, and a longer rest.
_LONGEST_SLOWED_FRAME = 2 * TICK


@dataclass(slots=True)
class _Standing:
    ticks_owed: int = 0
    slow_turns: int = 0
    rests_until: float = 0.0
    overran_at: float = -math.inf


class SlowLane:
    """Serves one room at a time: of those that have rested, the one that has used least.

    `running` is every room that the ticker steps. Times are the event loop's.
    """

    def __init__(self, metrics: Metrics, running: Collection[LiveRoom]) -> None:
        self.due = math.inf
        """When the next turn may start. Ticks that are due before that go first."""
        self._metrics = metrics
        self._running = running
        self._blame = Blame(metrics)
        self._waiting: dict[LiveRoom, _Standing] = {}
        self._standings: WeakKeyDictionary[LiveRoom, _Standing] = WeakKeyDictionary()

    def __contains__(self, live: LiveRoom) -> bool:
        return live in self._waiting

    def add(self, live: LiveRoom, ticks: int, now: float) -> None:
        """Have a room wait for a turn, in which it takes its inbox and `ticks` more of time."""
        if (standing := self._waiting.get(live)) is None:
            standing = self._waiting[live] = self._standings.setdefault(live, _Standing())
            self.due = min(self.due, max(now, standing.rests_until))
        standing.ticks_owed += ticks

    def serve(self, loop: asyncio.AbstractEventLoop) -> None:
        now = max(loop.time(), self.due)
        rested = (live for live, standing in self._waiting.items() if standing.rests_until <= now)
        live = min(rested, key=lambda live: live.account.paid_by)
        standing = self._waiting.pop(live)
        try:
            if not live.closed:
                self._give_turn(live, standing, loop)
        finally:
            if live.inbox.waiting and not live.closed:
                self._waiting[live] = standing
            soonest = min((s.rests_until for s in self._waiting.values()), default=math.inf)
            self.due = max(loop.time(), soonest)

    def _give_turn(
        self, live: LiveRoom, standing: _Standing, loop: asyncio.AbstractEventLoop
    ) -> None:
        ticks, standing.ticks_owed = standing.ticks_owed, 0
        suspect = ticks > 1 or bool(live.inbox.waiting)
        flooded = live.inbox.merged >= _MERGES_IN_A_FLOOD
        stopwatch = self._blame.watch(live) if suspect else None
        began = perf_counter()
        live.take_turn(_INPUT_SECONDS, ticks * TICK)
        ended, now = perf_counter(), loop.time()
        cost, rest = ended - began, 0.0
        if cost > TICK:
            # One long turn may be a collection of garbage, or another program's doing.
            again, standing.overran_at = not self._is_prompt(live, now - cost), now
            if again and any(self._is_prompt(other, now) for other in self._running):
                rest = min(_LONGEST_REST, _REST_PER_EXCESS * (cost - TICK))
                live.account.stay_over(ended + rest)
        standing.rests_until = now + rest
        live.limit_frames(_LONGEST_SLOWED_FRAME if rest else None)
        if stopwatch is not None:
            # A cheap turn that came late shows only that the machine is busy, and a room's first
            # few load what it uses.
            standing.slow_turns += cost > TICK or (ticks > 2 and cost > TICK / 4)
            named = standing.slow_turns >= _SLOW_TURNS_TO_BE_NAMED or (flooded and cost > TICK)
            standing.slow_turns *= not named
            self._blame.judge(live, stopwatch, cost, slowed=named)
        self._metrics.tick_seconds += cost
        if ticks:
            self._metrics.room_ticks += 1
            self._metrics.slowed_ticks += ticks - 1

    def _is_prompt(self, live: LiveRoom, now: float) -> bool:
        """Whether a room could keep up with the ticks, and so gains from another's rest."""
        standing = self._standings.get(live)
        return standing is None or now - standing.overran_at > 2 * _LONGEST_REST
