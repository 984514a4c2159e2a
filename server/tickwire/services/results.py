"""The queue through which every result reaches the game."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sized
from dataclasses import dataclass
from functools import partial
from typing import TypeVarTuple

from tickwire.model import Context, PlayerCore

Args = TypeVarTuple("Args")


@dataclass(eq=False, slots=True)
class Timer:
    player: PlayerCore
    left: float
    action: Callable[[], object]


class Results:
    """Holds results until a frame opens, and then runs them in order with their player current."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._queue: deque[tuple[PlayerCore | None, Callable[[], object]]] = deque()
        self._timers: dict[Timer, None] = {}
        self._closed = False
        self.waiting: tuple[Sized, ...] = self._queue, self._timers
        """Both are empty when there is nothing to deliver."""

    def put(
        self, player: PlayerCore | None, action: Callable[[*Args], object], *args: *Args
    ) -> None:
        """Queue an action, from any thread. It is dropped if `player` leaves first."""
        if not self._closed:
            self._queue.append((player, partial(action, *args)))

    def after(self, seconds: float, player: PlayerCore, action: Callable[[], object]) -> Timer:
        """Run an action once the player's page has been connected and visible for this long."""
        timer = Timer(player, seconds, action)
        self._timers[timer] = None
        return timer

    def cancel(self, timer: Timer | None) -> None:
        if timer in self._timers:
            del self._timers[timer]

    def deliver(self, dt: float) -> None:
        """Run what is queued. Whatever that queues waits for the next frame."""
        if self._timers:
            self._count_down(dt)
        context, queue = self._context, self._queue
        for _ in range(len(queue)):
            if not queue:
                return
            player, action = queue.popleft()
            if player is None:
                action()
            elif player in context.roster.seated:
                with context.roster.acting(player):
                    action()

    def close(self) -> None:
        self._closed = True
        self._queue.clear()
        self._timers.clear()

    def _count_down(self, dt: float) -> None:
        for timer in list(self._timers):
            if timer.player not in self._context.roster.seated:
                self.cancel(timer)
            elif timer in self._timers and timer.player.connected and not timer.player.hidden:
                timer.left -= dt
                if timer.left <= 0:
                    self.cancel(timer)
                    timer.action()
