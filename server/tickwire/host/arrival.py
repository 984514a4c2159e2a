"""A page that asks for a seat, and the ways to turn it away."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tickwire.host.seat import SeatToken, device_id, new_secret
from tickwire.protocol.client import Hello
from tickwire.protocol.server import Goodbye

if TYPE_CHECKING:
    from tickwire.host.outlet import Outlet

NO_ROOM = Goodbye("no_room", "No room has that code. Check it, or ask your friend for a new link.")
GUESSING = Goodbye("guessing", "Too many wrong room codes. Try again in a minute.")
UNREADABLE = Goodbye("storage", "Your saved game cannot be read just now.", "reconnect")
REPLACED = Goodbye("replaced", "This game is now open in another tab.")
RESTARTING = Goodbye("shutdown", "The server is shutting down.", "reconnect")
DRAINING = Goodbye("draining", "The server is about to restart. Please wait.", "reconnect")
CRASHED = Goodbye("crashed", "The game stopped because of an error on the server.")
MOVED = Goodbye("moved", "Your room is on another server.", "reconnect")


class Refusal(Exception):
    """A connection cannot go on, and is told why."""

    def __init__(self, goodbye: Goodbye) -> None:
        self.goodbye = goodbye


@dataclass(frozen=True, slots=True)
class Visitor:
    """Where a connection comes from, and the address of the page that its friends should open.

    `node` is the process that it asked a cluster's proxy for.
    """

    address: str
    page: str
    agent: str
    node: str
    outlet: Outlet


class Arrival:
    """A visitor's `Hello`, whose `device` is a token that has been checked, or is empty."""

    def __init__(self, hello: Hello, visitor: Visitor) -> None:
        self.hello = hello
        self.visitor = visitor
        self.device_token = hello.device or new_secret()
        self.device = device_id(self.device_token)
        self.token = SeatToken.parse(hello.seat)
        self.returning = bool(self.token.secret)
        """Whether it claims to have had a seat. Anybody can claim that."""
        self.asked_for = tidy(hello.room)

    def resumes(self, code: str, asked_for: str, display: bool) -> bool:
        """Whether it wants its seat in this room. A tab that followed a link elsewhere does not."""
        same_room = self.asked_for in ("", code, asked_for)
        return not code or (same_room and self.hello.display == display)


def tidy(code: str) -> str:
    """A code as it was issued, however it was typed."""
    return "".join(code.split()).upper()
