"""Finds what is under a pointer, by the geometry that the client draws with."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from tickwire.geometry import Point, Transform, Vector2
from tickwire.model import PlayerCore, SceneCore
from tickwire.scene import (
    CameraNode,
    Node2D,
)

if TYPE_CHECKING:
    from tickwire.ui.component import UIComponent
    from tickwire.ui.scroll_views import ScrollViews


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
    if owner.outer is None:
        return point
    inside = owner.outer.pose.from_scene(point)
    return inside and inside + owner.outer.scroll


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
    return -face_to_canvas(player, owner, 0, 0) + point


class Targets:
    """One scene's objects that take pointers, kept in drawing order."""

    def __init__(self, views: ScrollViews) -> None:
        self._views = views
        self._members: dict[Node2D, UIComponent] = {}
        self._sorted = True
        self._unscrolled: list[Node2D] | None = None
        """Those that are in no scroll view, from the top down."""

    def add(self, target: UIComponent) -> None:
        self._members[target._node] = target
        self.reordered()

    def remove(self, target: UIComponent) -> None:
        del self._members[target._node]
        self._unscrolled = None

    def reordered(self) -> None:
        self._sorted, self._unscrolled = False, None

    def in_order(self) -> Iterable[UIComponent]:
        """From the bottom up."""
        if not self._sorted:
            order = sorted(self._members, key=Node2D.draw_key)
            self._members, self._sorted = {node: self._members[node] for node in order}, True
        return self._members.values()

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
            visible = owner.look.get("visible", True)
            return owner.pose.from_parent(outer) if outer is not None and visible else None

        if self._unscrolled is None:
            outside = (node for node in self._members if not self._views.around(node.outer))
            self._unscrolled = sorted(outside, key=Node2D.draw_key, reverse=True)
        for owner in self._with_rows(self._unscrolled):
            local = None if owner.dying else reach(owner)
            if local is not None and owner.covers(local) and owner.solid:
                return self._members.get(owner)
        return None

    def _with_rows(self, nodes: Iterable[Node2D]) -> Iterator[Node2D]:
        """These nodes, and before each scroll view among them, the rows that it may be showing."""
        for node in nodes:
            if scroller := self._views.scrollers.get(node):
                for row in scroller.shown():
                    cuts = row.children and row not in self._views.scrollers and row.clip()
                    yield from self._with_rows(self._within(row) if cuts else (row,))
            yield node

    def _within(self, top: Node2D) -> list[Node2D]:
        """A row that cuts its children off, such as a panel, with them, from the top down."""
        views = self._views.around(top)
        nodes = (n for n in top.tree() if isinstance(n, Node2D))
        own = (node for node in nodes if self._views.around(node.outer) == views)
        return sorted(own, key=Node2D.draw_key, reverse=True)


def _within_clip(parent: Node2D, point: Vector2 | None) -> Vector2 | None:
    clip = parent.clip()
    return point if point is None or clip is None or clip.contains(point) else None
