"""Names a slowed room, and its costliest handler, in the log and the metrics."""

from __future__ import annotations

import logging
from collections import defaultdict
from time import perf_counter
from typing import TYPE_CHECKING, Any

from tickwire.events import Delegate, Subscriber
from tickwire.host.metrics import Slowdown

if TYPE_CHECKING:
    from tickwire.host.live import LiveRoom
    from tickwire.host.metrics import Metrics

log = logging.getLogger("tickwire")

_ENGINE = "the engine's own work"


class Stopwatch:
    """A tracer that adds up each handler's time, less that of the handlers that it sets off."""

    def __init__(self) -> None:
        self.seconds: defaultdict[tuple[str, str], float] = defaultdict(float)
        """By event and tag."""
        self._nested = 0.0

    def called(self, event: Delegate[Any], args: tuple[Any, ...]) -> None:
        pass

    def run(self, subscriber: Subscriber, args: tuple[Any, ...]) -> Any:
        outer, self._nested, began = self._nested, 0.0, perf_counter()
        try:
            return subscriber.fn(*args)
        finally:
            cost = perf_counter() - began
            self.seconds[subscriber.event.name, subscriber.tag] += cost - self._nested
            self._nested = outer + cost


class Blame:
    """Times handlers only in a turn that may lead to a report, so that other rooms pay nothing."""

    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics

    def watch(self, live: LiveRoom) -> Stopwatch | None:
        """Start timing a room, unless it was named lately or the inspector is tracing it."""
        guard = live.room.engine.__core__.guard
        known = self._metrics.slowdowns.get(live.id)
        if guard.tracer is not None or (known and known.is_recent):
            return None
        stopwatch = guard.tracer = Stopwatch()
        return stopwatch

    def judge(self, live: LiveRoom, stopwatch: Stopwatch, cost: float, *, slowed: bool) -> None:
        """Stop timing a turn that took `cost` seconds, and name the room if it is being slowed."""
        live.room.engine.__core__.guard.tracer = None
        if not slowed or live.closed:
            return
        parts = {f"{tag!r} in {event}": spent for (event, tag), spent in stopwatch.seconds.items()}
        parts[_ENGINE] = cost - sum(parts.values())
        costliest = max(parts, key=parts.__getitem__)
        self._metrics.slowdowns[live.id] = Slowdown(
            live.room.game.name, costliest, parts[costliest], perf_counter()
        )
        log.warning(
            "%s is over its share of the core, and is being slowed. Its last turn took %.0f ms, "
            "of which %.0f ms went to %s.",
            *(live, cost * 1000, parts[costliest] * 1000, costliest),
        )
