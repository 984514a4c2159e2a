"""What moves a body, in either dimension."""

from enum import IntEnum


class BodyType(IntEnum):
    STATIC = 0
    """Nothing moves it: ground and walls."""
    KINEMATIC = 1
    """Only the game moves it, and nothing stops it: lifts and paddles."""
    DYNAMIC = 2
    """Gravity, forces and contacts move it."""
