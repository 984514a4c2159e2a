"""Saves, scores and rooms, in SQLite or PostgreSQL. The event loop never waits for them."""

from __future__ import annotations

import asyncio
import logging
import secrets
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from platformdirs import user_data_path

from tickwire.errors import TickwireError
from tickwire.host.room_records import RoomChange, RoomRecord, Seating
from tickwire.replicas.records import (
    BoardReading,
    BoardScope,
    Edit,
    Query,
    Reading,
    Scope,
    TimedScore,
    fold_edits,
    fold_score,
)

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from tickwire.host.database import Database

T = TypeVar("T")

log = logging.getLogger("tickwire")

FILE_NAME = "tickwire.sqlite3"

_GATHER_SECONDS = 0.1
_RETRY_SECONDS = 1.0
_CLOSE_SECONDS = 5.5
_MOST_NAMED = 100
_FLUSH_SECONDS, _FLUSH_POLL_SECONDS = 10.0, 0.02


class StorageError(TickwireError):
    """The database cannot be opened, read or written."""


@dataclass
class Batch:
    """The changes that one transaction stores. A process numbers its batches from 1."""

    number: int
    settings: dict[Scope, dict[str, Edit]] = field(default_factory=dict)
    scores: dict[BoardScope, dict[str, list[TimedScore]]] = field(default_factory=dict)
    rooms: dict[str, RoomChange] = field(default_factory=dict)
    """By tenure."""

    def __bool__(self) -> bool:
        return bool(self.settings or self.scores or self.rooms)

    def describe(self) -> Iterator[str]:
        """Whose changes these are, a line for each."""
        for scope, edits in self.settings.items():
            whose = f"device {scope.device}" if scope.device else "the game's settings"
            yield f"{scope.game}, {whose}: {_listed(edits)}"
        for board, scores in self.scores.items():
            yield f"{board.game}, leaderboard {board.board.name!r}: devices {_listed(scores)}"
        for room in self.rooms.values():
            if room.seating is not None:
                yield f"{room.game}, room {room.name}: {_listed(room.settings) or 'its seats'}"


class Storage:
    """Gathers saves for a moment, and writes them in one transaction on a thread.

    A batch that fails is kept and tried again. The database is opened when it is first needed.
    """

    def __init__(self, data: Path | str | None, url: str) -> None:
        self.folder = Path(data).expanduser() if data else user_data_path("tickwire", False)
        self.lost: list[str] = []
        """What could not be stored before closing, in words."""
        self._url = url
        self._database: Database | None = None
        self._opening = threading.Lock()
        self._lock = threading.Lock()
        self._name = secrets.token_hex(8)
        self._writing, self._waiting = Batch(0), Batch(1)
        self._stored = 0
        """The number of the last batch that was stored."""
        self._writer: threading.Thread | None = None
        self._closing = threading.Event()

    @property
    def backlog(self) -> int:
        """How many devices, games, boards and rooms have changes that are not yet stored."""
        with self._lock:
            batches = (self._waiting, self._writing)
            return len({scope for b in batches for scope in (*b.settings, *b.scores, *b.rooms)})

    def open(self) -> Database:
        """Connect, and create the tables. It blocks, and raises StorageError."""
        # SQLAlchemy takes a while to import, and many tests never save.
        from tickwire.host.database import Database

        with self._opening:
            if self._database is None:
                self._database = Database(self.folder, self._url)
            return self._database

    async def run(self, work: Callable[[Connection], T]) -> T:
        """Return `work(connection)`, run in one transaction on a thread. Raises StorageError."""
        return await asyncio.to_thread(lambda: self.open().run(work))

    async def read(self, query: Query) -> Reading:
        """Raises StorageError."""
        if self._is_unborn():
            boards = {board: BoardReading({}, {}) for board, q in query.boards.items() if q.whole}
            return Reading(settings={scope: {} for scope in query.settings}, boards=boards)
        return await asyncio.to_thread(lambda: self.open().read(self._name, query))

    def save(self, scope: Scope, edits: Mapping[str, Edit]) -> int:
        """Note edits to be stored soon, and return the number of their batch."""
        with self._lock:
            fold_edits(self._waiting.settings.setdefault(scope, {}), edits)
            return self._start_writer()

    def submit(self, scope: BoardScope, score: TimedScore) -> int:
        """Note a score to be stored soon, and return the number of its batch."""
        with self._lock:
            fold_score(self._waiting.scores.setdefault(scope, {}), score)
            return self._start_writer()

    def keep_room(self, tenure: str, change: RoomChange) -> None:
        """Note a change to a room's record, to be stored with the saves made at the same time."""
        with self._lock:
            if earlier := self._waiting.rooms.get(tenure):
                earlier.settings |= change.settings
                change.settings, change.new = earlier.settings, earlier.new
            self._waiting.rooms[tenure] = change
            self._start_writer()

    async def find_room(self, game: str, name: str) -> RoomRecord | None:
        """A room's record, unless the room has ended here. Raises StorageError."""
        with self._lock:
            changes = (*self._writing.rooms.values(), *self._waiting.rooms.values())
        ended = any((c.game, c.name, c.seating) == (game, name, None) for c in changes)
        if ended or self._is_unborn():
            return None
        return await asyncio.to_thread(lambda: self.open().find_room(game, name))

    async def claim_room(
        self, game: str, name: str, former: str, tenure: str, node: str
    ) -> tuple[Seating, dict[str, str]] | None:
        """End a room's `former` tenure, and return its seating and settings.

        Returns None if another process has done so first. Raises StorageError.
        """
        return await asyncio.to_thread(
            lambda: self.open().claim_room(self._name, game, name, former, tenure, node)
        )

    async def flushed(self) -> None:
        """Return once every save noted so far is stored. Raises StorageError after 10 seconds."""
        with self._lock:
            last = (self._waiting or self._writing).number if self._writer else 0
        for _ in range(round(_FLUSH_SECONDS / _FLUSH_POLL_SECONDS)):
            if self._stored >= last:
                return
            await asyncio.sleep(_FLUSH_POLL_SECONDS)
        raise StorageError("Saves are not reaching the database.")

    def close(self) -> None:
        """Store what is waiting, and disconnect. It blocks for a few seconds at most."""
        self._closing.set()
        if writer := self._writer:
            writer.join(_CLOSE_SECONDS)
        if self.backlog:
            self.give_up("The database did not answer in time.")
        elif self._database is not None:
            self._database.close()

    async def closed(self) -> None:
        """`close`, on a thread of its own: the loop's may all be waiting for the database."""
        with ThreadPoolExecutor(1) as thread:
            await asyncio.wrap_future(thread.submit(self.close))

    def give_up(self, reason: str) -> None:
        """Drop whatever is not yet stored, and say what that was."""
        with self._lock:
            lost = [*self._writing.describe(), *self._waiting.describe()]
            self._writing, self._waiting = Batch(self._stored), Batch(self._waiting.number + 1)
            self.lost += lost
        if lost:
            more = [f"and {len(lost) - _MOST_NAMED:,} more"] if len(lost) > _MOST_NAMED else []
            log.error("\n  ".join([f"{reason} These saves are lost:", *lost[:_MOST_NAMED], *more]))

    def _is_unborn(self) -> bool:
        return self._database is None and not self._url and not (self.folder / FILE_NAME).exists()

    def _start_writer(self) -> int:
        if self._writer is None:
            # Not a daemon, so Python waits for it even if nobody calls `close`.
            self._writer = threading.Thread(
                target=self._write_batches, name="tickwire-saves", daemon=False
            )
            self._writer.start()
        return self._waiting.number

    def _write_batches(self) -> None:
        pause = _GATHER_SECONDS
        while True:
            last_chance = self._closing.wait(pause) or not threading.main_thread().is_alive()
            with self._lock:
                # A failed batch may have been stored all the same, so it is sent again unchanged.
                if not self._writing:
                    if not self._waiting:
                        self._writer = None
                        return
                    self._writing, self._waiting = self._waiting, Batch(self._waiting.number + 1)
                batch = self._writing
            try:
                self.open().write(self._name, batch)
            except StorageError as error:
                if last_chance:
                    self.give_up(str(error))
                elif pause != _RETRY_SECONDS:
                    log.error("%s Saves are kept in memory until it works again.", error)
                    pause = _RETRY_SECONDS
                continue
            except Exception:  # Trying again would fail again, and hold up every later save.
                log.exception("A batch of saves could not be written.")
                self.give_up("The batch is not tried again.")
                continue
            if pause == _RETRY_SECONDS:
                log.warning("The database works again, and the waiting saves are stored.")
            pause = _GATHER_SECONDS
            with self._lock:
                self._stored = batch.number
                self._writing = Batch(self._stored)


def _listed(keys: Iterable[str]) -> str:
    return f"{', '.join(map(repr, keys)):.300}"
