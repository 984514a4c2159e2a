"""Where an object is in three dimensions. A 2D object can answer that too."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tickwire.geometry import checks
from tickwire.geometry.three_d import LARGEST, Placement, Point3, Quaternion, Turn, Vector3

if TYPE_CHECKING:
    from tickwire.model.drawable import Drawable
    from tickwire.model.node import Node

_UNMOVED = Placement()


class Placed:
    """What the 2D and the 3D pose have in common."""

    __slots__ = ()

    node: Drawable

    @property
    def __core__(self) -> Drawable:
        return self.node

    @property
    def placement(self) -> Placement:
        """Where it is in its parent."""
        raise NotImplementedError

    def place(self, position: Vector3, rotation: Quaternion) -> None:
        raise NotImplementedError

    @property
    def world(self) -> Placement:
        """Where it is in its scene."""
        parent = self.node.parent
        return self.placement if parent is None else world_placement(parent) @ self.placement

    def place_in_world(self, position: Vector3, rotation: Quaternion) -> None:
        if self.node.parent is not None:
            outer = world_placement(self.node.parent)
            position, rotation = outer.unapply(position), outer.rotation.inverse() * rotation
            # Under a parent that is scaled to almost nothing, a metre is a very long way.
            position = Vector3(*(max(-LARGEST, min(LARGEST, n)) for n in position))
        self.place(position, rotation)


class Pose3D(Placed):
    """A position in metres, a rotation and a scale, relative to the parent."""

    __slots__ = ("_placement", "node")

    def __init__(self, node: Drawable) -> None:
        self.node = node
        self._placement = _UNMOVED

    @property
    def placement(self) -> Placement:
        return self._placement

    def place(self, position: Vector3, rotation: Quaternion) -> None:
        self.node.require_alive()
        placement = position, rotation, self._placement[2]
        if placement != self._placement:
            self._placement = tuple.__new__(Placement, placement)
            self.node.changed("at")

    @property
    def position(self) -> Vector3:
        return self._placement.position

    @position.setter
    def position(self, position: Point3) -> None:
        self.place(
            checks.checked(f"position of {self.node!r}", Vector3.of, position), self.rotation
        )

    @property
    def rotation(self) -> Quaternion:
        return self._placement.rotation

    @rotation.setter
    def rotation(self, turn: Turn) -> None:
        self.place(self.position, checks.checked(f"rotation of {self.node!r}", Quaternion.of, turn))

    @property
    def scale(self) -> Vector3:
        return self._placement.scale

    @scale.setter
    def scale(self, scale: Point3 | float) -> None:
        self.node.require_alive()
        factors = (scale,) * 3 if isinstance(scale, int | float) else scale
        clean = checks.checked(f"scale of {self.node!r}", Vector3.of, factors)
        self._placement = self._placement._replace(scale=clean)
        self.node.changed("scale")


def world_placement(node: Node | None) -> Placement:
    """Where a node is in its scene. One with no pose is at the origin."""
    pose: Placed | None = getattr(node, "pose", None)
    return _UNMOVED if pose is None else pose.world
