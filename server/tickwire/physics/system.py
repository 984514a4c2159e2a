"""A scene's physics: the events that games subscribe to, and the worlds that fire them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tickwire.scene import System

if TYPE_CHECKING:
    from tickwire.scene import Scene


class PhysicsSystem(System):
    """`scene.physics`. It loads a solver only when the scene gets a body that needs it.

    Each hook does the 2D work and then calls `super()`, so that a 3D base class comes second.
    """

    _priority = 30

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
