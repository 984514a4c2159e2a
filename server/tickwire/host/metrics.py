"""What a host counts, for Prometheus."""

from __future__ import annotations

from typing import TYPE_CHECKING

from prometheus_client import CollectorRegistry, Counter, Gauge, ProcessCollector
from prometheus_client.core import CounterMetricFamily
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from starlette.requests import Request
from starlette.responses import Response

if TYPE_CHECKING:
    from tickwire.host.host import Host

_TOTALS = {
    "room_ticks": "Steps of running rooms.",
    "skipped_ticks": "Ticks that rooms missed because the process was busy.",
    "tick_seconds": "Time spent stepping rooms and sending their frames.",
    "sent_frames": "Frames sent to players.",
    "sent_bytes": "The size of those frames.",
    "received_messages": "Messages from players.",
}


class Metrics:
    """Totals on the hot path are plain numbers, since a `Counter` takes a lock to add one."""

    def __init__(self, host: Host) -> None:
        self.room_ticks = self.skipped_ticks = 0
        self.sent_frames = self.sent_bytes = self.received_messages = 0
        self.tick_seconds = 0.0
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
            "tickwire_unsaved_players", "Players whose saves are waiting.", registry=registry
        ).set_function(lambda: host.storage.backlog)
        ProcessCollector(registry=registry)
        registry.register(self)

    async def respond(self, request: Request) -> Response:
        """The page that Prometheus reads."""
        return Response(generate_latest(self.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    def collect(self) -> list[CounterMetricFamily]:
        return [
            CounterMetricFamily(f"tickwire_{name}", meaning, getattr(self, name))
            for name, meaning in _TOTALS.items()
        ]
