"""A room that is being served: its seats' sockets, saves and requests."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from time import monotonic, perf_counter, time
from typing import TYPE_CHECKING

from tickwire.errors import locate
from tickwire.events.guard import FAILURES, Failure
from tickwire.host.account import Account
from tickwire.host.arrival import CRASHED, MOVED, REPLACED, RESTARTING
from tickwire.host.inbox import Inbox
from tickwire.host.keeper import Keeper
from tickwire.host.problems import describe, problem_from
from tickwire.host.room_records import Seating
from tickwire.host.seat import Seat, device_id
from tickwire.protocol.client import Ack
from tickwire.protocol.driver import (
    ROOM,
    THIS_ROOM,
    Drop,
    Hangup,
    Join,
    Leave,
    OpenBoard,
    Output,
    Request,
    Restored,
    RoomMessage,
    Save,
    Score,
    Send,
    Slow,
    Vacated,
)
from tickwire.protocol.server import Goodbye, Problem
from tickwire.replicas import Follower

if TYPE_CHECKING:
    from tickwire.host.lobby import Lobby
    from tickwire.host.outlet import Outlet
    from tickwire.room import Room

__all__ = ["LiveRoom", "Seat", "device_id"]

log = logging.getLogger("tickwire")

# Input is answered at once this often between two ticks. Any more waits for the tick.
_ANSWERS_PER_TICK = 2

_ENDED = Goodbye("ended", "This game has ended.")


class LiveRoom:
    """Drives one `Room`. Whatever escapes from the room ends that room alone.

    Call it only from the event loop's thread.
    """

    def __init__(self, lobby: Lobby, id: int, room: Room, name: str, tenure: str = "") -> None:
        self.lobby = lobby
        self.id = id
        self.room = room
        self.code = room.engine.room.code
        self.keeper = Keeper(self, name, tenure)
        self.seats: dict[int, Seat] = {}
        self.account = Account()
        self.inbox = Inbox()
        self.last_number = 0
        self.closed = self.asleep = False
        self.ticks_behind = 0
        """How far its clock is from its phase's, just after it has woken."""
        self.problem: Problem | None = None
        """The error that ended the room, if one did."""
        self.empty_since: float | None = None
        self.saves = Follower(lobby.host.sync.replicas, room.game.name)
        self.kicked: dict[str, Goodbye] = {}
        """What each kicked seat was told, by its key, in case its page was not listening."""
        self._host = lobby.host
        self._restoring = False
        self._longest_frame: float | None = None
        self._answers_left = _ANSWERS_PER_TICK
        room.engine.__core__.guard.listeners.append(self._count_failure)

    def __str__(self) -> str:
        return f"{self.room.game.name} room {self.id}"

    def belongs_to(self, device: str) -> bool:
        """Whether no other device has a seat here."""
        return all(seat.device == device for seat in self.seats.values())

    def add_seat(self, key: str, device: str, display: bool, number: int = 0) -> Seat:
        seat = Seat(self, number or self.last_number + 1, key, device, display)
        self.last_number = max(self.last_number, seat.number)
        self.seats[seat.number] = self.lobby.seats[key] = seat
        return seat

    def restore(self, seating: Seating, settings: dict[str, str]) -> None:
        """Run `setup`, and seat everyone as they sat before. Each is dropped until back."""
        self._restoring, self.last_number = True, seating.last_number
        restored: Restored | None = Restored(settings, seating.locked)
        for kept in seating.seats:
            seat = self.add_seat(kept.key, kept.device, kept.display, kept.number)
            seat.asked_for = kept.asked_for
            join = Join(display=kept.display, device=kept.device, index=kept.index)
            join.settings = self.saves.add_seat(seat.number, seat.device)
            join.unix_time, join.sandbox = int(time()), self._host.sandbox
            join.restored, restored = restored, None
            self._hear_news()
            if self.closed or not self._run(self.room.receive, seat.number, join):
                return
        for kept in seating.seats:
            self._run(self.room.receive, kept.number, Drop())
        self._restoring = False
        if not self.closed:
            self.keeper.note_seats()
            self._count_heads()
            self.flush()

    def connect(self, seat: Seat, outlet: Outlet, join: Join, welcome: bytes) -> None:
        """Give a seat its connection, in place of any that it has."""
        if seat.outlet is not None:
            seat.outlet.close(REPLACED)
        began = perf_counter()
        seat.outlet, seat.latest = outlet, b""
        self.inbox.forget(seat.number)
        if seat.number not in self.room.players:
            join.settings = self.saves.add_seat(seat.number, seat.device)
        self._hear_news()
        if not self.closed and self._run(self.room.receive, seat.number, join):
            outlet.send(welcome)
            self.keeper.note_seats()
            self._count_heads()
            self.flush()
        self._charge(began)

    def disconnect(self, seat: Seat, outlet: Outlet) -> None:
        """Note that a connection has ended, unless the seat has a newer one."""
        if seat.outlet is outlet:
            seat.outlet = None
            self.receive(seat.number, Drop())

    def receive(self, seat: int, message: RoomMessage) -> None:
        """Give the room a message, and send what it changes without waiting for the tick.

        If the room is over its share, the message waits in its inbox.
        """
        if type(message) is Ack and self._only_confirms(seat):
            if self.asleep:
                self._host.ticker.sleepers.catch_up(self)
            self.room.receive(seat, message)
            return
        began = perf_counter()
        if self.inbox.waiting or self.account.over(began):
            self._host.metrics.merged_moves += self.inbox.put(seat, message)
            self._host.ticker.defer(self)
            return
        if self._take(seat, message):
            if isinstance(message, (Drop, Leave)) or self._host.stepped or self.room.idle:
                self.flush()
            elif self._answers_left:
                self._answers_left -= 1
                self.flush()
        self._charge(began)

    def take_turn(self, input_seconds: float, dt: float) -> None:
        """Work through the inbox for a while, and then let `dt` seconds pass, if that is not 0."""
        began = perf_counter()
        while self.inbox.waiting and perf_counter() - began < input_seconds:
            self._take(*self.inbox.take())
        if not dt:
            self.flush()
        self._charge(began)
        if dt:
            self.step(dt)

    def limit_frames(self, longest: float | None) -> None:
        """Slow the game down, by letting at most `longest` seconds pass in each frame."""
        if longest != self._longest_frame:
            self._longest_frame = longest
            self._take(ROOM, Slow(longest))

    def step(self, dt: float) -> None:
        """Let `dt` seconds pass in the room, and send the frames."""
        step_together((self,), dt)

    def catch_up(self) -> None:
        """Give the room what others have saved, and send what that changes."""
        began = perf_counter()
        if not self.account.over(began):  # Otherwise it hears in its next turn.
            self._hear_news()
            self.flush()
            self._charge(began)

    def flush(self) -> None:
        """Send whatever has changed."""
        if not self.closed:
            self._deliver(self._collect())

    def close(self, goodbye: Goodbye) -> None:
        """Fire `on_shutdown`, keep the last saves, and tell the players."""
        if self.closed:
            return
        self.closed = True
        self._hear_news()
        self._run(self.room.close)
        self._deliver(self._collect())
        # A release whose setup fails must not cost the rooms that a mended one could restore.
        self.keeper.close(ended=goodbye not in (RESTARTING, MOVED) and not self._restoring)
        for seat in list(self.seats.values()):
            self._vacate(seat, goodbye)
        self.saves.close()
        self._host.jobs |= self.room.engine.__core__.services.background.futures
        self._host.metrics.slowdowns.pop(self.id, None)
        self._host.ticker.remove(self)
        self.lobby.forget(self)
        log.log(self._host.routine, "%s closed (%s).", self, goodbye.reason)
        for listener in self._host.on_room_closed:
            self._run(listener, self)

    def _take(self, seat: int, message: RoomMessage) -> bool:
        """Give the room a message, and return whether the room is still open."""
        if self.saves.behind:
            self._hear_news()
        if self.closed or not self._run(self.room.receive, seat, message):
            return False
        if isinstance(message, (Drop, Leave)):
            self._count_heads()
        return True

    def _only_confirms(self, seat: int) -> bool:
        """Whether a seat's confirmation runs no game code, and so may overtake what waits.

        From a page that was away it must wait its turn, since it would make the stale presses
        before it count.
        """
        return not (self.closed or self._host.stepped) and self.room.is_present(seat)

    def _charge(self, began: float) -> None:
        self.account.charge(began, perf_counter(), self._host.ticker.share)

    def _hear_news(self) -> None:
        for seat, message in self.saves.news():
            self._run(self.room.receive, seat, message)

    def _run(self, action: Callable[..., object], *args: object) -> bool:
        """Run something of the room's under the watchdog, and return whether it succeeded."""
        if self.asleep:
            self._host.ticker.sleepers.wake(self)
        try:
            self._host.watchdog.run(action, *args)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # Even a CancelledError must not cost other rooms a tick.
            self._crash(error)
            return False
        return True

    def _collect(self) -> list[Output]:
        try:
            return self.room.drain()
        except FAILURES as error:
            self._crash(error)
            return []

    def _deliver(self, outputs: list[Output]) -> None:
        metrics = self._host.metrics
        try:
            for output in outputs:
                seat = self.seats.get(output.seat)
                if type(output) is Send and seat is not None:
                    metrics.sent_frames += 1
                    metrics.sent_bytes += len(output.data)
                    seat.latest = output.data
                    (seat.intercept or seat.send)(output.data)
                elif isinstance(output, Save | OpenBoard | Score):
                    self._save(output)
                elif seat is not None:
                    self._carry_out(seat, output)
        except FAILURES as error:
            self._crash(error)
        if self.room.closed:
            self.close(_ENDED)
        elif self.room.engine.room.locked != self.keeper.locked:
            self.keeper.note_seats()

    def _save(self, output: Save | OpenBoard | Score) -> None:
        if isinstance(output, Save) and output.seat == THIS_ROOM:
            self.keeper.save(output.changes)
            return
        self.saves.take(output)
        if isinstance(output, OpenBoard):
            self._host.spawn(self._host.sync.catch_up())

    def _carry_out(self, seat: Seat, output: Output) -> None:
        match output:
            case Request():
                self.lobby.request(seat, output)
            case Hangup(_, goodbye):
                log.info("%s: seat %d was dropped: %r", self, seat.number, goodbye.message)
                if goodbye.reason == "kicked":
                    self.kicked[seat.key] = goodbye
                if seat.outlet is not None:
                    seat.outlet.close(goodbye)
                    seat.outlet = None
                self._count_heads()
            case Vacated():
                self._vacate(seat, _ENDED)
                self.keeper.note_seats()
                self._count_heads()

    def _vacate(self, seat: Seat, goodbye: Goodbye) -> None:
        if seat.outlet is not None:
            seat.outlet.close(goodbye)
            seat.outlet = None
        del self.seats[seat.number], self.lobby.seats[seat.key]
        self.saves.remove_seat(seat.number)
        for listener in self.lobby.on_vacated:
            listener(seat)

    def _count_heads(self) -> None:
        if any(seat.outlet for seat in self.seats.values()):
            self.empty_since = None
        elif self.empty_since is None:
            self.empty_since = monotonic()
        if not self._host.stepped and not self.closed:
            self._host.ticker.place(self)

    def _crash(self, error: BaseException) -> None:
        self.problem = self.problem or problem_from(error)
        self._host.metrics.errors.labels("room").inc()
        place = f" at {where}" if (where := locate(error)) else ""
        log.error("%s failed%s.\n%s", self, place, describe(error))
        if self._host.development and not self.closed:
            for seat in self.seats.values():
                if seat.outlet is not None:
                    self.lobby.hold(seat.outlet, problem_from(error))
                    seat.outlet = None
        self.close(CRASHED)

    def _count_failure(self, failure: Failure) -> None:
        self._host.metrics.errors.labels("handler").inc()


def step_together(rooms: Sequence[LiveRoom], dt: float) -> None:
    """Step every room, then encode every frame, then write them all.

    That keeps system calls from coming between one room's Python and the next one's.
    """
    began = perf_counter()
    for live in rooms:
        live._answers_left = _ANSWERS_PER_TICK
        if live.saves.behind:
            live._hear_news()
        if not live.closed:
            live._run(live.room.step, dt)
        live.account.charge(began, began := perf_counter(), live._host.ticker.share)
    collected = []
    for live in rooms:
        if not live.closed:
            collected.append((live, live._collect()))
            live.account.charge(began, began := perf_counter(), live._host.ticker.share)
    for live, outputs in collected:
        live._deliver(outputs)
