"""Bodies and their contact events, in two and three dimensions."""

from tickwire.physics.body_type import BodyType
from tickwire.physics.system import PhysicsSystem

__all__ = [
    "BodyType",
    "PhysicsSystem",
]
