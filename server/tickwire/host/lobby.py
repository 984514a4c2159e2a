"""Admits players to the rooms of one game."""

from __future__ import annotations

import logging
import secrets
import time
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

from tickwire.game import Game
from tickwire.host.arrival import (
    DRAINING,
    GUESSING,
    NO_ROOM,
    REPLACED,
    RESTARTING,
    UNREADABLE,
    Arrival,
    Refusal,
    tidy,
)
from tickwire.host.files import asset_versions
from tickwire.host.host import Host
from tickwire.host.live import LiveRoom
from tickwire.host.restorer import Restorer
from tickwire.host.seat import Seat, device_id, new_secret
from tickwire.host.storage import StorageError
from tickwire.protocol.driver import Join, Leave, Request
from tickwire.protocol.server import Goodbye, Problem, Welcome, encode
from tickwire.replicas.records import Scope

if TYPE_CHECKING:
    from tickwire.host.outlet import Outlet

Provider = Callable[[Seat, Request], Coroutine[Any, Any, object]]

log = logging.getLogger("tickwire")

_SEAT_LOST = "Your earlier game has ended, so this is a new one."
_RELOAD = Goodbye("reload", "The game has changed.", "reload")


class Lobby:
    """One game's rooms and seats."""

    def __init__(self, host: Host, game: Game) -> None:
        self.host = host
        self.game = game
        self.asset_versions = asset_versions(game)
        self.seats: dict[str, Seat] = {}
        """Every seat, by its key."""
        self.by_name: dict[str, LiveRoom] = {}
        """Every open room, by the name of its record."""
        self.providers: dict[str, Provider] = {}
        """Who carries out a `Request`, by its topic or the part before the topic's first dot."""
        self.on_seated: list[Callable[[Seat], object]] = []
        """Told when a seat is taken, and each time that it is resumed."""
        self.on_vacated: list[Callable[[Seat], object]] = []
        self._restorer = Restorer(self)
        self._problem: Problem | None = None
        self._held: set[Outlet] = set()
        # The room code of each seat that a reload ended, so that friends meet again after it.
        self._reloaded: dict[str, str] = {}
        host.lobbies.append(self)

    @property
    def rooms(self) -> list[LiveRoom]:
        """This game's open rooms, oldest first."""
        return list(self.by_name.values())

    async def has_room(self, code: str) -> bool:
        """Whether a code is that of a room that is open, or that can be restored."""
        shared = self.game.max_players > 1
        return code in self.by_name or (shared and await self._restorer.is_stored(code))

    async def admit(self, arrival: Arrival) -> Seat:
        """Give a page its own seat again, or a new one. Raises Refusal."""
        host, sync, scope = self.host, self.host.sync, Scope(self.game.name, arrival.device)
        with sync.holding(scope, new=not arrival.hello.device):
            try:
                await (sync.catch_up() if self._own_seat(arrival) else sync.load(scope.game, scope))
                if not self._own_seat(arrival):
                    await self._restorer.restore_own_room(arrival)
                if not self._own_seat(arrival):
                    await self._restorer.restore_by_code(self._code_of(arrival), arrival)
            except StorageError:
                raise Refusal(UNREADABLE) from None
            known = self._own_seat(arrival) or self._code_of(arrival) in self.by_name
            spare = self._restorer.new_name() if known else await self._restorer.unused_name()
            async with (host.door_to_open_rooms if known else host.door_to_new_rooms).turn():
                if host.closing:
                    raise Refusal(RESTARTING)
                if spare in self.by_name:
                    spare = self._restorer.new_name()
                seat, notice = self._choose_seat(arrival, spare)
                self._connect(seat, arrival, notice)
        return seat

    def require_space(self, device: str) -> None:
        """Raises Refusal unless a room may open for a device."""
        host = self.host
        if host.closing or host.draining:
            raise Refusal(RESTARTING if host.closing else DRAINING)
        if not host.make_space(device):
            log.warning("A player was turned away: all %d rooms are in use.", host.limits.rooms)
            raise Refusal(Goodbye("full", "The server is full. Try again in a few minutes."))

    def open_room(self, name: str, arrival: Arrival, tenure: str = "") -> LiveRoom:
        """Open a room with nobody in it. One that is being restored has a `tenure` already."""
        self.require_space(arrival.device)
        host, code = self.host, name if self.game.max_players > 1 else ""
        link = f"{arrival.visitor.page}?room={code}" if code else ""
        room = host.make_room(
            self.game,
            seed=secrets.randbits(48) if host.seed is None else host.seed,
            code=code,
            join_link=link,
            display_link=link and f"{link}&display=1",
            development=host.development,
            limits=host.limits,
        )
        live = LiveRoom(self, next(host.room_ids), room, name, tenure)
        host.rooms[live.id] = self.by_name[name] = live
        verb = "was restored" if tenure else "opened"
        log.log(host.routine, "%s %s; %d open.", live, verb, len(host.rooms))
        return live

    def request(self, seat: Seat, request: Request) -> None:
        """Start the provider of a request's topic."""
        topic = request.topic
        if provider := self.providers.get(topic) or self.providers.get(topic.partition(".")[0]):
            self.host.spawn(provider(seat, request))
        else:
            log.warning("%s asked for %r, which nothing on this server provides.", seat.live, topic)

    def forget(self, live: LiveRoom) -> None:
        del self.host.rooms[live.id], self.by_name[live.keeper.name]

    def close_rooms(self, goodbye: Goodbye) -> None:
        for live in self.rooms:
            live.close(goodbye)
        for outlet in list(self._held):
            outlet.close(goodbye)

    def reload(self, game: Game) -> None:
        """Serve a new version of the game, and have every page load it."""
        self.game, self.asset_versions, self._problem = game, asset_versions(game), None
        self._reloaded |= {key: seat.live.code for key, seat in self.seats.items()}
        self.close_rooms(_RELOAD)

    def show(self, problem: Problem) -> None:
        """Show an error on every page, and on each new one, until the next reload."""
        self._problem = problem
        for outlet in (*self._held, *(seat.outlet for seat in self.seats.values())):
            if outlet is not None:
                outlet.send(encode(problem))

    def hold(self, outlet: Outlet, problem: Problem) -> None:
        """Show an error on a page whose room has gone, and keep it connected for the reload."""
        outlet.send(encode(problem))
        self._held.add(outlet)
        outlet.finished.add_done_callback(lambda _: self._held.discard(outlet))

    def _own_seat(self, arrival: Arrival) -> Seat | None:
        seat = self.seats.get(arrival.token.key) or self._unwelcomed_seat(arrival)
        wanted = seat and arrival.resumes(seat.live.code, seat.asked_for, seat.display)
        return seat if wanted else None

    def _unwelcomed_seat(self, arrival: Arrival) -> Seat | None:
        """The seat of a tab that gave up on its welcome, as after a slow setup or a bad link."""
        hello = arrival.hello
        seats = (s for s in self.seats.values() if not s.heard and hello.tab and s.tab == hello.tab)
        return next((seat for seat in seats if hello.device in ("", seat.device_token)), None)

    def _code_of(self, arrival: Arrival) -> str:
        """The code of the room that a page wants. Its first player's address has none."""
        if self.game.max_players == 1:
            return ""
        token = arrival.token
        former = "" if token.key in self.seats else tidy(token.room)
        return self._reloaded.get(token.key) or arrival.asked_for or former

    def _choose_seat(self, arrival: Arrival, spare: str) -> tuple[Seat, str]:
        """The seat for a page, and anything that the player should be told."""
        hello, key, own, notice = arrival.hello, arrival.token.key, self._own_seat(arrival), ""
        if own is not None:
            moved = own.in_use and hello.tab and own.tab not in ("", hello.tab)
            if moved and not hello.take_over:
                raise Refusal(REPLACED)
            if moved or not hello.take_over:
                return own, ""
        live = own.live if own else self.by_name.get(self._code_of(arrival))
        if live and (goodbye := live.attendance.departed.get(key)) and goodbye.reason == "kicked":
            raise Refusal(goodbye)
        seat = (live and _device_seat(live, arrival, own)) or own
        if seat is None:
            if not self.host.sync.replicas.settings(Scope(self.game.name, arrival.device)).loaded:
                raise Refusal(UNREADABLE)
            live, notice = self._choose_room(arrival, spare)
            secret = new_secret()
            seat = live.attendance.add_seat(
                device_id(secret), arrival.device, hello.display and bool(live.code)
            )
            seat.secret = secret
        if (left := self.seats.get(key)) is not None and left is not seat:
            left.live.receive(left.number, Leave())
        return seat, notice

    def _choose_room(self, arrival: Arrival, spare: str) -> tuple[LiveRoom, str]:
        """The room for a new seat, which is named `spare` if it is new, and any notice."""
        key, address, code = arrival.token.key, arrival.visitor.address, self._code_of(arrival)
        former = self._reloaded.get(key)  # Kept, since a failing setup gives no new token.
        lost = arrival.returning and key not in self.seats and former is None
        notice = _SEAT_LOST if lost else ""
        if not code:
            return self.open_room(spare, arrival), notice

        guesses, live = self.host.guesses_of(arrival), self.by_name.get(code)
        if may_guess := guesses.allowed(address) or (live and key in live.attendance.departed):
            if live:
                if live.room.engine.room.locked:
                    raise Refusal(Goodbye("locked", f"Room {code} is locked."))
                if not live.room.has_space(display=arrival.hello.display):
                    raise Refusal(Goodbye("room_full", f"Room {code} is full."))
                return live, "Your seat was not kept, so you have joined afresh." if lost else ""
            if code == former:
                return self.open_room(code, arrival), ""
            guesses.missed(address)
        if lost:  # Past the limit too, since a new room gives nothing away.
            return self.open_room(spare, arrival), notice
        if not may_guess:
            log.warning("%s has tried too many wrong room codes.", address)
            raise Refusal(GUESSING)
        raise Refusal(NO_ROOM)

    def _other_seat(self, seat: Seat) -> str:
        """The code of a shared room in which this device has another seat, best this room."""
        others = [
            other.live.code
            for other in self.seats.values()
            if other is not seat and (other.device, other.display) == (seat.device, seat.display)
            if other.live is seat.live
            or not (other.in_use or other.live.attendance.belongs_to(seat.device))
        ]
        return seat.live.code if seat.live.code in others else next(reversed(others), "")

    def _connect(self, seat: Seat, arrival: Arrival, notice: str) -> None:
        hello, visitor = arrival.hello, arrival.visitor
        if not seat.secret:  # It was restored, and a new tab of its device has no token to show.
            seat.secret = arrival.token.secret if arrival.token.key == seat.key else new_secret()
            del self.seats[seat.key]
            seat.key = device_id(seat.secret)
            self.seats[seat.key] = seat
        seat.device_token = seat.device_token or arrival.device_token
        welcome = Welcome(
            seat.device_token,
            seat.token,
            seat.live.code,
            self.game.title,
            self.asset_versions,
            notice,
            self.host.stepped,
            self.host.limits.silence_seconds,
            link=seat.live.room.engine.room.join_link,
            interval=1 / rate if (rate := self.game.send_rate) and rate < 60 else 0.0,
            other_seat=seat.live.code and self._other_seat(seat),
        )
        now = int(time.time())
        join = Join(
            hello.screen, {}, seat.display, hello.hidden, now, self.host.sandbox, seat.device
        )
        join.version = hello.version
        seat.tab, seat.asked_for = hello.tab, arrival.asked_for
        seat.page, seat.agent = visitor.page, visitor.agent
        seat.live.attendance.connect(seat, visitor.outlet, join, encode(welcome))
        if not seat.vacated:
            log.debug("%s: seat %d connected from %s.", seat.live, seat.number, visitor.address)
            for listener in self.on_seated:
                listener(seat)
        if self._problem is not None:
            visitor.outlet.send(encode(self._problem))


def _device_seat(live: LiveRoom, arrival: Arrival, own: Seat | None) -> Seat | None:
    """A seat that the device already has in this room, if the page should be given it."""
    hello = arrival.hello
    seats = [
        seat
        for seat in live.seats.values()
        if seat is not own and (seat.device, seat.display) == (arrival.device, hello.display)
    ]
    if hello.take_over or not live.room.has_space(display=hello.display):
        return min(seats, key=lambda seat: seat.in_use, default=None)
    return next((seat for seat in seats if not seat.in_use), None)
