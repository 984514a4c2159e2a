"""Opens again, when their players come back, the rooms that another process was running."""

from __future__ import annotations

import asyncio
import re
import secrets
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from tickwire.host.arrival import CRASHED, MOVED, Arrival, Refusal
from tickwire.host.keeper import new_tenure
from tickwire.host.room_records import RoomRecord, Seating
from tickwire.host.storage import StorageError
from tickwire.protocol.server import Welcome, encode
from tickwire.replicas.records import Scope

if TYPE_CHECKING:
    from tickwire.host.lobby import Lobby

# No vowels, so that no code is a word, and nothing that reads as another character.
_CODE_CHARACTERS = "BCDFGHJKMNPQRSTVWXZ34679"
_CODE_LENGTH = 5
# The name of a room with no code starts so. Codes are read in capitals, so none can match it.
_PRIVATE = "private-"
_NAME = re.compile(r"[\w-]{1,32}", re.ASCII)
_PATIENCE_SECONDS = 1.0


class Restorer:
    """Names one game's rooms, and finds them in the database."""

    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._host = lobby.host
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def new_name(self) -> str:
        """A name that no open room has."""
        while self._lobby.game.max_players > 1:
            characters = (secrets.choice(_CODE_CHARACTERS) for _ in range(_CODE_LENGTH))
            if (code := self._host.node + "".join(characters)) not in self._lobby.by_name:
                return code
        return _PRIVATE + secrets.token_urlsafe(9)

    async def unused_name(self) -> str:
        """A name that no stored room has either."""
        while True:
            name = self.new_name()
            if name.startswith(_PRIVATE) or not await self.is_stored(name):
                return name

    async def is_stored(self, name: str) -> bool:
        """Whether a room has a record. A failing or slow database is not waited for."""
        with suppress(StorageError, TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return not self._host.sync.failing and await self._find(name) is not None
        return False

    async def restore_own_room(self, arrival: Arrival) -> None:
        """Open the room of the seat that a page wants to resume. Raises StorageError or Refusal."""
        name, key = arrival.token.room, arrival.token.key
        code = "" if name.startswith(_PRIVATE) else name

        def wants(seating: Seating) -> bool:
            own = (seat for seat in seating.seats if seat.key == key)
            return any(arrival.resumes(code, seat.asked_for, seat.display) for seat in own)

        if bool(code) == (self._lobby.game.max_players > 1):
            await self._restore(name, arrival, wants)

    async def restore_by_code(self, code: str, arrival: Arrival) -> None:
        """Open a room for a page that may try a code, or whose device has a seat there."""

        def wants(seating: Seating) -> bool:
            seated = any(seat.device == arrival.device for seat in seating.seats)
            return seated or self._host.guesses_of(arrival).allowed(arrival.visitor.address)

        await self._restore(code, arrival, wants)

    async def _restore(self, name: str, arrival: Arrival, wants: Callable[[Seating], bool]) -> None:
        async with self._locks.setdefault(name, asyncio.Lock()):
            record = None if name in self._lobby.by_name else await self._find(name)
            if record is None or not wants(record.seating):
                return
            if self._runs_elsewhere(record, arrival):
                _redirect(arrival, record.node)
                raise Refusal(MOVED)
            self._lobby.require_space(arrival.device)
            await self._take_over(name, record, arrival)

    async def _find(self, name: str) -> RoomRecord | None:
        if not _NAME.fullmatch(name):
            return None
        return await self._host.storage.find_room(self._lobby.game.name, name)

    def _runs_elsewhere(self, record: RoomRecord, arrival: Arrival) -> bool:
        """A page that asked the proxy for the room's process, and was sent here, shows it dead."""
        node = self._host.node
        return bool(node) and record.node not in ("", node, arrival.visitor.node)

    async def _take_over(self, name: str, record: RoomRecord, arrival: Arrival) -> None:
        host, game, tenure = self._host, self._lobby.game.name, new_tenure()
        claimed = await host.storage.claim_room(game, name, record.tenure, tenure, host.node)
        if claimed is None:
            raise Refusal(MOVED)
        seating, settings = claimed
        most = self._lobby.game.max_players  # A new release of the game may seat fewer.
        seating.seats = [seat for seat in seating.seats if seat.display or seat.index < most]
        scopes = [Scope(game, seat.device) for seat in seating.seats]
        with ExitStack() as held:
            for scope in scopes:
                held.enter_context(host.sync.holding(scope, new=False))
            await host.sync.load(game, *scopes)
            if not seating.seats:
                return
            async with host.door_to_new_rooms.turn():
                live = self._lobby.open_room(name, arrival, tenure)
                live.attendance.restore(seating, settings)
        if live.problem is not None:
            raise Refusal(CRASHED)


def _redirect(arrival: Arrival, node: str) -> None:
    """Pages of every version ask for the process that their latest token names."""
    token = str(arrival.token._replace(node=node))
    arrival.visitor.outlet.send(encode(Welcome(arrival.device_token, token)))
