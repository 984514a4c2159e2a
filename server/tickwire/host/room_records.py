"""What the database keeps of a room, so that another process can open it again.

A room is stored under its `name`, which is its code if it has one. Each opening of it is a
tenure, with a random id. Only the latest tenure may write, so a process that was given up for
dead cannot spoil the game that has gone on without it.
"""

from msgspec import Struct

from tickwire.protocol.saves import Texts


class SeatRecord(Struct):
    """`key` and `device` are hashes, so a copy of the database gives nobody a seat."""

    number: int
    index: int
    key: str
    device: str
    display: bool
    asked_for: str


class Seating(Struct):
    """Who sits in a room, longest-seated first."""

    seats: list[SeatRecord]
    last_number: int
    locked: bool


class RoomRecord(Struct):
    """`node` is the letter of the process that runs the room, or empty if any may open it."""

    tenure: str
    node: str
    seating: Seating


class RoomChange(Struct):
    """What one tenure has to store. With no `seating`, the room has ended."""

    game: str
    name: str
    node: str
    seating: Seating | None
    expires: float
    settings: Texts
    new: bool
