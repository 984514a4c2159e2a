"""Finds what is under a pointer, by the geometry that the client draws with."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tickwire.geometry import Point, Rect, Transform, Vector2
from tickwire.scene import Camera, CameraType, Circle, Line, Object, Polygon, Scene

if TYPE_CHECKING:
    from tickwire.player import Player
    from tickwire.ui.component import UIComponent

_EDGE = 1e-6
"""An edge counts as inside, even after a transform has rounded the point."""


def projection(player: Player, scene: Scene) -> Transform:
    """The map from a scene to this player's canvas."""
    camera = player._camera_in(scene)
    return camera._projection() if isinstance(camera, Camera) else Transform()


def y_is_up(scene: Scene) -> bool:
    camera = scene.camera or scene.engine.current_player._camera_in(scene)
    return isinstance(camera, Camera) and camera.type is CameraType.ORTHO


def to_scene(player: Player, scene: Scene, point: Point) -> Vector2 | None:
    """A canvas point in the scene, or None if the camera is scaled to nothing."""
    try:
        return projection(player, scene).inverse().apply(point)
    except ZeroDivisionError:
        return None


def to_local(owner: object, point: Vector2) -> Vector2 | None:
    """A scene point in an object's coordinates, or None if it is scaled to nothing."""
    if not isinstance(owner, Object):
        return point
    outer = to_local(owner._parent, point)
    return None if outer is None else _from_parent(owner, outer)


def to_face(owner: Object, point: Vector2) -> Vector2 | None:
    """A scene point in an object's own units, right and down from its top-left corner."""
    local, box = to_local(owner, point), owner._bounds()
    if local is None:
        return None
    down = box.y + box.height - local.y if y_is_up(owner.scene) else local.y - box.y
    return Vector2(local.x - box.x, down)


def face_to_canvas(player: Player, owner: Object, across: float, down: float) -> Vector2:
    """The canvas point that lies these fractions across and down an object's box."""
    x, y, width, height = owner._bounds()
    local = (x + across * width, y + (1 - down if y_is_up(owner.scene) else down) * height)
    return projection(player, owner.scene).apply(owner.world_transform.apply(local))


def event_point(player: Player, owner: Object, point: Point) -> Vector2:
    """A canvas point as events report it: from the object's top-left corner, in canvas units."""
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
            order = sorted(self._members, key=lambda target: target.object._draw_key())
            self._members, self._sorted = dict.fromkeys(order), True
        return self._members

    def at(self, point: Vector2) -> UIComponent | None:
        """The topmost one at a scene point."""
        inside: dict[object, Vector2 | None] = {}

        def reach(owner: Object) -> Vector2 | None:
            """The point in this object's coordinates, unless the object is hidden or cut there."""
            parent = owner._parent
            if not isinstance(parent, Object):
                outer: Vector2 | None = point
            elif parent in inside:
                outer = inside[parent]
            else:
                outer = inside[parent] = _within_clip(parent, reach(parent))
            return _from_parent(owner, outer) if outer is not None and owner.visible else None

        for target in reversed(self.in_order()):
            owner = target.object
            local = reach(owner) if owner._solid and not owner._dying else None
            if local is not None and _covers(owner, local):
                return target
        return None


def _from_parent(owner: Object, point: Vector2) -> Vector2 | None:
    x, y = point.x - owner._x, point.y - owner._y
    if owner._rotation:
        x, y = Vector2(x, y).rotated(-owner._rotation)
    across, down = owner.scale
    return Vector2(x / across, y / down) if across and down else None


def _within_clip(parent: Object, point: Vector2 | None) -> Vector2 | None:
    clip: Rect | None = getattr(parent, "_clip", None)
    return point if point is None or clip is None or clip.contains(point) else None


def _covers(owner: Object, point: Vector2) -> bool:
    if isinstance(owner, Circle):
        return math.hypot(*point) <= owner.radius + _EDGE
    if isinstance(owner, Polygon):
        return _winds_round(owner.points, point)
    x, y, width, height = owner._bounds()
    slack = owner.width / 2 if isinstance(owner, Line) else _EDGE
    return -slack <= point.x - x <= width + slack and -slack <= point.y - y <= height + slack


def _winds_round(corners: Sequence[Vector2], point: Vector2) -> bool:
    """The non-zero rule, by which Canvas 2D fills."""
    turns = 0
    for index, end in enumerate(corners):
        start = corners[index - 1]
        side = (end.x - start.x) * (point.y - start.y) - (point.x - start.x) * (end.y - start.y)
        turns += (start.y <= point.y < end.y and side > 0) - (
            end.y <= point.y < start.y and side < 0
        )
    return turns != 0
