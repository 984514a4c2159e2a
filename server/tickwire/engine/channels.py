"""How a feature talks with its half in the browser, or with the room's driver."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from tickwire.protocol.client import Note, ProtocolError
from tickwire.protocol.driver import Answer, Request

if TYPE_CHECKING:
    from tickwire.player import Player

T = TypeVar("T")


class Channels:
    """Routes notes and answers by topic. One that nobody listens for is ignored.

    Both pass through `Room.receive`, so both are recorded. `Player._cue` goes the other way.
    """

    def __init__(self) -> None:
        self.requests: list[Request] = []
        self._listeners: dict[tuple[type, str], tuple[Any, Callable[[Player, Any], None]]] = {}

    def on_note(self, topic: str, body: type[T], listener: Callable[[Player, T], None]) -> None:
        """Hear a topic from browsers. A body of another type closes that connection."""
        self._listeners[Note, topic] = (body, listener)

    def on_answer(self, topic: str, body: type[T], listener: Callable[[Player, T], None]) -> None:
        """Hear a topic from the driver. No client can send these."""
        self._listeners[Answer, topic] = (body, listener)

    def request(self, player: Player, topic: str, body: Any = None) -> None:
        """Ask the driver for something, on a player's behalf."""
        self.requests.append(Request(player.id, topic, body))

    def receive(self, player: Player, message: Note | Answer) -> None:
        if found := self._listeners.get((type(message), message.topic)):
            kind, listener = found
            try:
                body = msgspec.convert(message.body, kind)
            except msgspec.ValidationError as error:
                raise ProtocolError(f"Malformed {message.topic} message: {error}") from None
            listener(player, body)
