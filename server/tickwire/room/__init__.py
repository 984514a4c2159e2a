"""A running copy of a game, with no I/O: `receive()`, `step(dt)`, `drain()`."""

from tickwire.room.room import Room

__all__ = ["Room"]
