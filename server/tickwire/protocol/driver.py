"""What a driver gives to a room, and what it drains. A seat is a number that the driver picks."""

from typing import Any, Literal

from msgspec import Struct

from tickwire.protocol.client import ClientMessage, Message, Screen
from tickwire.protocol.server import Goodbye


class Join(Message):
    """Seats a player; the first one opens the room. For a seat that exists, it resumes."""

    screen: Screen = Screen()
    settings: dict[str, str] = {}  # noqa: RUF012 (msgspec copies it)
    display: bool = False
    hidden: bool = False
    unix_time: int = 0
    sandbox: bool = False
    """Whether the room that this opens uses test ads and a test checkout."""


class Drop(Message):
    """The seat's connection has closed. The seat is kept."""


class Leave(Message):
    """Gives the seat up at once."""


class Answer(Message):
    """The trusted result of a `Request`. `body` must be fit for JSON, so that it can replay."""

    topic: str
    body: Any = None


class Control(Message):
    """An order from the inspector. `cancel` takes an engine pointer id, or None for all."""

    action: Literal["freeze", "thaw", "advance", "cancel"]
    pointer: int | None = None


RoomMessage = ClientMessage | Join | Drop | Leave | Answer | Control


class Send(Struct):
    """Send these bytes to the seat's connection."""

    seat: int
    data: bytes


class Hangup(Struct):
    """Say this and close the seat's connection. The room has already dropped it."""

    seat: int
    goodbye: Goodbye


class Save(Struct):
    """Store these settings, each as JSON text, for the seat's device. None removes a key."""

    seat: int
    changes: dict[str, str | None]


class Request(Struct):
    """Work that needs the outside world. Any result comes back as an `Answer`."""

    seat: int
    topic: str
    body: Any = None


class Vacated(Struct):
    """The seat is gone for good. Nothing about it follows."""

    seat: int


Output = Send | Hangup | Save | Request | Vacated
