"""One scene's scroll views."""

from __future__ import annotations

from functools import partial

from tickwire.input import Key
from tickwire.model import SceneCore
from tickwire.scene import Node2D
from tickwire.ui.scrolling import WHEEL_UNITS, Scroller

_LINE = 40.0
_ARROWS: tuple[dict[int, int], ...] = ({Key.LEFT: -1, Key.RIGHT: 1}, {Key.UP: -1, Key.DOWN: 1})
_PAGES: dict[int, float] = {Key.PAGE_UP: -0.9, Key.PAGE_DOWN: 0.9, Key.HOME: -1e9, Key.END: 1e9}


class ScrollViews:
    """Tells each view what has changed inside it, and finds the one that a key or a wheel moves."""

    def __init__(self, scene: SceneCore) -> None:
        self.scrollers: dict[Node2D, Scroller] = {}
        self._scene = scene

    def add(self, scroller: Scroller) -> None:
        self.scrollers[scroller.node] = scroller
        self._scene.remember(scroller.node).before_send = self.measure

    def remove(self, scroller: Scroller) -> None:
        del self.scrollers[scroller.node]

    def around(self, node: Node2D | None) -> list[Scroller]:
        """The views that a node is, or is inside, innermost first."""
        found = []
        while node is not None and self.scrollers:
            if node in self.scrollers:
                found.append(self.scrollers[node])
            node = node.outer
        return found

    def reshaped(self, node: Node2D) -> None:
        if node in self.scrollers:
            self.scrollers[node].content.touch(node)
        for scroller in self.around(node.outer):
            scroller.content.touch(node)

    def measure(self) -> None:
        """Notice the rows that have moved. Only the scene's marks tell of that."""
        for pose in self._scene.changes.moved_exactly:
            if isinstance(node := pose.node, Node2D) and (around := self.around(node.outer)):
                around[0].content.check_pose(node)

    def settle(self) -> None:
        self.measure()
        context = self._scene.context
        for scroller in tuple(self.scrollers.values()):
            if scroller.node.alive:
                scroller.settle()
                if scroller.take_news() and len(event := scroller.node.handle.on_scroll):
                    tell = partial(event.call, scroller.node.offset)
                    context.dispatch.soon(context.roster.current, None, tell)

    def reveal(self, node: Node2D) -> None:
        for scroller in self.around(node.outer):
            scroller.reveal(node)

    def for_key(self, focused: Node2D, key: int) -> tuple[Scroller, float] | None:
        """The view that a key scrolls while a node has the focus, and how far."""
        for scroller in self.around(focused):
            lines, pages = _ARROWS[scroller.axis].get(key, 0), _PAGES.get(key, 0)
            if lines or pages:
                return scroller, lines * _LINE + pages * scroller.length
        return None

    def for_wheel(self, under: Node2D, x: float, y: float) -> tuple[Scroller, float] | None:
        """The view that a wheel scrolls, and how far. A plain wheel also serves a sideways list."""
        around = self.around(under)
        turns = [(each, (x, y)[each.axis]) for each in around]
        turns += [(each, y) for each in around if not each.axis]
        able = ((each, -notches * WHEEL_UNITS) for each, notches in turns if not each.node.held)
        return next((pair for pair in able if pair[0].can_go(pair[1])), None)
