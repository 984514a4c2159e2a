"""How a feature talks with its half in the browser, or with the room's driver."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from tickwire.protocol.client import Note, ProtocolError
from tickwire.protocol.driver import Answer, Request

if TYPE_CHECKING:
    from tickwire.model.player import PlayerCore

T = TypeVar("T")


class Channels:
    """Routes notes and answers by topic. One that nobody listens for is ignored.

    Both pass through `Room.receive`, so both are recorded. `PlayerCore.cue` goes the other way.
    """

    def __init__(self) -> None:
        self.requests: list[Request] = []
        self.acting_topics: set[str] = set()
        self._listeners: dict[tuple[type, str], tuple[Any, Callable[[PlayerCore, Any], None]]] = {}

    def on_note(
        self, topic: str, body: type[T], listener: Callable[[PlayerCore, T], None], *, acts: bool
    ) -> None:
        """Hear a topic from browsers. A body of another type closes that connection.

        A note that `acts` for the player, as a touch does, counts only when a touch would.
        """
        self._listeners[Note, topic] = (body, listener)
        if acts:
            self.acting_topics.add(topic)

    def on_answer(
        self, topic: str, body: type[T], listener: Callable[[PlayerCore, T], None]
    ) -> None:
        """Hear a topic from the driver. No client can send these."""
        self._listeners[Answer, topic] = (body, listener)

    def request(self, player: PlayerCore, topic: str, body: Any = None) -> None:
        """Ask the driver for something, on a player's behalf."""
        self.requests.append(Request(player.id, topic, body))

    def hears(self, message: Note | Answer) -> bool:
        return (type(message), message.topic) in self._listeners

    def receive(self, player: PlayerCore, message: Note | Answer) -> None:
        if found := self._listeners.get((type(message), message.topic)):
            kind, listener = found
            try:
                body = msgspec.convert(message.body, kind)
            except msgspec.ValidationError as error:
                raise ProtocolError(f"Malformed {message.topic} message: {error}") from None
            listener(player, body)
