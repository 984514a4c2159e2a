"""A player's place in a live room, and the tokens that name seats and devices."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from tickwire.protocol.driver import Answer
from tickwire.protocol.server import Frame, Goodbye, ServerMessage, encode

if TYPE_CHECKING:
    from tickwire.host.live import LiveRoom
    from tickwire.host.outlet import Outlet

_decode = msgspec.msgpack.Decoder(ServerMessage).decode


def device_id(token: str) -> str:
    """What a device is stored as. A copy of the database then holds nobody's token."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]


def new_secret() -> str:
    return secrets.token_urlsafe(18)


class SeatToken(NamedTuple):
    """What a page shows to resume its seat. Only `secret` proves anything.

    A proxy routes by `node`, and `room` is the name of the record to look in. `tenure` makes the
    token change when the room is restored, which tells the page that it has a new engine.
    """

    node: str
    room: str
    tenure: str
    secret: str

    @staticmethod
    def parse(text: str) -> SeatToken:
        node, rest = (text[0], text[2:]) if text[1:2] == "." else ("", text)
        return SeatToken(node, *["", "", *rest.split("~")][-3:])

    @property
    def key(self) -> str:
        """What the seat is found by, in memory and in the database."""
        return device_id(self.secret)

    def __str__(self) -> str:
        return f"{self.node and f'{self.node}.'}{self.room}~{self.tenure}~{self.secret}"


class Seat:
    """A player's place in a live room. It outlasts any one connection."""

    def __init__(self, live: LiveRoom, number: int, key: str, device: str, display: bool) -> None:
        self.live = live
        self.number = number
        self.key = key
        self.device = device
        self.display = display
        self.secret = self.device_token = ""
        """What `key` and `device` are hashes of. A restored seat learns them from its page."""
        self.agent = ""
        """The browser's User-Agent: the client's own claim, so any text at all."""
        self.page = ""
        """The game's address, as this device reaches it."""
        self.asked_for = ""
        """The room code in the page's address. It stays there even if that room has gone."""
        self.tab = ""
        """The name that the tab now in this seat has given itself."""
        self.heard = False
        """Whether a page has spoken here since its welcome, and so knows the seat's token."""
        self.outlet: Outlet | None = None
        self.latest = b""
        """What the room last sent on this connection."""
        self.intercept: Callable[[bytes], object] | None = None
        """While set, it is given each frame in place of `send`, to watch it or to hold it back."""

    @property
    def token(self) -> str:
        keeper = self.live.keeper
        return str(SeatToken(self.live.lobby.host.node, keeper.name, keeper.tenure, self.secret))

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

    def hang_up(self, goodbye: Goodbye) -> None:
        """End the seat's connection, if it has one. The room is not told."""
        if self.outlet is not None:
            self.outlet.close(goodbye)
            self.outlet = None

    def reassure(self) -> None:
        """Repeat the last frame with nothing in it, which shows a page that its link is alive."""
        if self.latest and self.intercept is None:
            frame = _decode(self.latest)
            if isinstance(frame, Frame):
                self.latest = encode(Frame(frame.number, frame.input, frame.time))
                self.send(self.latest)

    def answer(self, topic: str, body: Any = None) -> None:
        """Give the room the result of a request. Nothing happens once the seat is vacated."""
        self.live.receive(self.number, Answer(topic, body))
