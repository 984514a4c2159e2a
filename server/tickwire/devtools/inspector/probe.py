"""The inspector's hold on one room."""

from typing import NamedTuple

from tickwire.devtools.inspector.lag import Lag
from tickwire.devtools.inspector.tracing import EventTracer
from tickwire.host.live import LiveRoom, Seat
from tickwire.protocol.driver import Control


class Tab(NamedTuple):
    """A page on a device. Unlike its seat, this is the same after the game is reloaded."""

    device: str
    name: str
    display: bool

    @staticmethod
    def of(seat: Seat) -> "Tab":
        return Tab(seat.device, seat.tab, seat.display)


class Settings(NamedTuple):
    """What the inspector's controls have done to a room."""

    frozen: bool
    frame_events: bool
    latencies: dict[Tab, int]


class Probe:
    """Exists only while a page is looking at the room. Closing it undoes all that it did."""

    def __init__(self, live: LiveRoom) -> None:
        self.live = live
        self.viewers = 0
        self.tracer = EventTracer(live.room.engine)
        self._lags: dict[int, Lag] = {}
        self._latencies: dict[Tab, int] = {}
        live.room.engine.__core__.guard.tracer = self.tracer

    @property
    def settings(self) -> Settings:
        return Settings(self.live.room.frozen, self.tracer.frame_events, dict(self._latencies))

    def adopt(self, settings: Settings) -> None:
        """Go on as in the room that this one replaces. Players yet to come get their latency."""
        live = self.live
        self.tracer.frame_events = settings.frame_events
        self._latencies |= settings.latencies
        for seat in live.seats.values():
            self.greet(seat)
        if settings.frozen:
            live.receive(next(iter(live.seats)), Control("freeze"))

    def greet(self, seat: Seat) -> None:
        """Give a player of this room the latency that they had before it."""
        if seat.live is self.live and (milliseconds := self._latencies.get(Tab.of(seat))):
            self.set_latency(seat.number, milliseconds)

    def latency(self, seat: int) -> int:
        return self._lags[seat].milliseconds if seat in self._lags else 0

    def set_latency(self, seat: int, milliseconds: int) -> None:
        if seat in self.live.seats:
            if seat not in self._lags:
                self._lags[seat] = Lag(self.live.seats[seat])
            self._lags[seat].milliseconds = milliseconds
            self._latencies[Tab.of(self.live.seats[seat])] = milliseconds

    def close(self) -> None:
        live = self.live
        live.room.engine.__core__.guard.tracer = None
        for lag in self._lags.values():
            lag.remove()
        # Nobody is left who could press Resume.
        if live.room.frozen and live.seats:
            live.receive(next(iter(live.seats)), Control("thaw"))
