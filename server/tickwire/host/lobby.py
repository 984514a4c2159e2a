"""Admits players to the rooms of one game."""

from __future__ import annotations

import logging
import secrets
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tickwire.game import Game
from tickwire.host.files import asset_versions
from tickwire.host.host import RESTARTING, Host
from tickwire.host.live import REPLACED, LiveRoom, Seat, device_id
from tickwire.host.storage import StorageError
from tickwire.protocol.client import Hello
from tickwire.protocol.driver import Join, Leave, Request
from tickwire.protocol.server import Goodbye, Problem, Welcome, encode
from tickwire.replicas.records import Scope

if TYPE_CHECKING:
    from tickwire.host.outlet import Outlet

Provider = Callable[[Seat, Request], Coroutine[Any, Any, object]]

log = logging.getLogger("tickwire")

# No vowels, so that no code is a word, and nothing that reads as another character.
_CODE_CHARACTERS = "BCDFGHJKMNPQRSTVWXZ34679"
_CODE_LENGTH = 5
_SEAT_LOST = "Your earlier game has ended, so this is a new one."
_UNREADABLE = Goodbye("storage", "Your saved game cannot be read just now.", "reconnect")
NO_ROOM = Goodbye("no_room", "No room has that code. Check it, or ask your friend for a new link.")
GUESSING = Goodbye("guessing", "Too many wrong room codes. Try again in a minute.")
_RELOAD = Goodbye("reload", "The game has changed.", "reload")


class Refusal(Exception):
    """A connection cannot go on, and is told why."""

    def __init__(self, goodbye: Goodbye) -> None:
        self.goodbye = goodbye


@dataclass(frozen=True, slots=True)
class Visitor:
    """Where a connection comes from, and the address of the page that its friends should open."""

    address: str
    page: str
    agent: str
    outlet: Outlet


class Lobby:
    """One game's rooms and seats."""

    def __init__(self, host: Host, game: Game) -> None:
        self.host = host
        self.game = game
        self.asset_versions = asset_versions(game)
        self.seats: dict[str, Seat] = {}
        """Every seat, by its token."""
        self.providers: dict[str, Provider] = {}
        """Who carries out a `Request`, by its topic or the part before the topic's first dot."""
        self.on_seated: list[Callable[[Seat], object]] = []
        """Told when a seat is taken, and each time that it is resumed."""
        self.on_vacated: list[Callable[[Seat], object]] = []
        self._by_code: dict[str, LiveRoom] = {}
        self._problem: Problem | None = None
        self._held: set[Outlet] = set()
        # The room code of each seat that a reload ended, so that friends meet again after it.
        self._reloaded: dict[str, str] = {}
        host.lobbies.append(self)

    @property
    def rooms(self) -> list[LiveRoom]:
        """This game's open rooms, oldest first."""
        return [live for live in self.host.rooms.values() if live.lobby is self]

    def room_with(self, code: str) -> LiveRoom | None:
        """The open room that has this code, however the code was typed."""
        return self._by_code.get(_tidy(code))

    async def admit(self, hello: Hello, visitor: Visitor) -> Seat:
        """Give a page its own seat again, or a new one. Raises Refusal.

        `hello.device` is a token that has been checked, or is empty.
        """
        token = hello.device or secrets.token_urlsafe(18)
        sync, scope = self.host.sync, Scope(self.game.name, device_id(token))
        with sync.holding(scope, new=not hello.device):
            try:
                await (sync.catch_up() if self._own_seat(hello) else sync.load(scope))
            except StorageError:
                raise Refusal(_UNREADABLE) from None
            if self.host.closing:
                raise Refusal(RESTARTING)
            seat, notice = self._choose_seat(hello, visitor, token)
            self._connect(seat, hello, visitor, notice)
        return seat

    def _choose_seat(self, hello: Hello, visitor: Visitor, token: str) -> tuple[Seat, str]:
        """The seat for a page, and anything that the player should be told."""
        device, own, notice = device_id(token), self._own_seat(hello), ""
        if own is not None:
            moved = own.in_use and hello.tab and own.tab not in ("", hello.tab)
            if moved and not hello.take_over:
                raise Refusal(REPLACED)
            if moved or not hello.take_over:
                return own, ""
        live = own.live if own else self.room_with(hello.room)
        if live is not None and hello.seat in live.kicked:
            raise Refusal(live.kicked[hello.seat])
        seat = (live and _device_seat(live, device, hello, own)) or own
        if seat is None:
            if not self.host.sync.replicas.settings(Scope(self.game.name, device)).loaded:
                raise Refusal(_UNREADABLE)
            live, notice = self._choose_room(hello, visitor, device)
            seat = live.add_seat(token, hello.display and bool(live.code))
        if (left := self.seats.get(hello.seat)) is not None and left is not seat:
            left.live.receive(left.number, Leave())
        return seat, notice

    def _other_seat(self, seat: Seat) -> str:
        """The code of a shared room in which this device has another seat, best this room."""
        others = [
            other.live.code
            for other in self.seats.values()
            if other is not seat and (other.device, other.display) == (seat.device, seat.display)
            if other.live is seat.live or not (other.in_use or other.live.belongs_to(seat.device))
        ]
        return seat.live.code if seat.live.code in others else next(reversed(others), "")

    def _connect(self, seat: Seat, hello: Hello, visitor: Visitor, notice: str) -> None:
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
        seat.tab = hello.tab
        seat.page = visitor.page
        seat.agent = visitor.agent
        seat.asked_for = _tidy(hello.room)
        seat.live.connect(seat, visitor.outlet, join, encode(welcome))
        if not seat.vacated:
            log.debug("%s: seat %d connected from %s.", seat.live, seat.number, visitor.address)
            for listener in self.on_seated:
                listener(seat)
        if self._problem is not None:
            visitor.outlet.send(encode(self._problem))

    def request(self, seat: Seat, request: Request) -> None:
        """Start the provider of a request's topic."""
        topic = request.topic
        if provider := self.providers.get(topic) or self.providers.get(topic.partition(".")[0]):
            self.host.spawn(provider(seat, request))
        else:
            log.warning("%s asked for %r, which nothing on this server provides.", seat.live, topic)

    def forget(self, live: LiveRoom) -> None:
        del self.host.rooms[live.id]
        self._by_code.pop(live.code, None)

    def close_rooms(self, goodbye: Goodbye) -> None:
        for live in self.rooms:
            live.close(goodbye)
        for outlet in list(self._held):
            outlet.close(goodbye)

    def reload(self, game: Game) -> None:
        """Serve a new version of the game, and have every page load it."""
        self.game, self.asset_versions, self._problem = game, asset_versions(game), None
        self._reloaded |= {token: seat.live.code for token, seat in self.seats.items()}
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

    def _own_seat(self, hello: Hello) -> Seat | None:
        """The seat to resume. A tab that has followed a link to another room wants a new one."""
        seat = self.seats.get(hello.seat)
        if seat is None or not seat.live.code:
            return seat
        same_room = _tidy(hello.room) in ("", seat.live.code, seat.asked_for)
        return seat if same_room and hello.display == seat.display else None

    def _choose_room(self, hello: Hello, visitor: Visitor, device: str) -> tuple[LiveRoom, str]:
        """The room for a new seat, and anything that the player should be told."""
        former = self._reloaded.get(hello.seat)  # Kept, since a failing setup gives no new token.
        lost = bool(hello.seat) and hello.seat not in self.seats and former is None
        notice = _SEAT_LOST if lost else ""
        if self.game.max_players == 1:
            return self._open_room("", visitor, device), notice
        code = former or _tidy(hello.room)
        if not code:
            return self._open_room(self._new_code(), visitor, device), notice

        if may_guess := self.host.guesses.allowed(visitor.address):
            if live := self._by_code.get(code):
                if live.room.engine.room.locked:
                    raise Refusal(Goodbye("locked", f"Room {code} is locked."))
                if not live.room.has_space(display=hello.display):
                    raise Refusal(Goodbye("room_full", f"Room {code} is full."))
                return live, "Your seat was not kept, so you have joined afresh." if lost else ""
            if code == former:
                return self._open_room(code, visitor, device), ""
            self.host.guesses.missed(visitor.address)
        # Past the limit too: after a restart a whole classroom brings old codes, and a new room
        # gives nothing away.
        if lost:
            return self._open_room(self._new_code(), visitor, device), notice
        if not may_guess:
            log.warning("%s has tried too many wrong room codes.", visitor.address)
            raise Refusal(GUESSING)
        raise Refusal(NO_ROOM)

    def _new_code(self) -> str:
        while True:
            characters = (secrets.choice(_CODE_CHARACTERS) for _ in range(_CODE_LENGTH))
            if (code := self.host.node + "".join(characters)) not in self._by_code:
                return code

    def _open_room(self, code: str, visitor: Visitor, device: str) -> LiveRoom:
        host = self.host
        if not host.make_space(device):
            log.warning("A player was turned away: all %d rooms are in use.", host.limits.rooms)
            raise Refusal(Goodbye("full", "The server is full. Try again in a few minutes."))
        link = f"{visitor.page}?room={code}" if code else ""
        room = host.make_room(
            self.game,
            seed=secrets.randbits(48) if host.seed is None else host.seed,
            code=code,
            join_link=link,
            display_link=link and f"{link}&display=1",
            development=host.development,
            limits=host.limits,
        )
        live = LiveRoom(self, next(host.room_ids), room, code)
        host.rooms[live.id] = live
        if code:
            self._by_code[code] = live
        log.log(host.routine, "%s opened; %d open.", live, len(host.rooms))
        return live


def _device_seat(live: LiveRoom, device: str, hello: Hello, own: Seat | None) -> Seat | None:
    """A seat that the device already has in this room, if the page should be given it."""
    seats = [
        seat
        for seat in live.seats.values()
        if seat is not own and (seat.device, seat.display) == (device, hello.display)
    ]
    if hello.take_over or not live.room.has_space(display=hello.display):
        return min(seats, key=lambda seat: seat.in_use, default=None)
    return next((seat for seat in seats if not seat.in_use), None)


def _tidy(code: str) -> str:
    """A code as it was issued, however it was typed."""
    return "".join(code.split()).upper()
