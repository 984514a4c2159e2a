"""Keeps a live room's record up to date in the database."""

from __future__ import annotations

import asyncio
import secrets
import time
from typing import TYPE_CHECKING

from tickwire.host.room_records import RoomChange, Seating, SeatRecord
from tickwire.protocol.saves import Texts

if TYPE_CHECKING:
    from tickwire.host.live import LiveRoom

_RENEWALS_PER_LIFETIME = 24


def new_tenure() -> str:
    return secrets.token_urlsafe(9)


class Keeper:
    """A shared room has a record from its first seat on, and any other from its first setting.

    `tenure` is given for a restored room, whose record exists already.
    """

    def __init__(self, live: LiveRoom, name: str, tenure: str = "") -> None:
        self.name = name
        self.tenure = tenure or new_tenure()
        self.locked = False
        """Whether the room was locked when its seats were last noted."""
        self._live = live
        self._host = live.lobby.host
        self._stored = bool(tenure)
        self._seating: Seating | None = None
        self._renewal: asyncio.TimerHandle | None = None

    def note_seats(self) -> None:
        """Call this when a seat is taken or vacated, or the room is locked or unlocked."""
        live, players = self._live, self._live.room.players
        self.locked = live.room.engine.room.locked
        seats = [
            SeatRecord(n, players[n].index, seat.key, seat.device, seat.display, seat.asked_for)
            for n, seat in live.seats.items()
            if n in players
        ]
        before = self._seating
        self._seating = Seating(seats, live.attendance.last_number, self.locked)
        if self._seating != before and (live.code or self._stored):
            self.save({})

    def save(self, settings: Texts) -> None:
        """Store changes to `engine.room.settings`, and renew the record."""
        if self._seating is None:
            return
        self._write(self._host.node, self._seating, settings)
        if self._renewal is None:
            wait = self._host.limits.restore_seconds / _RENEWALS_PER_LIFETIME
            self._renewal = asyncio.get_running_loop().call_later(wait, self._renew)

    def close(self, *, ended: bool) -> None:
        """Remove the record of a room that has `ended`. Any other is left for the next process."""
        seating, self._seating = self._seating, None
        if self._renewal is not None:
            self._renewal.cancel()
        if self._stored and (ended or seating):
            self._write("", None if ended else seating, {})

    def _renew(self) -> None:
        self._renewal = None
        self.save({})

    def _write(self, node: str, seating: Seating | None, settings: Texts) -> None:
        expires = time.time() + self._host.limits.restore_seconds
        game, new, self._stored = self._live.room.game.name, not self._stored, True
        change = RoomChange(game, self.name, node, seating, expires, dict(settings), new)
        self._host.storage.keep_room(self.tenure, change)
