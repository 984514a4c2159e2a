"""The engine: the frame order, and the routing of input to widgets and gameplay."""

from tickwire.engine.core import Engine
from tickwire.engine.seating import RoomInfo

__all__ = ["Engine", "RoomInfo"]
