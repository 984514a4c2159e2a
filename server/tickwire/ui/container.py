"""Rows, columns and grids."""

from __future__ import annotations

import math
from enum import IntEnum
from typing import Unpack

from tickwire.geometry import Point, Rect, Vector2, checks
from tickwire.model import Exposed
from tickwire.scene import Box, BoxNode, Node2D, ObjectOptions, Scene
from tickwire.ui.fields import member_of
from tickwire.ui.layout import Layout
from tickwire.ui.system import UISystem


class ContainerType(IntEnum):
    """The direction in which cells follow each other, and whether a full line starts another."""

    VERTICAL, HORIZONTAL, VERTICAL_WRAP, HORIZONTAL_WRAP = range(4)


class ContainerNode(BoxNode):
    handle: Container
    arranges = True

    type = ContainerType.VERTICAL
    spacing = wrap_cell_width = wrap_cell_height = 0.0
    use_all_wrap_space = False

    @property
    def layout(self) -> Layout:
        return self.scene.get(UISystem).layout

    def rule_changed(self) -> None:
        self.layout.mark(self)

    @property
    def axis(self) -> int:
        return int(self.type in (ContainerType.VERTICAL, ContainerType.VERTICAL_WRAP))

    @property
    def _wraps(self) -> bool:
        return self.type in (ContainerType.VERTICAL_WRAP, ContainerType.HORIZONTAL_WRAP)

    def _items(self) -> dict[Node2D, Vector2]:
        shown = (c for c in self.children or () if isinstance(c, Node2D) and c.handle.visible)
        return {child: self.layout.wanted_size(child) for child in shown}

    def _oriented(self, along: float, across: float) -> Vector2:
        return Vector2(across, along) if self.axis else Vector2(along, across)

    def measure(self) -> Vector2:
        own = self.layout.member(self)._own_size
        content = self.content_size(own[self.axis])
        return Vector2(own.x or content.x, own.y or content.y)

    def content_size(self, room: float) -> Vector2:
        sizes, axis, gap = list(self._items().values()), self.axis, self.spacing
        if not sizes:
            return Vector2()
        if not self._wraps:
            along = sum(size[axis] + gap for size in sizes) - gap
            return self._oriented(along, max(size[1 - axis] for size in sizes))
        cell, per_line = self._grid(sizes, room)
        along = min(per_line, len(sizes)) * (cell[axis] + gap) - gap
        return self._oriented(
            along, math.ceil(len(sizes) / per_line) * (cell[1 - axis] + gap) - gap
        )

    def _grid(self, sizes: list[Vector2], room: float) -> tuple[Vector2, int]:
        """A wrapping container's cell, and how many make a line. With no room given, all do."""
        cell = Vector2(
            self.wrap_cell_width or max(size.x for size in sizes),
            self.wrap_cell_height or max(size.y for size in sizes),
        )
        pitch = cell[self.axis] + self.spacing
        fitting = int((room + self.spacing) / pitch + 1e-9) if room and pitch else len(sizes)
        return cell, max(1, fitting)

    def cells(self) -> dict[Node2D, Rect]:
        """Each visible child's cell, in this container's coordinates."""
        items = self._items()
        if not items:
            return {}
        spans = self._wrapped(items) if self._wraps else self._stacked(items)
        box, up = self.bounds(), self.scene.y_is_up
        return {
            child: Rect(box.x + x, box.y + (box.height - y - size.y if up else y), *size)
            for child, ((x, y), size) in zip(items, spans, strict=True)
        }

    def _stacked(self, items: dict[Node2D, Vector2]) -> list[tuple[Vector2, Vector2]]:
        axis, gap = self.axis, self.spacing
        sharing = sorted(
            size[axis] for child, size in items.items() if self.layout.member(child).expand
        )
        fixed = sum(
            size[axis] for child, size in items.items() if not self.layout.member(child).expand
        )
        spare = self.handle.size[axis] - fixed - gap * (len(items) - 1)
        while sharing and sharing[-1] > spare / len(sharing):
            spare -= sharing.pop()
        share = spare / len(sharing) if sharing else 0.0
        spans, start = [], 0.0
        for child, size in items.items():
            length = max(size[axis], share) if self.layout.member(child).expand else size[axis]
            spans.append(
                (self._oriented(start, 0), self._oriented(length, self.handle.size[1 - axis]))
            )
            start += length + gap
        return spans

    def _wrapped(self, items: dict[Node2D, Vector2]) -> list[tuple[Vector2, Vector2]]:
        axis, gap, room = self.axis, self.spacing, self.handle.size[self.axis]
        cell, per_line = self._grid(list(items.values()), room)
        along, across = cell[axis], cell[1 - axis]
        if self.use_all_wrap_space:
            along = max(along, (room + gap) / per_line - gap)
        places = (divmod(index, per_line) for index in range(len(items)))
        return [
            (
                self._oriented(n * (along + gap), line * (across + gap)),
                self._oriented(along, across),
            )
            for line, n in places
        ]


class Container(Box, node=ContainerNode, kind="container"):
    """An unseen box that gives each visible child a cell, in the order that they were added.

    A child's anchors place it within its cell; with none it sits at the top-left. Where the
    container's width or height is 0, it takes that of its content.
    """

    __slots__ = ()
    __core__: ContainerNode

    type = Exposed(check=member_of(ContainerType), then="rule_changed")
    """The direction in which its cells run, and whether they wrap."""
    spacing = Exposed(check=checks.not_negative, then="rule_changed")
    """The gap between cells."""
    wrap_cell_width = Exposed(check=checks.not_negative, then="rule_changed")
    """The width of a wrapping container's cells. With 0, that of its widest child."""
    wrap_cell_height = Exposed(check=checks.not_negative, then="rule_changed")
    use_all_wrap_space = Exposed[bool](check=bool, then="rule_changed")
    """Whether a wrapping container's cells grow to fill each line."""

    def __init__(
        self,
        scene: Scene,
        type: ContainerType = ContainerType.VERTICAL,
        *,
        size: Point = (0, 0),
        spacing: float = 0.0,
        **options: Unpack[ObjectOptions],
    ) -> None:
        super().__init__(scene, **options)
        self.layout._layout.containers[self.__core__] = self.__core__
        self.__core__.configure(type=type, size=size, spacing=spacing)

    @property
    def content_size(self) -> Vector2:
        """The room that the children need, which may be more than the container has."""
        layout = self.__core__.layout
        layout.run()
        try:
            return self.__core__.content_size(self.size[self.__core__.axis])
        finally:
            layout._wanted.clear()

    def resize(self) -> None:
        """Lay the scene out now, without waiting for the end of this handler or frame."""
        self.__core__.layout.run()
