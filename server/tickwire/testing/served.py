"""The server's half of `phone`: one room of a real host, whose clock the test moves."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from tickwire.protocol.driver import RoomMessage
from tickwire.testing.browsers.window import PATIENCE_SECONDS, Browser, Handset
from tickwire.testing.devices import Device
from tickwire.testing.failures import FailureWatch
from tickwire.testing.server import Server
from tickwire.testing.tab import Tab
from tickwire.testing.wires import WiredRoom

if TYPE_CHECKING:
    from tickwire.host.live import LiveRoom

# Well inside the window of unconfirmed frames, so that a page is sent every one.
_CONFIRM_EVERY_SECONDS = 0.2
_POLL_SECONDS = 0.001


class ServedTable:
    """Opens a room by loading the page in a handset, and keeps the room and its tabs in step."""

    def __init__(
        self,
        server: Server,
        failures: FailureWatch,
        browser: Browser,
        new_handset: Callable[[], Handset],
        rooms: list[WiredRoom],
    ) -> None:
        self.server = server
        self.failures = failures
        self.browser = browser
        self.new_handset = new_handset
        self._rooms = rooms
        self._index = len(rooms)
        self._host = server.app.state.host
        self._tabs: list[Tab] = []

    @property
    def room(self) -> WiredRoom:
        return self._rooms[self._index]

    def open(self, handset: Handset, device: Device) -> Tab:
        """Seat the first player."""
        __tracebackhide__ = True
        return self._seat(handset, device, "")

    def reopen(self) -> ServedTable:
        return ServedTable(self.server, self.failures, self.browser, self.new_handset, self._rooms)

    def invite(self, device: Device, *, display: bool) -> Tab:
        __tracebackhide__ = True
        query = f"?room={self.room.engine.room.code}{'&display=1' if display else ''}"
        return self._seat(self.new_handset(), device, query)

    def restart(self, seed: int) -> None:
        from tickwire.host.arrival import RESTARTING

        __tracebackhide__ = True
        seats = [seat for seat, wire in self.room.wires.items() if wire.connected]
        index, usual_seed, self._host.seed = len(self._rooms), self._host.seed, seed
        self.tell(lambda live: live.close(RESTARTING))
        self.wait_until(lambda: len(self._rooms) > index, "a page to come back to the room")
        self._index, self._host.seed = index, usual_seed
        for tab in self._tabs:
            if tab.seat in seats:
                tab.await_return()

    def step(self, frames: int, dt: float) -> None:
        __tracebackhide__ = True
        self._exchange()
        self.server.run(self._step(frames, dt))

    def step_alone(self, dt: float) -> None:
        """Run one frame, and wait for no page."""
        __tracebackhide__ = True
        self.tell(lambda live: live.step(dt))
        self.raise_crash()

    def settle(self) -> None:
        __tracebackhide__ = True
        self._exchange()
        # Drawing may make a page say more, as when a feature that has just loaded reports in.
        while [tab for tab in self._tabs if tab.draw()]:
            self._exchange()

    def receive(self, seat: int, message: RoomMessage) -> None:
        self.tell(lambda live: live.receive(seat, message))

    def tell(self, action: Callable[[LiveRoom], object]) -> None:
        """Act on the room from the server's thread, unless it has closed."""
        self.server.call(lambda: (live := self._live()) and action(live))

    def wait_until(self, done: Callable[[], object], what: str) -> None:
        __tracebackhide__ = True
        self.server.run(self._until(done, what))

    def _seat(self, handset: Handset, device: Device, query: str) -> Tab:
        __tracebackhide__ = True
        opened = len(self._rooms) > self._index
        tab = Tab(self, handset, device, max(self.room.wires) + 1 if opened else 1)
        tab.visit(query)
        self._tabs.append(tab)
        return tab

    def _exchange(self) -> None:
        """Let the room hear all that the pages have said, and the pages all that it answers."""
        __tracebackhide__ = True
        if any(wire.by_hand for wire in list(self.room.wires.values())):
            self.tell(lambda _: self.room.end_hand_play())
        for tab in self._tabs:
            tab.flush()
        self.server.run(self._catch_up())
        self.raise_crash()

    def raise_crash(self) -> None:
        __tracebackhide__ = True
        for room in self._rooms:
            crash, room.crash = room.crash, None
            if crash is not None:
                raise crash

    async def _step(self, frames: int, dt: float) -> None:
        confirmed_at = self.room.time
        for _ in range(frames):
            if (live := self._live()) is None:
                return
            live.step(dt)
            await self._host.settled()
            if self.room.time - confirmed_at + dt >= _CONFIRM_EVERY_SECONDS:
                confirmed_at = self.room.time
                await self._catch_up()

    async def _catch_up(self) -> None:
        def caught_up() -> bool:
            return self._live() is None or all(tab.caught_up() for tab in self._tabs)

        while True:
            await self._until(caught_up, "the page and the server to hear each other")
            if live := self._live():
                live.flush()
            await self._host.settled()
            if caught_up():
                return

    async def _until(self, done: Callable[[], Any], what: str) -> None:
        for _ in range(round(PATIENCE_SECONDS / _POLL_SECONDS)):
            if done():
                return
            await asyncio.sleep(_POLL_SECONDS)
        raise TimeoutError(f"Gave up waiting for {what}.")

    def _live(self) -> LiveRoom | None:
        rooms: list[LiveRoom] = list(self._host.rooms.values())
        return next((live for live in rooms if live.room is self.room), None)
