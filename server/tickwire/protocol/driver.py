"""What a driver gives to a room, and what it drains. A seat is a number that the driver picks."""

from typing import Any, Literal

from msgspec import Struct

from tickwire.protocol.client import ClientMessage, Message, Screen
from tickwire.protocol.saves import BoardId, BoardNews, Texts
from tickwire.protocol.server import Goodbye

ROOM = 0
"""Stands in for the seat of whatever concerns the whole room."""

THIS_ROOM = -1
"""Stands in for the seat in a `Save` of `engine.room.settings`."""


class Restored(Struct):
    """What was stored of a room that another process was running."""

    settings: dict[str, str]
    locked: bool = False
    seats: int = 1
    """How many joins restore it. It stays open for them all, even if the game kicks the first."""


class Join(Message):
    """Seats a player; the first one opens the room. For a seat that exists, it resumes."""

    screen: Screen = Screen()
    settings: dict[str, str] = {}  # noqa: RUF012 (msgspec copies it)
    display: bool = False
    hidden: bool = False
    unix_time: int = 0
    sandbox: bool = False
    """Whether the room that this opens uses test ads and a test checkout."""
    device: str = ""
    """What `Player.device_id` will be."""
    version: int = 0
    """The page's wire version. 0 stands for the current one."""
    index: int | None = None
    """What `Player.index` will be. By default, the lowest that is free."""
    restored: Restored | None = None
    """What the room that this opens starts from."""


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


class Slow(Message):
    """For `ROOM`: a frame may take at most this much game time, or with None as much as usual."""

    longest_frame: float | None = None


class SettingsChanged(Message):
    """What others have stored in a seat's settings or, for `ROOM`, in the game's."""

    changes: Texts


class BoardsChanged(Message):
    """News of leaderboards, for `ROOM`. The first that names a board holds all of it."""

    boards: list[BoardNews]


RoomMessage = (
    ClientMessage | Join | Drop | Leave | Answer | Control | Slow | SettingsChanged | BoardsChanged
)


class Send(Struct):
    """Send these bytes to the seat's connection."""

    seat: int
    data: bytes


class Hangup(Struct):
    """Say this and close the seat's connection. The room has already dropped it."""

    seat: int
    goodbye: Goodbye


class Save(Struct, omit_defaults=True):
    """Store these settings for the seat's device or, for `ROOM`, for the game.

    A key that is also in `additions` is to be raised by that amount, whatever it holds by then.
    Its entry in `changes` is the sum that the room expects.
    """

    seat: int
    changes: Texts
    additions: dict[str, int | float] = {}


class OpenBoard(Struct):
    """Send a leaderboard as `BoardsChanged`, now and whenever it changes."""

    seat: int
    board: BoardId


class Score(Struct):
    """Offer a device's score to a leaderboard. With no score, remove the device's entry."""

    seat: int
    board: BoardId
    device: str
    score: int | float | None
    name: str = ""


class Request(Struct):
    """Work that needs the outside world. Any result comes back as an `Answer`."""

    seat: int
    topic: str
    body: Any = None


class Vacated(Struct):
    """The seat is gone for good. Nothing about it follows."""

    seat: int


Output = Send | Hangup | Save | OpenBoard | Score | Request | Vacated
