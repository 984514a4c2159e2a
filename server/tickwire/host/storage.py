"""Players' saved settings, in SQLite or PostgreSQL. The event loop never waits for either."""

from __future__ import annotations

import asyncio
import logging
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from platformdirs import user_data_path

from tickwire.errors import TickwireError

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from tickwire.host.database import Database

T = TypeVar("T")
Changes = dict[str, str | None]
Batch = dict[tuple[str, str], Changes]
"""Changes by game and device."""

log = logging.getLogger("tickwire")

_GATHER_SECONDS = 0.1
_RETRY_SECONDS = 1.0
_FLUSH_SECONDS, _FLUSH_POLL_SECONDS = 10.0, 0.02


class StorageError(TickwireError):
    """The database cannot be opened, read or written."""


class Storage:
    """Gathers saves for a moment, and writes them in one transaction on a thread.

    A batch that fails is kept and tried again. The database is opened when it is first needed.
    """

    def __init__(self, data: Path | str | None, url: str) -> None:
        self.folder = Path(data).expanduser() if data else user_data_path("tickwire", False)
        self._url = url
        self._database: Database | None = None
        self._opening = threading.Lock()
        self._lock = threading.Lock()
        self._waiting: Batch = {}
        self._writing: Batch = {}
        self._turns_begun = self._turns_done = 0
        self._writer: threading.Thread | None = None
        self._closing = threading.Event()

    @property
    def backlog(self) -> int:
        """How many players have changes that are not yet stored."""
        with self._lock:
            return len(self._waiting.keys() | self._writing.keys())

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

    async def load(self, game: str, device: str) -> dict[str, str]:
        """A device's settings, with the changes that are still on their way."""
        who = (game, device)
        with self._lock:
            unsaved = self._writing.get(who, {}) | self._waiting.get(who, {})
        stored = await asyncio.to_thread(lambda: self.open().read_settings(game, device))
        return {key: value for key, value in (stored | unsaved).items() if value is not None}

    def save(self, game: str, device: str, changes: Changes) -> None:
        """Note changes, to be stored soon. None removes a key."""
        with self._lock:
            self._waiting.setdefault((game, device), {}).update(changes)
            if self._writer is None:
                # Not a daemon, so Python waits for it even if nobody calls `close`.
                self._writer = threading.Thread(
                    target=self._write_batches, name="tickwire-saves", daemon=False
                )
                self._writer.start()

    async def flushed(self) -> None:
        """Return once every save noted so far is stored. Raises StorageError after 10 seconds."""
        with self._lock:
            turn = self._turns_begun + bool(self._waiting) if self._waiting or self._writing else 0
        for _ in range(round(_FLUSH_SECONDS / _FLUSH_POLL_SECONDS)):
            if self._turns_done >= turn:
                return
            await asyncio.sleep(_FLUSH_POLL_SECONDS)
        raise StorageError("Saves are not reaching the database.")

    def close(self) -> None:
        """Store what is waiting, and disconnect. It blocks."""
        self._closing.set()
        if writer := self._writer:
            writer.join()
        if self._database is not None:
            self._database.close()

    def _write_batches(self) -> None:
        pause = _GATHER_SECONDS
        while True:
            last_chance = self._closing.wait(pause) or not threading.main_thread().is_alive()
            with self._lock:
                for who, changes in self._waiting.items():
                    self._writing.setdefault(who, {}).update(changes)
                self._waiting = {}
                self._turns_begun += 1
                if not self._writing:
                    self._writer = None
                    return
            try:
                self.open().write_settings(self._writing)
            except StorageError as error:
                if not last_chance:
                    if pause != _RETRY_SECONDS:
                        log.error("%s Saves are kept in memory until it works again.", error)
                    pause = _RETRY_SECONDS
                    continue
                log.error("%s The last saves of %d players are lost.", error, len(self._writing))
            else:
                self._turns_done = self._turns_begun
                if pause == _RETRY_SECONDS:
                    log.warning("The database works again, and the waiting saves are stored.")
            pause = _GATHER_SECONDS
            with self._lock:
                self._writing = {}
