"""Where a scroll view's rows lie, kept so that work follows what is visible and what changes."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from tickwire.geometry import Transform, Vector2
from tickwire.model import Node
from tickwire.scene import Node2D

if TYPE_CHECKING:
    from tickwire.ui.scrolling import Scroller


class Span(NamedTuple):
    """A stretch of a view's axis, measured from its top or left edge when it is not scrolled."""

    start: float
    end: float


class Content:
    """The span of each visible descendant of one view. What a descendant cuts off is left out."""

    def __init__(self, scroller: Scroller) -> None:
        self._scroller, self._view = scroller, scroller.node
        self._spans: dict[Node2D, Span] = {}
        self._poses: dict[Node, tuple[float, float, float]] = {}
        self._stale: dict[Node2D, None] = {self._view: None}
        self._whole: Span | None = None
        self._near: list[Node2D] = []
        self._surveyed: Span | None = None

    def touch(self, node: Node2D) -> None:
        """Have a node and its descendants measured again."""
        self._stale[node] = None

    def check_pose(self, node: Node2D) -> None:
        pose = node.pose
        if self._poses.get(node) != (pose.x, pose.y, pose.rotation):
            self._stale[node] = None

    def whole(self) -> Span:
        self._refresh()
        if self._whole is None:
            starts, ends = zip(Span(0, 0), *self._spans.values(), strict=True)
            self._whole = Span(min(starts), max(ends))
        return self._whole

    def near(self, window: Span) -> list[Node2D]:
        """The nodes that touch a window, and some more around it, from the top down."""
        self._refresh()
        known = self._surveyed
        if known is None or window.start < known.start or window.end > known.end:
            spare = (window.end - window.start) / 2
            start, end = self._surveyed = Span(window.start - spare, window.end + spare)
            near = [
                node for node, span in self._spans.items() if span[0] <= end and span[1] >= start
            ]
            self._near = sorted(near, key=Node2D.draw_key, reverse=True)
        return self._near

    def span_of(self, node: Node2D) -> Span | None:
        """A descendant's span now, or None if it is hidden."""
        frame = self._frame_of(node)
        return None if frame is None else self._span(node, frame @ _placed(node))

    def _refresh(self) -> None:
        if not self._stale:
            return
        stale, self._stale = self._stale, {}
        self._whole = self._surveyed = None
        for top in stale:
            if top is self._view or not any(above in stale for above in top.ancestors()):
                self._drop(top)
        if self._view in stale:
            self._measure_children(self._view, Transform())
            return
        for top in stale:
            if top.alive and top not in self._poses:
                hidden = any(a.clip() is not None for a in self._between(top) or ())
                if not hidden and (frame := self._frame_of(top)) is not None:
                    self._measure(top, frame)

    def _drop(self, top: Node2D) -> None:
        for node in top.tree():
            if isinstance(node, Node2D):
                self._spans.pop(node, None)
                self._poses.pop(node, None)

    def _measure(self, node: Node2D, frame: Transform) -> None:
        self._poses[node] = node.pose.x, node.pose.y, node.pose.rotation
        if node.handle.visible:
            frame @= _placed(node)
            self._spans[node] = self._span(node, frame)
            if node.clip() is None:
                self._measure_children(node, frame)

    def _measure_children(self, node: Node2D, frame: Transform) -> None:
        for child in node.children or ():
            if isinstance(child, Node2D):
                self._measure(child, frame)

    def _between(self, node: Node2D) -> list[Node2D] | None:
        """A node's ancestors below the view, outermost first, or None if it is not in the view."""
        chain, above = [], node.outer
        while above is not None and above is not self._view:
            chain.append(above)
            above = above.outer
        return None if above is None else chain[::-1]

    def _frame_of(self, node: Node2D) -> Transform | None:
        frame, chain = Transform(), self._between(node)
        if chain is None or not all(above.handle.visible for above in chain):
            return None
        for above in chain:
            frame = frame @ _placed(above) @ Transform.of(-Vector2(*above.scroll))
        return frame

    def _span(self, node: Node2D, frame: Transform) -> Span:
        x, y, width, height = node.bounds()
        wide, high = node.size_in_cell(Vector2(width, height))
        y -= high - height if node.scene.y_is_up else 0
        corners = ((x, y), (x + wide, y), (x, y + high), (x + wide, y + high))
        places = [self._scroller.along(frame.apply(corner)) for corner in corners]
        return Span(min(places), max(places))


def _placed(node: Node2D) -> Transform:
    pose = node.pose
    return Transform.of((pose.x, pose.y), pose.rotation, pose.scale)
