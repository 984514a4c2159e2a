"""A room that is being served: its seats' sockets, saves and requests."""

from __future__ import annotations

import hashlib
import logging
import secrets
from collections.abc import Callable, Sequence
from itertools import count
from time import monotonic
from typing import TYPE_CHECKING, Any

from tickwire.errors import locate
from tickwire.events.guard import FAILURES, Failure
from tickwire.host.problems import describe, problem_from
from tickwire.protocol.client import Ack
from tickwire.protocol.driver import (
    Answer,
    Drop,
    Hangup,
    Join,
    Leave,
    OpenBoard,
    Output,
    Request,
    RoomMessage,
    Save,
    Score,
    Send,
    Vacated,
)
from tickwire.protocol.server import Goodbye, Problem
from tickwire.replicas import Follower

if TYPE_CHECKING:
    from tickwire.host.lobby import Lobby
    from tickwire.host.outlet import Outlet
    from tickwire.room import Room

log = logging.getLogger("tickwire")

# Input is answered at once this often between two ticks. Any more waits for the tick.
_ANSWERS_PER_TICK = 2

REPLACED = Goodbye("replaced", "This game is now open in another tab.")
_CRASHED = Goodbye("crashed", "The game stopped because of an error on the server.")
_ENDED = Goodbye("ended", "This game has ended.")


def device_id(token: str) -> str:
    """What a device is stored as. A copy of the database then holds nobody's token."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]


class Seat:
    """A player's place in a live room. It outlasts any one connection."""

    def __init__(self, live: LiveRoom, number: int, device_token: str, display: bool) -> None:
        node = live.lobby.host.node
        self.live = live
        self.number = number
        self.token = (f"{node}." if node else "") + secrets.token_urlsafe(18)
        self.device_token = device_token
        self.device = device_id(device_token)
        self.display = display
        self.agent = ""
        """The browser's User-Agent: the client's own claim, so any text at all."""
        self.page = ""
        """The game's address, as this device reaches it."""
        self.asked_for = ""
        """The room code in the page's address. It stays there even if that room has gone."""
        self.tab = ""
        """The name that the tab now in this seat has given itself."""
        self.outlet: Outlet | None = None
        self.intercept: Callable[[bytes], object] | None = None
        """While set, it is given each frame in place of `send`, to watch it or to hold it back."""

    @property
    def vacated(self) -> bool:
        return self.number not in self.live.seats

    @property
    def in_use(self) -> bool:
        """Whether a page is connected to this seat, and has not gone silent."""
        room = self.live.room
        silence = room.silence(self.number) if self.outlet else None
        return silence is not None and silence < room.limits.silence_seconds

    def send(self, data: bytes) -> None:
        """Write to the seat's connection, if it has one."""
        if self.outlet is not None:
            self.outlet.send(data)

    def answer(self, topic: str, body: Any = None) -> None:
        """Give the room the result of a request. Nothing happens once the seat is vacated."""
        self.live.receive(self.number, Answer(topic, body))


class LiveRoom:
    """Drives one `Room`. Whatever escapes from the room ends that room alone.

    Call it only from the event loop's thread.
    """

    def __init__(self, lobby: Lobby, id: int, room: Room, code: str) -> None:
        self.lobby = lobby
        self.id = id
        self.room = room
        self.code = code
        self.seats: dict[int, Seat] = {}
        self.closed = False
        self.problem: Problem | None = None
        """The error that ended the room, if one did."""
        self.empty_since: float | None = None
        self.saves = Follower(lobby.host.sync.replicas, room.game.name)
        self.kicked: dict[str, Goodbye] = {}
        """What each kicked seat was told, by its token, in case its page was not listening."""
        self._host = lobby.host
        self._numbers = count(1)
        self._answers_left = _ANSWERS_PER_TICK
        room.engine.__core__.guard.listeners.append(self._count_failure)

    def __str__(self) -> str:
        return f"{self.room.game.name} room {self.id}"

    def belongs_to(self, device: str) -> bool:
        """Whether no other device has a seat here."""
        return all(seat.device == device for seat in self.seats.values())

    def add_seat(self, device_token: str, display: bool) -> Seat:
        seat = Seat(self, next(self._numbers), device_token, display)
        self.seats[seat.number] = self.lobby.seats[seat.token] = seat
        return seat

    def connect(self, seat: Seat, outlet: Outlet, join: Join, welcome: bytes) -> None:
        """Give a seat its connection, in place of any that it has."""
        if seat.outlet is not None:
            seat.outlet.close(REPLACED)
        seat.outlet = outlet
        if seat.number not in self.room.players:
            join.settings = self.saves.add_seat(seat.number, seat.device)
        self._hear_news()
        if not self.closed and self._run(self.room.receive, seat.number, join):
            outlet.send(welcome)
            self._count_heads()
            self.flush()

    def disconnect(self, seat: Seat, outlet: Outlet) -> None:
        """Note that a connection has ended, unless the seat has a newer one."""
        if seat.outlet is outlet:
            seat.outlet = None
            self.receive(seat.number, Drop())

    def receive(self, seat: int, message: RoomMessage) -> None:
        """Give the room a message, and send what it changes without waiting for the tick."""
        if self.saves.behind:
            self._hear_news()
        if self.closed or not self._run(self.room.receive, seat, message):
            return
        if isinstance(message, (Drop, Leave)):
            self._count_heads()
        elif not self._host.stepped and not self.room.idle:
            if isinstance(message, Ack) or not self._answers_left:
                return
            self._answers_left -= 1
        self.flush()

    def step(self, dt: float) -> None:
        """Let `dt` seconds pass in the room, and send the frames."""
        step_together((self,), dt)

    def catch_up(self) -> None:
        """Give the room what others have saved, and send what that changes."""
        self._hear_news()
        self.flush()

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
        for seat in list(self.seats.values()):
            self._vacate(seat, goodbye)
        self.saves.close()
        self._host.ticker.remove(self)
        self.lobby.forget(self)
        log.log(self._host.routine, "%s closed (%s).", self, goodbye.reason)
        for listener in self._host.on_room_closed:
            self._run(listener, self)

    def _hear_news(self) -> None:
        for seat, message in self.saves.news():
            self._run(self.room.receive, seat, message)

    def _run(self, action: Callable[..., object], *args: object) -> bool:
        """Run something of the room's under the watchdog, and return whether it succeeded."""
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
                    (seat.intercept or seat.send)(output.data)
                elif isinstance(output, Save | OpenBoard | Score):
                    self._save(output)
                elif seat is not None:
                    self._carry_out(seat, output)
        except FAILURES as error:
            self._crash(error)
        if self.room.closed:
            self.close(_ENDED)

    def _save(self, output: Save | OpenBoard | Score) -> None:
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
                    self.kicked[seat.token] = goodbye
                if seat.outlet is not None:
                    seat.outlet.close(goodbye)
                    seat.outlet = None
                self._count_heads()
            case Vacated():
                self._vacate(seat, _ENDED)
                self._count_heads()

    def _vacate(self, seat: Seat, goodbye: Goodbye) -> None:
        if seat.outlet is not None:
            seat.outlet.close(goodbye)
            seat.outlet = None
        del self.seats[seat.number], self.lobby.seats[seat.token]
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
        self.close(_CRASHED)

    def _count_failure(self, failure: Failure) -> None:
        self._host.metrics.errors.labels("handler").inc()


def step_together(rooms: Sequence[LiveRoom], dt: float) -> None:
    """Step every room, then encode every frame, then write them all.

    That keeps system calls from coming between one room's Python and the next one's.
    """
    for live in rooms:
        live._answers_left = _ANSWERS_PER_TICK
        if live.saves.behind:
            live._hear_news()
        if not live.closed:
            live._run(live.room.step, dt)
    for live, outputs in [(live, live._collect()) for live in rooms if not live.closed]:
        live._deliver(outputs)
