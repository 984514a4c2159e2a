"""Delivers input notifications one at a time, in order."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVarTuple

from tickwire.engine.roster import Roster
from tickwire.events import Event, deliver
from tickwire.model import Advice, PlayerCore

Args = TypeVarTuple("Args")


class Origin(NamedTuple):
    """Where a notification comes from, as its handlers will see it."""

    player: PlayerCore
    pointer: int | None = None
    taken_by_ui: bool = False


class Dispatcher:
    """Routers change `Input` at once, queue what must be told, and then flush.

    Notifications never nest. If a handler of a touch's start cancels that touch, the remaining
    subscribers still hear the start before the cancel, so none is left holding the finger.
    """

    def __init__(self, roster: Roster, advice: Advice, settle: Callable[[], object]) -> None:
        self.roster = roster
        self.advice = advice
        self.settle = settle
        self._queue: deque[tuple[Origin, Callable[..., object], tuple[Any, ...]]] = deque()
        self._flushing = False
        self.taken_by_ui = False

    def run(self, origin: Origin, action: Callable[[*Args], object], *args: *Args) -> None:
        self._queue.append((origin, action, args))

    def soon(self, player: PlayerCore, pointer: int | None, action: Callable[[], object]) -> None:
        """Run a widget's own notification now or, inside a handler, after the one under way."""
        self.run(Origin(player, pointer, taken_by_ui=True), action)
        self.flush()

    def tell(self, origin: Origin, event: Event[*Args], *args: *Args) -> None:
        """Queue an event, unless it is disabled."""
        if event.enabled:
            self._queue.append((origin, event.call, args))

    def tell_release(self, origin: Origin, event: Event[*Args], *args: *Args) -> None:
        """Queue an event that lets go of something. Once queued, no pause can swallow it."""
        if event.enabled:
            self._queue.append((origin, deliver, (event, *args)))
        elif len(event):
            self.advice.once(
                f"{event.name} was lost because game events are paused, so its subscribers may "
                "think that something is still held. Pause with "
                "pause_game_events(True, release_input=True)."
            )

    def flush(self) -> None:
        if self._flushing:
            return
        roster = self.roster
        before = roster.actor, roster.pointer
        self._flushing = True
        try:
            while self._queue:
                (roster.actor, roster.pointer, self.taken_by_ui), action, args = (
                    self._queue.popleft()
                )
                action(*args)
                if not self._queue:
                    self.settle()
        finally:
            roster.actor, roster.pointer = before
            self._flushing = self.taken_by_ui = False
