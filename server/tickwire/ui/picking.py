"""Finds what is under a pointer, by the geometry that the client draws with."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tickwire.geometry import Point, Transform, Vector2
from tickwire.model import PlayerCore, SceneCore
from tickwire.scene import (
    CameraNode,
    Node2D,
)

if TYPE_CHECKING:
    from tickwire.ui.component import UIComponent


def projection(player: PlayerCore, scene: SceneCore) -> Transform:
    """The map from a scene to this player's canvas."""
    camera = player.camera_in(scene)
    return camera.projection() if isinstance(camera, CameraNode) else Transform()


def to_scene(player: PlayerCore, scene: SceneCore, point: Point) -> Vector2 | None:
    """A canvas point in the scene, or None if the camera is scaled to nothing."""
    try:
        return projection(player, scene).inverse().apply(point)
    except ZeroDivisionError:
        return None


def to_parent(owner: Node2D, point: Vector2) -> Vector2 | None:
    """A scene point in the coordinates of an object's parent, unless that is scaled to nothing."""
    return point if owner.outer is None else owner.outer.pose.from_scene(point)


def to_face(owner: Node2D, point: Vector2) -> Vector2 | None:
    """A scene point in an object's own units, right and down from its top-left corner."""
    local, box = owner.pose.from_scene(point), owner.bounds()
    if local is None:
        return None
    down = box.y + box.height - local.y if owner.scene.y_is_up else local.y - box.y
    return Vector2(local.x - box.x, down)


def face_to_canvas(player: PlayerCore, owner: Node2D, across: float, down: float) -> Vector2:
    """The canvas point that lies these fractions across and down an object's box."""
    x, y, width, height = owner.bounds()
    local = (x + across * width, y + (1 - down if owner.scene.y_is_up else down) * height)
    return projection(player, owner.scene).apply(owner.pose.world_transform.apply(local))


def event_point(player: PlayerCore, owner: Node2D, point: Point) -> Vector2:
    """A canvas point as events report it: from the object's top-left corner, in canvas units."""
    with owner.scene.as_seen_by(player):
        return -face_to_canvas(player, owner, 0, 0) + point


class Targets:
    """One scene's objects that take pointers, kept in drawing order."""

    def __init__(self) -> None:
        self._members: dict[UIComponent, None] = {}
        self._sorted = True

    def add(self, target: UIComponent) -> None:
        self._members[target] = None
        self._sorted = False

    def remove(self, target: UIComponent) -> None:
        del self._members[target]

    def reordered(self) -> None:
        self._sorted = False

    def in_order(self) -> dict[UIComponent, None]:
        """From the bottom up."""
        if not self._sorted:
            order = sorted(self._members, key=lambda target: target._node.draw_key())
            self._members, self._sorted = dict.fromkeys(order), True
        return self._members

    def at(self, point: Vector2) -> UIComponent | None:
        """The topmost one at a scene point."""
        inside: dict[object, Vector2 | None] = {}

        def reach(owner: Node2D) -> Vector2 | None:
            """The point in this object's coordinates, unless the object is hidden or cut there."""
            parent = owner.outer
            if parent is None:
                outer: Vector2 | None = point
            elif parent in inside:
                outer = inside[parent]
            else:
                outer = inside[parent] = _within_clip(parent, reach(parent))
            visible = owner.handle.visible
            return owner.pose.from_parent(outer) if outer is not None and visible else None

        for target in reversed(self.in_order()):
            owner = target._node
            local = reach(owner) if owner.solid and not owner.dying else None
            if local is not None and owner.covers(local):
                return target
        return None


def _within_clip(parent: Node2D, point: Vector2 | None) -> Vector2 | None:
    clip = parent.clip()
    return point if point is None or clip is None or clip.contains(point) else None
