"""Adds to one seat's round trip, by holding its frames back."""

import asyncio
from collections import deque

from tickwire.host.live import Seat
from tickwire.host.outlet import Outlet


class Lag:
    """Frames stay in order however the delay changes, and never reach a later connection."""

    def __init__(self, seat: Seat) -> None:
        self.milliseconds = 0
        self._seat = seat
        self._loop = asyncio.get_running_loop()
        self._held: deque[tuple[float, Outlet, bytes]] = deque()
        self._timer: asyncio.TimerHandle | None = None
        seat.intercept = self._hold

    def remove(self) -> None:
        """Send all that is held, and leave the seat as it was."""
        self._seat.intercept = None
        if self._timer is not None:
            self._timer.cancel()
        while self._held:
            _, outlet, data = self._held.popleft()
            outlet.send(data)

    def _hold(self, data: bytes) -> None:
        if (outlet := self._seat.outlet) is not None:
            self._held.append((self._loop.time() + self.milliseconds / 1000, outlet, data))
            if self._timer is None:
                self._release()

    def _release(self) -> None:
        held = self._held
        while held and held[0][0] <= self._loop.time():
            _, outlet, data = held.popleft()
            outlet.send(data)
        self._timer = self._loop.call_at(held[0][0], self._release) if held else None
