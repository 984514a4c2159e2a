"""Who has a seat in a live room, and which connection each seat is using."""

from __future__ import annotations

import logging
from time import monotonic, perf_counter, time
from typing import TYPE_CHECKING

from tickwire.host.arrival import REPLACED
from tickwire.host.room_records import Seating
from tickwire.host.seat import Seat
from tickwire.protocol.driver import Drop, Join, Restored
from tickwire.protocol.server import Goodbye

if TYPE_CHECKING:
    from tickwire.host.live import LiveRoom
    from tickwire.host.outlet import Outlet

log = logging.getLogger("tickwire")

_MOST_DEPARTED = 256


class Attendance:
    """Keeps the room, its lobby, its record and the ticker in step as players come and go."""

    def __init__(self, live: LiveRoom) -> None:
        self.seats: dict[int, Seat] = {}
        self.last_number = 0
        self.empty_since: float | None = None
        self.restoring = False
        self.departed: dict[str, Goodbye] = {}
        """The keys of the last seats to go, each with its goodbye. A page may have missed that."""
        self._live = live
        self._lobby = live.lobby
        self._host = live.lobby.host

    def belongs_to(self, device: str) -> bool:
        """Whether no other device has a seat here."""
        return all(seat.device == device for seat in self.seats.values())

    def add_seat(self, key: str, device: str, display: bool, number: int = 0) -> Seat:
        seat = Seat(self._live, number or self.last_number + 1, key, device, display)
        self.last_number = max(self.last_number, seat.number)
        self.seats[seat.number] = self._lobby.seats[key] = seat
        return seat

    def restore(self, seating: Seating, settings: dict[str, str]) -> None:
        """Run `setup`, and seat everyone as they sat before. Each is dropped until back."""
        live = self._live
        self.restoring, self.last_number = True, seating.last_number
        restored: Restored | None = Restored(settings, seating.locked, len(seating.seats))
        for kept in seating.seats:
            seat = self.add_seat(kept.key, kept.device, kept.display, kept.number)
            seat.asked_for = kept.asked_for
            join = Join(display=kept.display, device=kept.device, index=kept.index)
            join.settings = live.saves.add_seat(seat.number, seat.device)
            join.unix_time, join.sandbox = int(time()), self._host.sandbox
            join.restored, restored = restored, None
            if not live.take(seat.number, join):
                return
        for kept in seating.seats:
            if not live.take(kept.number, Drop()):
                return
        self.restoring = False
        self._note_seats()
        live.flush()

    def connect(self, seat: Seat, outlet: Outlet, join: Join, welcome: bytes) -> None:
        """Give a seat its connection, in place of any that it has."""
        live = self._live
        seat.hang_up(REPLACED)
        began = perf_counter()
        seat.outlet, seat.latest = outlet, b""
        live.inbox.forget(seat.number)
        if seat.number not in live.room.players:
            join.settings = live.saves.add_seat(seat.number, seat.device)
        if live.take(seat.number, join):
            outlet.send(welcome)
            self._note_seats()
            live.flush()
        live.charge(began)

    def disconnect(self, seat: Seat, outlet: Outlet) -> None:
        """Note that a connection has ended, unless the seat has a newer one."""
        if seat.outlet is outlet:
            seat.outlet = None
            self._live.receive(seat.number, Drop())

    def hang_up(self, seat: Seat, goodbye: Goodbye) -> None:
        """End a connection that the room has dropped."""
        log.info("%s: seat %d was dropped: %r", self._live, seat.number, goodbye.message)
        if goodbye.reason == "kicked":
            self.departed[seat.key] = goodbye
        seat.hang_up(goodbye)
        self.count_heads()

    def vacate(self, seat: Seat, goodbye: Goodbye) -> None:
        """Let go of a seat that the room has freed."""
        self.departed.setdefault(seat.key, goodbye)
        if len(self.departed) > _MOST_DEPARTED:
            del self.departed[next(iter(self.departed))]
        self._remove(seat, goodbye)
        self._note_seats()

    def close(self, goodbye: Goodbye) -> None:
        """Let go of every seat, and leave the room's record as it is."""
        for seat in list(self.seats.values()):
            self._remove(seat, goodbye)

    def count_heads(self) -> None:
        """Call this when a connection begins or ends, since an empty room has a slower pace."""
        if any(seat.outlet for seat in self.seats.values()):
            self.empty_since = None
        elif self.empty_since is None:
            self.empty_since = monotonic()
        if not self._host.stepped and not self._live.closed:
            self._host.ticker.place(self._live)

    def _note_seats(self) -> None:
        self._live.keeper.note_seats()
        self.count_heads()

    def _remove(self, seat: Seat, goodbye: Goodbye) -> None:
        seat.hang_up(goodbye)
        del self.seats[seat.number], self._lobby.seats[seat.key]
        self._live.saves.remove_seat(seat.number)
        for listener in self._lobby.on_vacated:
            listener(seat)
