"""Moving an object with a pointer. The client predicts the same arithmetic."""

from __future__ import annotations

from tickwire.geometry import Rect, Vector2
from tickwire.scene import Node2D
from tickwire.ui.control import Gesture
from tickwire.ui.motion import confine
from tickwire.ui.picking import to_parent


class Drag(Gesture):
    """Keeps the grabbed point under the pointer, within `drag_axis` and `drag_bounds`.

    A cancel puts the object back, since the game hears of no drop and could not place it.
    """

    replaces_click = False

    def __init__(self, node: Node2D, point: Vector2) -> None:
        self._node, self._owner = node, node.handle
        self._home = self._left_at = node.handle.position
        self._pointer = to_parent(node, point) or self._home
        self._grip = self._pointer - self._home

    def begin(self, point: Vector2) -> None:
        self._node.held = True
        self._home = self._left_at = self._owner.position
        self._player = self._node.scene.context.roster.current

    def move(self, point: Vector2) -> None:
        self._carry(to_parent(self._node, point))

    def follow(self, point: Vector2) -> None:
        if (pointer := to_parent(self._node, point)) != self._pointer:
            self._carry(pointer)

    def end(self) -> None:
        self._node.held = False

    def cancel(self) -> None:
        if self._owner.position == self._left_at:
            self._place(self._home)
        self.end()

    def _carry(self, pointer: Vector2 | None) -> None:
        if pointer is None:
            return
        owner, self._pointer = self._owner, pointer
        x, y = within(self._node, pointer - self._grip, owner.drag_bounds)
        axis = owner.drag_axis
        self._place(Vector2(owner.x if axis == "y" else x, owner.y if axis == "x" else y))

    def _place(self, position: Vector2) -> None:
        node = self._node
        if layout := node.find(node.scene.context.classes["layout"]):
            layout._shift(position - self._owner.position)
        self._owner.position = self._left_at = position
        node.scene.shown_ahead(node.pose, self._player)


def within(node: Node2D, position: Vector2, area: Rect | None) -> Vector2:
    """The nearest position that keeps all of an object inside an area of its parent's."""
    if area is None:
        return position
    rotation = 0.0 if node.kind == "circle" else node.pose.rotation
    return confine(position, node.bounds(), rotation, node.pose.scale, area)
