"""A room that is being served: it is given messages and time, and its outputs are carried out."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from time import perf_counter
from typing import TYPE_CHECKING

from tickwire.errors import locate
from tickwire.events.guard import FAILURES, Failure
from tickwire.host.account import Account
from tickwire.host.arrival import CRASHED, MOVED, RESTARTING
from tickwire.host.attendance import Attendance
from tickwire.host.inbox import Inbox
from tickwire.host.keeper import Keeper
from tickwire.host.problems import describe, problem_from
from tickwire.host.seat import Seat, device_id
from tickwire.protocol.client import Ack
from tickwire.protocol.driver import (
    ROOM,
    THIS_ROOM,
    Drop,
    Hangup,
    Leave,
    OpenBoard,
    Output,
    Request,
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
        self.attendance = Attendance(self)
        self.seats = self.attendance.seats
        self.account = Account()
        self.inbox = Inbox()
        self.closed = self.asleep = False
        self.ticks_behind = 0
        """How far its clock is from its phase's, just after it has woken."""
        self.problem: Problem | None = None
        """The error that ended the room, if one did."""
        self.saves = Follower(
            lobby.host.sync.replicas, room.game.name, paced=not lobby.host.stepped
        )
        self._host = lobby.host
        self._longest_frame: float | None = None
        self._answers_left = _ANSWERS_PER_TICK
        room.engine.__core__.guard.listeners.append(self._count_failure)

    def __str__(self) -> str:
        return f"{self.room.game.name} room {self.id}"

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
        if self.take(seat, message):
            if isinstance(message, (Drop, Leave)) or self._host.stepped or self.room.idle:
                self.flush()
            elif self._answers_left:
                self._answers_left -= 1
                self.flush()
        self.charge(began)

    def take(self, seat: int, message: RoomMessage) -> bool:
        """Give the room a message now, and return whether it is still open. Nothing is sent."""
        if self.saves.behind:
            self._hear_news()
        if self.closed or not self._run(self.room.receive, seat, message):
            return False
        if isinstance(message, (Drop, Leave)):
            self.attendance.count_heads()
        return True

    def charge(self, began: float) -> None:
        """Count the time since `began` against the room's share."""
        self.account.charge(began, perf_counter(), self._host.ticker.share)

    def take_turn(self, input_seconds: float, dt: float) -> None:
        """Work through the inbox for a while, and then let `dt` seconds pass, if that is not 0."""
        began = perf_counter()
        while self.inbox.waiting and perf_counter() - began < input_seconds:
            self.take(*self.inbox.take())
        if not dt:
            self.flush()
        self.charge(began)
        if dt:
            self.step(dt)

    def limit_frames(self, longest: float | None) -> None:
        """Slow the game down, by letting at most `longest` seconds pass in each frame."""
        if longest != self._longest_frame:
            self._longest_frame = longest
            self.take(ROOM, Slow(longest))

    def step(self, dt: float) -> None:
        """Let `dt` seconds pass in the room, and send the frames."""
        step_together((self,), dt)

    def catch_up(self) -> None:
        """Give the room what others have saved, and send what that changes."""
        self.saves.release_scores()
        began = perf_counter()
        if self.saves.behind and not self.account.over(began):  # A slow room hears in its turn.
            self._hear_news()
            self.flush()
            self.charge(began)

    def flush(self) -> None:
        """Send whatever has changed."""
        if not self.closed:
            self._deliver(self._collect())

    def close(self, goodbye: Goodbye) -> None:
        """Fire `on_shutdown`, keep the last saves, and tell the players."""
        if self.closed:
            return
        self.closed = True
        self.saves.release_scores()
        self._hear_news()
        self._run(self.room.close)
        self._deliver(self._collect())
        # A release whose setup fails must not cost the rooms that a mended one could restore.
        kept = goodbye in (RESTARTING, MOVED) or self.attendance.restoring
        self.keeper.close(ended=not kept)
        self.attendance.close(goodbye)
        self.saves.close()
        self._host.jobs |= self.room.engine.__core__.services.background.futures
        self._host.metrics.slowdowns.pop(self.id, None)
        self._host.ticker.remove(self)
        self.lobby.forget(self)
        log.log(self._host.routine, "%s closed (%s).", self, goodbye.reason)
        for listener in self._host.on_room_closed:
            self._run(listener, self)

    def _only_confirms(self, seat: int) -> bool:
        """Whether a seat's confirmation runs no game code, and so may overtake what waits.

        From a page that was away it must wait its turn, since it would make the stale presses
        before it count.
        """
        return not (self.closed or self._host.stepped) and self.room.is_present(seat)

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
                self.attendance.hang_up(seat, goodbye)
            case Vacated():
                self.attendance.vacate(seat, _ENDED)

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
