"""Keeps a process's replicas up to date with what other processes store."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from tickwire.host.storage import Storage, StorageError
from tickwire.replicas import Replicas
from tickwire.replicas.records import Scope

log = logging.getLogger("tickwire")

_POLL_SECONDS = 0.25
_PATIENCE_SECONDS = 1.0


class Sync:
    """Reads the database's changes a few times a second while any room is open, and on demand.

    `on_read` is called after each reading, even a failed one, with the tenures that this process
    has lost.
    """

    def __init__(self, storage: Storage, on_read: Callable[[list[str]], object]) -> None:
        self.replicas = Replicas(storage, clock=lambda: time.time_ns() // 1000)
        self._storage = storage
        self._on_read = on_read
        self._task: asyncio.Task[None] | None = None
        self._waiting: list[asyncio.Future[None]] = []
        self._wanted = asyncio.Event()
        self.failing = False

    @contextmanager
    def holding(self, scope: Scope, *, new: bool) -> Iterator[None]:
        """Keep a device's replica while it waits for a seat."""

        def ignore(keys: list[str]) -> None:
            pass

        replica = self.replicas.settings(scope, new=new)
        replica.listeners.append(ignore)
        try:
            yield
        finally:
            replica.listeners.remove(ignore)

    async def load(self, game: str, *devices: Scope) -> None:
        """Catch up, with the game's and the devices' saves in hand. Raises StorageError."""
        needed = [self.replicas.settings(scope) for scope in (*devices, Scope(game))]
        await (self.catch_up() if all(r.loaded for r in needed) else self._refresh())

    async def catch_up(self) -> None:
        """Read all that is stored by now. A failing or slow database is not waited for."""
        if not self.failing:
            with suppress(StorageError, TimeoutError):
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    await self._refresh()

    def close(self) -> None:
        if self._task is not None:
            self._task.cancel()
        for waiter in self._waiting:
            waiter.cancel()

    async def _refresh(self) -> None:
        waiter = asyncio.get_running_loop().create_future()
        self._waiting.append(waiter)
        self._wanted.set()
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._poll())
        await waiter

    async def _poll(self) -> None:
        while self._waiting or self.replicas.in_use:
            self._wanted.clear()
            served = len(self._waiting)
            error = await self._read()
            for waiter in self._waiting[:served]:
                if not waiter.done():
                    waiter.set_exception(error) if error else waiter.set_result(None)
            del self._waiting[:served]
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await self._wanted.wait()

    async def _read(self) -> StorageError | None:
        # A reading can name further things to read: a game's boards, or everything after a gap.
        for _ in range(3):
            query = self.replicas.query()
            try:
                reading = await self._storage.read(query)
            except StorageError as error:
                if not self.failing:
                    log.error("%s Rooms go on with the saves that they have.", error)
                self.failing = True
                self._on_read([])
                return error
            self.failing = False
            self.replicas.absorb(query, reading)
            if self.replicas.synced:
                break
        self._on_read(reading.lost_rooms)
        return None
