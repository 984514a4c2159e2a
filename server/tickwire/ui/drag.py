"""Moving an object with a pointer. The client predicts the same arithmetic."""

from __future__ import annotations

from tickwire.geometry import Vector2
from tickwire.scene import Node2D, Object
from tickwire.ui.control import Gesture
from tickwire.ui.picking import to_parent


class Drag(Gesture):
    """Keeps the grabbed point under the pointer, within `drag_axis` and `drag_bounds`.

    A cancel puts the object back, since the game hears of no drop and could not place it.
    """

    replaces_click = False

    def __init__(self, node: Node2D) -> None:
        self._node, self._owner = node, node.handle
        self._home = self._left_at = node.handle.position
        self._grip = Vector2()

    def begin(self, point: Vector2) -> None:
        self._node.held = True
        self._grip = (to_parent(self._node, point) or self._home) - self._home

    def move(self, point: Vector2) -> None:
        pointer = to_parent(self._node, point)
        if pointer is not None:
            self._place(_constrained(self._owner, pointer - self._grip))

    def end(self) -> None:
        self._node.held = False

    def cancel(self) -> None:
        if self._owner.position == self._left_at:
            self._place(self._home)
        self.end()

    def _place(self, position: Vector2) -> None:
        if layout := self._node.find(self._node.scene.context.classes["layout"]):
            layout._shift(position - self._owner.position)
        self._owner.position = self._left_at = position


def _constrained(owner: Object, wanted: Vector2) -> Vector2:
    position = list(wanted)
    box, bounds = owner.__core__.bounds(), owner.drag_bounds
    for axis, name in enumerate("xy"):
        if owner.drag_axis not in (None, name):
            position[axis] = owner.position[axis]
        elif bounds is not None:
            ends = box[axis] * owner.scale[axis], (box[axis] + box[axis + 2]) * owner.scale[axis]
            least, most = bounds[axis] - min(ends), bounds[axis] + bounds[axis + 2] - max(ends)
            position[axis] = max(least, min(most, position[axis]))
    return Vector2(*position)
