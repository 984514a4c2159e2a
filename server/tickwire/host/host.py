"""What all the games of one process share."""

from __future__ import annotations

import asyncio
import logging
import re
from collections.abc import Callable, Coroutine, Iterable
from concurrent.futures import Future
from itertools import count
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from tickwire.host.arrival import MOVED, RESTARTING, Arrival
from tickwire.host.door import Door
from tickwire.host.metrics import Metrics
from tickwire.host.rates import Guesses
from tickwire.host.storage import Storage
from tickwire.host.sync import Sync
from tickwire.host.ticker import Ticker
from tickwire.host.watchdog import Watchdog
from tickwire.limits import Limits
from tickwire.protocol.server import Goodbye
from tickwire.room import Room

if TYPE_CHECKING:
    from tickwire.host.live import LiveRoom
    from tickwire.host.lobby import Lobby

log = logging.getLogger("tickwire")

_EVICTED = Goodbye("closed", "This room was closed to make space.")
_FAREWELL_SECONDS = 2.0
_JOB_SECONDS = 4.0
_POLL_SECONDS = 0.05


class Host:
    """One clock, one database and one set of limits, for any number of games.

    - `data` is the folder of the SQLite file, and `database` a SQLAlchemy URL to use instead.
    - `development` shows tracebacks to players, so never set it on the internet.
    - `public_url` is the site's address in join links, if it is not the one that requests name.
    - `origins` lists other sites whose pages may connect.
    - `sandbox` answers ads, purchases and portal calls with plainly labelled test ones.
    - `node` is this process's letter in a cluster. It starts every room code.
    - `stepped` stops the clock, so that a test can step each room itself.
    - `seed` seeds every room alike. By default each gets its own.
    """

    def __init__(
        self,
        *,
        data: Path | str | None = None,
        database: str = "",
        limits: Limits | None = None,
        development: bool = False,
        public_url: str = "",
        origins: Iterable[str] = (),
        node: str = "",
        sandbox: bool = False,
        stepped: bool = False,
        seed: int | None = None,
    ) -> None:
        if not re.fullmatch("[A-Za-z]?", node):
            raise ValueError(f"A node is named by one letter from A to Z, not {node!r}.")
        if public_url and not re.fullmatch(r"https?://[^/?#\s]+[^?#\s]*", public_url):
            raise ValueError(f"A public URL looks like https://example.com, not {public_url!r}.")
        self.limits = limits or Limits()
        self.development = development
        self.routine = logging.DEBUG if development else logging.INFO
        """The level at which rooms' comings and goings are logged. An author wants quiet."""
        self.public_url = public_url.rstrip("/")
        self.origins = tuple(origin.rstrip("/").lower() for origin in origins)
        self.node = node.upper()
        self.sandbox = sandbox
        self.stepped = stepped
        self.seed = seed
        self.lan_url = ""
        """Stands in for a loopback address in join links, which other devices could not use."""
        self.make_room: Callable[..., Room] = Room
        """Makes each room, from `Room`'s arguments. `seed` is always a number."""
        self.on_room_closed: list[Callable[[LiveRoom], object]] = []
        self.lobbies: list[Lobby] = []
        self.rooms: dict[int, LiveRoom] = {}
        """Every game's open rooms, by `LiveRoom.id`."""
        self.room_ids = count(1)
        self.closing = False
        self.draining = False
        """Whether new rooms are refused, so that the process can stop once the others end."""
        self.storage = Storage(data, database)
        self.sync = Sync(self.storage, self._spread_news)
        self.watchdog = Watchdog(self.limits.handler_seconds, None if stepped else self._reassure)
        self.metrics = Metrics(self)
        self.ticker = Ticker(self.metrics, rest=min(1.0, self.limits.seat_seconds / 4))
        # There are two, so that a player who reconnects does not wait behind others' setups.
        self.door_to_new_rooms = Door(lambda: self.ticker.running)
        self.door_to_open_rooms = Door(lambda: self.ticker.running)
        self.jobs: WeakSet[Future[None]] = WeakSet()
        """The background work of rooms that have closed."""
        self.guesses = Guesses()
        self._stale_codes = Guesses()
        self._tasks: set[asyncio.Task[object]] = set()

    def make_space(self, device: str = "") -> bool:
        """Whether a room may open for a device. Rooms that nobody is in may be closed for it.

        A device that is at its own limit gives up one of its own rooms, never somebody else's.
        """
        own = [live for live in self.rooms.values() if live.attendance.belongs_to(device)]
        if len(own) >= self.limits.rooms_per_device:
            return _evict(own) or len(self.rooms) < self.limits.rooms
        return len(self.rooms) < self.limits.rooms or _evict(own) or _evict(self.rooms.values())

    def guesses_of(self, arrival: Arrival) -> Guesses:
        """Where a page's wrong code counts.

        Those of returning pages count apart, so a class whose room has expired locks nobody out.
        They do count, or a made-up seat token would buy endless guesses.
        """
        return self._stale_codes if arrival.returning else self.guesses

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        """Run work in the background, and log it if it fails."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finish)

    async def settled(self) -> None:
        """Wait until no spawned work is left, such as a provider's answer."""
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def drain(self, seconds: float) -> None:
        """Take no new rooms, and return once nobody is playing, or after `seconds`.

        Players can still join and resume the rooms that are open. Call `close` next.
        """
        self.draining, deadline = True, monotonic() + seconds
        log.info("Draining: %d rooms have up to %g seconds to finish.", len(self.rooms), seconds)
        while (now := monotonic()) < deadline and not self.closing:
            # A page that has just left may be reloading.
            lately = now - self.limits.silence_seconds
            if all((live.attendance.empty_since or now) < lately for live in self.rooms.values()):
                return
            await asyncio.sleep(_POLL_SECONDS)

    async def close(self) -> None:
        """Tell every player, fire each room's `on_shutdown`, and store the last saves.

        It waits only a few seconds for the database, and for background work. Whatever could not
        be stored is logged, and listed in `storage.lost`.
        """
        if self.closing:
            return
        self.closing = True
        if self.rooms:
            await self.sync.catch_up()
        for lobby in self.lobbies:
            lobby.close_rooms(RESTARTING)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_FAREWELL_SECONDS)
        self.sync.close()
        self.watchdog.close()
        await asyncio.gather(self.storage.closed(), self._finish_jobs())

    async def _finish_jobs(self) -> None:
        jobs = [asyncio.wrap_future(job) for job in self.jobs if not job.done()]
        if jobs and (late := (await asyncio.wait(jobs, timeout=_JOB_SECONDS))[1]):
            log.warning("%d background jobs had not finished, and were given up.", len(late))
            for job in late:
                job.cancel()

    def _reassure(self) -> None:
        """While one room holds the core, keep every page from giving up on its link."""
        for live in self.rooms.values():
            for seat in live.seats.values():
                seat.reassure()

    def _spread_news(self, lost_rooms: list[str]) -> None:
        if lost := set(lost_rooms):
            for live in [live for live in self.rooms.values() if live.keeper.tenure in lost]:
                log.warning("%s has been taken over by another process.", live)
                live.close(MOVED)
        # A stepped room hears its news when it is next stepped, so that tests are repeatable.
        if not self.stepped:
            for live in list(self.rooms.values()):
                live.catch_up()

    def _finish(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.metrics.errors.labels("background").inc()
            log.error("Background work failed.", exc_info=error)


def _evict(rooms: Iterable[LiveRoom]) -> bool:
    """Close the room that has been empty longest, and return whether there was one."""
    empty = [live for live in rooms if live.attendance.empty_since is not None]
    if empty:
        min(empty, key=lambda live: live.attendance.empty_since or 0).close(_EVICTED)
    return bool(empty)
