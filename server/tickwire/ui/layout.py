"""Places anchored objects and the children of containers, when something they depend on changes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tickwire.geometry import Insets, Rect, Vector2
from tickwire.model import Node, SceneCore
from tickwire.scene import BoxNode, Node2D

if TYPE_CHECKING:
    from tickwire.ui.anchors import LayoutComponent
    from tickwire.ui.container import ContainerNode

_TOP_LEFT = Insets()


class Layout:
    """One scene's layout. The cost of a `run` is that of the objects which were marked."""

    def __init__(self, scene: SceneCore) -> None:
        self.members: dict[Node2D, LayoutComponent] = {}
        self.containers: dict[Node | None, ContainerNode] = {}
        self.stale: dict[Node2D, None] = {}
        self._scene = scene
        self._running = False
        self._screen: tuple[Rect, Rect, bool] | None = None
        self._wanted: dict[Node2D, Vector2] = {}

    def member(self, owner: Node2D) -> LayoutComponent:
        """An object's component, which is made on first use."""
        member: LayoutComponent = self.members.get(owner) or owner.handle.layout
        return member

    def mark(self, owner: Node2D) -> None:
        """Have an object placed again. In a container, it may push all its neighbours about."""
        while owner.parent in self.containers:
            owner = self.containers[owner.parent]
        self.stale[owner] = None

    def reshaped(self, owner: Node2D, field: str) -> None:
        if self._running:
            return
        if member := self.members.get(owner):
            if field in owner.sizing:
                member._own_size = Vector2(*owner.bounds()[2:])
            elif field == "parent":
                self._left(member._home)
                member._home = owner.parent
        frames_others = field in ("size", "pivot") and owner.children and self.members
        if member or frames_others or owner.parent in self.containers:
            self.mark(owner)

    def remove(self, owner: Node2D) -> None:
        del self.members[owner]
        self.containers.pop(owner, None)
        self.stale.pop(owner, None)
        self._left(owner.parent)

    def refit(self) -> None:
        """Follow a change of canvas, safe area or camera."""
        if self._screen is not None and self._screen != self._measure_screen():
            self._screen = None
            for owner in self.members:
                self.mark(owner)

    def run(self) -> None:
        stale, self.stale = self.stale, {}
        self._running = True
        try:
            for owner in stale:
                if owner.alive and not any(above in stale for above in owner.ancestors()):
                    self._place_tree(owner, None)
        finally:
            self._running = False
            self._wanted.clear()

    def wanted_size(self, owner: Node2D) -> Vector2:
        """The size that an object has unless it is stretched."""
        if owner not in self._wanted:
            container = self.containers.get(owner)
            size = container.measure() if container else self.member(owner)._own_size
            in_cell = owner.parent in self.containers
            self._wanted[owner] = owner.size_in_cell(size) if in_cell else size
        return self._wanted[owner]

    def _left(self, parent: Node | None) -> None:
        if parent in self.containers:
            self.mark(self.containers[parent])

    def _place_tree(self, owner: Node2D, cell: Rect | None) -> None:
        member, container = self.members.get(owner), self.containers.get(owner)
        if cell is not None:
            self.member(owner)._place(
                cell, self.wanted_size(owner), self.member(owner)._points or _TOP_LEFT
            )
        elif member is not None and member._points is not None:
            member._place(self._reference(member), self.wanted_size(owner), member._points)
        elif container is not None:
            container.handle.size = self.wanted_size(container)
        cells = container.cells() if container else {}
        for child in tuple(owner.children or ()):
            if isinstance(child, Node2D) and (child in cells or container is None):
                self._place_tree(child, cells.get(child))

    def _reference(self, member: LayoutComponent) -> Rect:
        parent = member._node.parent
        if isinstance(parent, BoxNode):
            return parent.content()
        if self._screen is None:
            self._screen = self._measure_screen()
        whole, safe, _ = self._screen
        return whole if member._ignore_safe_area else safe

    def _measure_screen(self) -> tuple[Rect, Rect, bool]:
        """The canvas, and the part of it that is safe on every screen that shows this scene."""
        scene, up = self._scene, self._scene.y_is_up
        width, height = canvas = scene.context.canvas.size_for(
            lambda player: scene in player.layers
        )
        left, top, right, bottom = 0.0, 0.0, width, height
        for player in scene.context.roster.seated:
            if scene in player.scenes() and player.view.canvas == canvas:
                x, y, across, down = player.view.safe_area
                left, top = max(left, x), max(top, y)
                right, bottom = min(right, x + across), min(bottom, y + down)
        safe = Rect(
            left, height - bottom if up else top, max(0, right - left), max(0, bottom - top)
        )
        return Rect(0, 0, width, height), safe, up
