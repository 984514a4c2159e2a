"""The `play` fixture: a room driven with protocol messages, and no browser."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from tickwire.game import Game
from tickwire.protocol.driver import ROOM, OpenBoard, Restored, RoomMessage, Save, Score
from tickwire.replay import Recording, RecordingError, Replay
from tickwire.replay.format import Close
from tickwire.replicas import Follower, Replicas
from tickwire.replicas.records import Scope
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
        replay = Replay(loaded, room, watch=lambda engine, *call: table.watch(*call))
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
        room.engine.__core__.services.background.replaying = False
        table.adopt_game_settings()
        pages = [table.adopt(seat) for seat, wire in room.wires.items() if hasattr(wire, "player")]
        if not pages:
            raise RecordingError(f"Nobody joins the room in {recording}.")
        return Visitor(pages[0])

    def _open(self, visit: Visit) -> Visitor:
        __tracebackhide__ = True
        options = {"seed": visit.seed, "limits": visit.limits, "development": visit.development}
        table = self._table(visit.game, options | (_SHARED if visit.game.max_players > 1 else {}))
        table.sandbox = visit.sandbox
        return Visitor(table.seat(visit.device, table.new_device(visit.saved)))

    def _table(self, game: Game, options: dict[str, Any]) -> SimulatedTable:
        from tickwire.host.watchdog import Watchdog

        watchdog = self._cleanup.enter_context(closing(Watchdog(options["limits"].handler_seconds)))

        def make_room(**changed: Any) -> WiredRoom:
            room = self._make_room(game, **options | changed)
            self._cleanup.callback(watchdog.run, room.close)
            return room

        return SimulatedTable(_Site(make_room, self._failures, watchdog.run, Replicas(), count(1)))


class _Site(NamedTuple):
    """What the rooms of one `play(game)` share, as they would on one server."""

    make_room: Callable[..., WiredRoom]
    failures: FailureWatch
    watch: Callable[..., Any]
    replicas: Replicas
    device_numbers: Iterator[int]


class SimulatedTable:
    """One room, and the simulated pages seated at it."""

    def __init__(self, site: _Site) -> None:
        self.room = site.make_room()
        self.failures = site.failures
        self.sandbox = True
        self.watch = site.watch
        self.saves = Follower(site.replicas, "")
        self._site = site
        self._pages: dict[int, SimulatedPage] = {}

    def reopen(self) -> SimulatedTable:
        table = SimulatedTable(self._site)
        table.sandbox = self.sandbox
        return table

    def new_device(self, saved: Mapping[str, str], device_id: str = "") -> str:
        device_id = device_id or f"device-{next(self._site.device_numbers)}"
        self._site.replicas.save(Scope("", device_id), saved)
        return device_id

    def seat(self, device: Device, device_id: str, display: bool = False) -> SimulatedPage:
        __tracebackhide__ = True
        seat = max(self._pages, default=0) + 1
        page = self._pages[seat] = SimulatedPage(self, seat, device, device_id, display)
        page.connect()
        return page

    def adopt(self, seat: int) -> SimulatedPage:
        """A page for a seat that a recording filled."""
        player = self.room.wires[seat].player
        device = Device(*msgspec.structs.astuple(player.__core__.screen))
        device_id = self.new_device(self._saved(seat), player.device_id)
        page = SimulatedPage(self, seat, device, device_id, player.is_display)
        self._pages[seat] = page
        return page

    def adopt_game_settings(self) -> None:
        self._site.replicas.save(Scope(""), self._saved(ROOM))

    def invite(self, device: Device, *, display: bool) -> SimulatedPage:
        return self.seat(device, self.new_device({}), display)

    def receive(self, seat: int, message: RoomMessage) -> None:
        __tracebackhide__ = True
        self._hear_news()
        self.watch(self.room.receive, seat, message)

    def restart(self, seed: int) -> None:
        __tracebackhide__ = True
        old, players = self.room, self.room.players
        self.watch(old.close)
        self.settle()
        saved = dict(old.engine.__core__.services.saves.room.texts)
        restored: Restored | None = Restored(saved, old.engine.room.locked, len(players))
        self.room = self._site.make_room(seed=seed)
        for seat, player in players.items():
            self._pages[seat].be_restored(player.index, restored)
            restored = None
        for seat in players:
            self._pages[seat].drop()
        for seat in (seat for seat in self.room.players if old.wires[seat].connected):
            self._pages[seat].connect()

    def step(self, frames: int, dt: float) -> None:
        __tracebackhide__ = True
        for _ in range(frames):
            self._hear_news()
            self.watch(self.room.step, dt)
            self.settle()

    def settle(self) -> None:
        while outputs := self.room.drain():
            for output in outputs:
                if isinstance(output, Save | OpenBoard | Score):
                    self.saves.take(output)
                else:
                    self._pages[output.seat].obey(output)

    def _saved(self, seat: int) -> Mapping[str, str]:
        copy = self.room.engine.__core__.services.saves.settings.get(seat)
        return copy.texts if copy else {}

    def _hear_news(self) -> None:
        __tracebackhide__ = True
        if self.saves.behind:
            for seat, message in self.saves.news():
                self.watch(self.room.receive, seat, message)
