"""The `play` fixture: a room driven with protocol messages, and no browser."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec

from tickwire.game import Game
from tickwire.protocol.driver import RoomMessage
from tickwire.replay import Recording, RecordingError, Replay
from tickwire.replay.format import Close
from tickwire.testing.devices import Device
from tickwire.testing.failures import FailureWatch
from tickwire.testing.launcher import Launcher, Visit
from tickwire.testing.server import choose_game
from tickwire.testing.simulated import SimulatedPage
from tickwire.testing.visitor import Visitor
from tickwire.testing.wires import WiredRoom

_LINK = "http://localhost/?room=TEST"
_SHARED = {"code": "TEST", "join_link": _LINK, "display_link": f"{_LINK}&display=1"}


class PlayLauncher(Launcher[Visitor]):
    """The `play` fixture, which can also run a recording."""

    def replay(
        self,
        game: Game | Path | str,
        recording: Path | str,
        *,
        exact: bool = True,
        frame: int | None = None,
    ) -> Visitor:
        """Run a recording, to its end or through `frame`, and return its first player.

        Any handler's failure fails the test. If `exact`, so does a frame that differs, up to the
        recording's first failure: a mended game is bound to differ from there on.
        """
        __tracebackhide__ = True
        loaded, game = Recording.load(recording), choose_game(game)
        table = self._table(game, loaded.options)
        room = table.room
        replay = Replay(loaded, room, watch=table.watch)
        # The room is left open, as closing it would destroy all that a test could ask about.
        closing_line = next((n for n, entry in loaded.entries if isinstance(entry, Close)), None)
        first_failure = loaded.first_failure or closing_line
        room.heartbeats = False
        try:
            replay.run(frame=frame, before_line=first_failure, exact=exact)
            replay.run(frame=frame, before_line=closing_line, exact=False)
        finally:
            self._failures.check()
        room.heartbeats = True
        room.engine._services.background.replaying = False
        pages = [table.adopt(seat) for seat, wire in room.wires.items() if hasattr(wire, "player")]
        if not pages:
            raise RecordingError(f"Nobody joins the room in {recording}.")
        return Visitor(pages[0])

    def _open(self, visit: Visit) -> Visitor:
        __tracebackhide__ = True
        options = {"seed": visit.seed, "limits": visit.limits, "development": visit.development}
        table = self._table(visit.game, options | (_SHARED if visit.game.max_players > 1 else {}))
        table.sandbox = visit.sandbox
        return Visitor(table.seat(visit.device, visit.saved))

    def _table(self, game: Game, options: dict[str, Any]) -> SimulatedTable:
        from tickwire.host.watchdog import Watchdog

        watchdog = self._cleanup.enter_context(closing(Watchdog(options["limits"].handler_seconds)))

        def make_room() -> WiredRoom:
            room = self._make_room(game, **options)
            self._cleanup.callback(watchdog.run, room.engine, room.close)
            return room

        return SimulatedTable(make_room, self._failures, watchdog.run)


class SimulatedTable:
    """One room, and the simulated pages seated at it."""

    def __init__(
        self, make_room: Callable[[], WiredRoom], failures: FailureWatch, watch: Callable[..., Any]
    ) -> None:
        self.room = make_room()
        self.failures = failures
        self.sandbox = True
        self._make_room = make_room
        self.watch = watch
        self._pages: dict[int, SimulatedPage] = {}

    def reopen(self) -> SimulatedTable:
        table = SimulatedTable(self._make_room, self.failures, self.watch)
        table.sandbox = self.sandbox
        return table

    def seat(self, device: Device, saved: dict[str, str], display: bool = False) -> SimulatedPage:
        __tracebackhide__ = True
        seat = max(self._pages, default=0) + 1
        page = self._pages[seat] = SimulatedPage(self, seat, device, saved, display)
        page.connect()
        return page

    def adopt(self, seat: int) -> SimulatedPage:
        """A page for a seat that a recording filled."""
        player = self.room.wires[seat].player
        device = Device(*msgspec.structs.astuple(player._screen))
        page = SimulatedPage(self, seat, device, player.settings._stored, player.is_display)
        self._pages[seat] = page
        return page

    def invite(self, device: Device, *, display: bool) -> SimulatedPage:
        return self.seat(device, {}, display)

    def receive(self, seat: int, message: RoomMessage) -> None:
        __tracebackhide__ = True
        self.watch(self.room.engine, self.room.receive, seat, message)

    def step(self, frames: int, dt: float) -> None:
        __tracebackhide__ = True
        for _ in range(frames):
            self.watch(self.room.engine, self.room.step, dt)
            self.settle()

    def settle(self) -> None:
        while outputs := self.room.drain():
            for output in outputs:
                self._pages[output.seat].obey(output)
