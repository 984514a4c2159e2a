"""What a host counts, for Prometheus."""

from __future__ import annotations

from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

from prometheus_client import CollectorRegistry, Counter, Gauge, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from starlette.requests import Request
from starlette.responses import Response

if TYPE_CHECKING:
    from tickwire.host.host import Host

_TOTALS = {
    "room_ticks": "Steps of running rooms.",
    "skipped_ticks": "Ticks that rooms missed because the process was busy.",
    "slowed_ticks": "Ticks that rooms missed while they were over their share.",
    "merged_moves": "Moves that a later one replaced while their room was over its share.",
    "tick_seconds": "Time spent stepping rooms and sending their frames.",
    "sent_frames": "Frames sent to players.",
    "sent_bytes": "The size of those frames.",
    "received_messages": "Messages from players.",
}
_SLOWDOWN_SECONDS = 60


class Slowdown(NamedTuple):
    """A room's costliest handler, and its time in the turn that was measured `at`."""

    game: str
    handler: str
    seconds: float
    at: float

    @property
    def is_recent(self) -> bool:
        return perf_counter() - self.at < _SLOWDOWN_SECONDS


class Metrics:
    """Totals on the hot path are plain numbers, since a `Counter` takes a lock to add one."""

    def __init__(self, host: Host) -> None:
        self.room_ticks = self.skipped_ticks = self.slowed_ticks = self.merged_moves = 0
        self.sent_frames = self.sent_bytes = self.received_messages = 0
        self.tick_seconds = 0.0
        self.slowdowns: dict[int, Slowdown] = {}
        """The last report on each open room that has been slowed, by its id."""
        self.registry = registry = CollectorRegistry()
        self.goodbyes = Counter(
            "tickwire_goodbyes", "Connections that the server ended.", ["reason"], registry=registry
        )
        self.errors = Counter(
            "tickwire_errors", "Failures, by what failed.", ["kind"], registry=registry
        )
        self.connections = Gauge("tickwire_connections", "Open websockets.", registry=registry)
        Gauge("tickwire_rooms", "Open rooms.", registry=registry).set_function(
            lambda: len(host.rooms)
        )
        Gauge("tickwire_seats", "Seats, connected or kept.", registry=registry).set_function(
            lambda: sum(len(live.seats) for live in host.rooms.values())
        )
        Gauge(
            "tickwire_unsaved_players", "Players and rooms whose saves wait.", registry=registry
        ).set_function(lambda: host.storage.backlog)
        ProcessCollector(registry=registry)
        registry.register(self)

    async def respond(self, request: Request) -> Response:
        """The page that Prometheus reads."""
        return Response(generate_latest(self.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    def collect(self) -> list[Metric]:
        slowed = GaugeMetricFamily(
            "tickwire_slowed_room_seconds",
            "For each room slowed in the last minute, its costliest handler's time in one turn.",
            labels=["game", "room", "handler"],
        )
        for room, slowdown in self.slowdowns.items():
            if slowdown.is_recent:
                slowed.add_metric([slowdown.game, str(room), slowdown.handler], slowdown.seconds)
        totals = (
            CounterMetricFamily(f"tickwire_{name}", meaning, getattr(self, name))
            for name, meaning in _TOTALS.items()
        )
        return [*totals, slowed]
