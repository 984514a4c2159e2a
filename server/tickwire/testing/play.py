"""The `play` fixture: a room driven with protocol messages, and no browser."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from tickwire.protocol.driver import RoomMessage
from tickwire.testing.devices import Device
from tickwire.testing.failures import FailureWatch
from tickwire.testing.launcher import Launcher, Visit
from tickwire.testing.simulated import SimulatedPage
from tickwire.testing.visitor import Visitor
from tickwire.testing.wires import WiredRoom

_CODE = "TEST"
_LINK = f"http://localhost/?room={_CODE}"


class PlayLauncher(Launcher[Visitor]):
    def _open(self, visit: Visit) -> Visitor:
        __tracebackhide__ = True
        invitation = {"code": _CODE, "join_link": _LINK, "display_link": f"{_LINK}&display=1"}

        def make_room() -> WiredRoom:
            room = self._make_room(
                visit.game,
                seed=visit.seed,
                limits=visit.limits,
                development=visit.development,
                **(invitation if visit.game.max_players > 1 else {}),
            )
            self._cleanup.callback(room.close)
            return room

        table = SimulatedTable(make_room, self._failures, lambda _, call, *args: call(*args))
        return Visitor(table.seat(visit.device, visit.saved))


class SimulatedTable:
    """One room, and the simulated pages seated at it."""

    def __init__(
        self, make_room: Callable[[], WiredRoom], failures: FailureWatch, run: Callable[..., Any]
    ) -> None:
        self.room = make_room()
        self.failures = failures
        self._make_room = make_room
        self._run = run
        self._pages: dict[int, SimulatedPage] = {}

    def reopen(self) -> SimulatedTable:
        return SimulatedTable(self._make_room, self.failures, self._run)

    def seat(self, device: Device, saved: dict[str, str], display: bool = False) -> SimulatedPage:
        __tracebackhide__ = True
        seat = len(self._pages) + 1
        page = self._pages[seat] = SimulatedPage(self, seat, device, saved, display)
        page.connect()
        return page

    def invite(self, device: Device, *, display: bool) -> SimulatedPage:
        return self.seat(device, {}, display)

    def receive(self, seat: int, message: RoomMessage) -> None:
        __tracebackhide__ = True
        self._run(self.room.engine, self.room.receive, seat, message)

    def step(self, frames: int, dt: float) -> None:
        __tracebackhide__ = True
        for _ in range(frames):
            self._run(self.room.engine, self.room.step, dt)
            self.settle()

    def settle(self) -> None:
        while outputs := self.room.drain():
            for output in outputs:
                self._pages[output.seat].obey(output)
