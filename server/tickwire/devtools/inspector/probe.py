"""The inspector's hold on one room."""

from tickwire.devtools.inspector.lag import Lag
from tickwire.devtools.inspector.tracing import EventTracer
from tickwire.host.live import LiveRoom
from tickwire.protocol.driver import Control


class Probe:
    """Exists only while a page is looking at the room. Closing it undoes all that it did."""

    def __init__(self, live: LiveRoom) -> None:
        self.live = live
        self.viewers = 0
        self.tracer = EventTracer(live.room.engine)
        self._lags: dict[int, Lag] = {}
        live.room.engine.__core__.guard.tracer = self.tracer

    def latency(self, seat: int) -> int:
        return self._lags[seat].milliseconds if seat in self._lags else 0

    def set_latency(self, seat: int, milliseconds: int) -> None:
        if seat in self.live.seats:
            if seat not in self._lags:
                self._lags[seat] = Lag(self.live.seats[seat])
            self._lags[seat].milliseconds = milliseconds

    def close(self) -> None:
        live = self.live
        live.room.engine.__core__.guard.tracer = None
        for lag in self._lags.values():
            lag.remove()
        # Nobody is left who could press Resume.
        if live.room.frozen and live.seats:
            live.receive(next(iter(live.seats)), Control("thaw"))
