"""Rows, columns and grids."""

from __future__ import annotations

import math
from collections.abc import Callable
from enum import IntEnum
from typing import Any, Generic, Self, TypeVar, Unpack, overload

from tickwire.geometry import Point, Rect, Vector2, checks
from tickwire.scene import Box, Object, ObjectOptions, Scene
from tickwire.ui.fields import member_of
from tickwire.ui.picking import y_is_up

T = TypeVar("T")


class ContainerType(IntEnum):
    """The direction in which cells follow each other, and whether a full line starts another."""

    VERTICAL, HORIZONTAL, VERTICAL_WRAP, HORIZONTAL_WRAP = range(4)


class _Rule(Generic[T]):
    """Declares a container's setting, which the client does not need."""

    def __init__(self, default: T, check: Callable[[T], T]) -> None:
        self._default = default
        self._check = check

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, container: None, owner: type) -> Self: ...
    @overload
    def __get__(self, container: Container, owner: type | None = None) -> T: ...
    def __get__(self, container: Container | None, owner: type | None = None) -> Any:
        return self if container is None else container._rules.get(self._name, self._default)

    def __set__(self, container: Container, value: T) -> None:
        what = f"{self._name} of {container!r}"
        container._rules[self._name] = checks.checked(what, self._check, value)
        container.layout._changed()


class Container(Box):
    """An unseen box that gives each visible child a cell, in the order that they were added.

    A child's anchors place it within its cell; with none it sits at the top-left. Where the
    container's width or height is 0, it takes that of its content.
    """

    __slots__ = ("_rules",)
    _kind = "container"

    type = _Rule(ContainerType.VERTICAL, member_of(ContainerType))
    spacing = _Rule(0.0, checks.not_negative)
    """The gap between cells."""
    wrap_cell_width = _Rule(0.0, checks.not_negative)
    """The width of a wrapping container's cells. With 0, that of its widest child."""
    wrap_cell_height = _Rule(0.0, checks.not_negative)
    use_all_wrap_space = _Rule[bool](False, bool)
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
        self._rules: dict[str, Any] = {}
        with self._building():
            self.layout._layout.containers[self] = self
            self.type, self.size, self.spacing = type, size, spacing

    @property
    def content_size(self) -> Vector2:
        """The room that the children need, which may be more than the container has."""
        layout = self.layout._layout
        layout.run()
        try:
            return self._content_size(self.size[self._axis])
        finally:
            layout._wanted.clear()

    def resize(self) -> None:
        """Lay the scene out now, without waiting for the end of this handler or frame."""
        self.layout._layout.run()

    @property
    def _axis(self) -> int:
        return int(self.type in (ContainerType.VERTICAL, ContainerType.VERTICAL_WRAP))

    @property
    def _wraps(self) -> bool:
        return self.type in (ContainerType.VERTICAL_WRAP, ContainerType.HORIZONTAL_WRAP)

    def _items(self) -> dict[Object, Vector2]:
        layout = self.layout._layout
        shown = (c for c in self._children or () if isinstance(c, Object) and c.visible)
        return {child: layout.wanted_size(child) for child in shown}

    def _oriented(self, along: float, across: float) -> Vector2:
        return Vector2(across, along) if self._axis else Vector2(along, across)

    def _measure(self) -> Vector2:
        own = self.layout._own_size
        content = self._content_size(own[self._axis])
        return Vector2(own.x or content.x, own.y or content.y)

    def _content_size(self, room: float) -> Vector2:
        sizes, axis, gap = list(self._items().values()), self._axis, self.spacing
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
        pitch = cell[self._axis] + self.spacing
        fitting = int((room + self.spacing) / pitch + 1e-9) if room and pitch else len(sizes)
        return cell, max(1, fitting)

    def _cells(self) -> dict[Object, Rect]:
        """Each visible child's cell, in this container's coordinates."""
        items = self._items()
        if not items:
            return {}
        spans = self._wrapped(items) if self._wraps else self._stacked(items)
        box, up = self._bounds(), y_is_up(self.scene)
        return {
            child: Rect(box.x + x, box.y + (box.height - y - size.y if up else y), *size)
            for child, ((x, y), size) in zip(items, spans, strict=True)
        }

    def _stacked(self, items: dict[Object, Vector2]) -> list[tuple[Vector2, Vector2]]:
        axis, gap = self._axis, self.spacing
        sharing = sorted(size[axis] for child, size in items.items() if child.layout.expand)
        fixed = sum(size[axis] for child, size in items.items() if not child.layout.expand)
        spare = self.size[axis] - fixed - gap * (len(items) - 1)
        while sharing and sharing[-1] > spare / len(sharing):
            spare -= sharing.pop()
        share = spare / len(sharing) if sharing else 0.0
        spans, start = [], 0.0
        for child, size in items.items():
            length = max(size[axis], share) if child.layout.expand else size[axis]
            spans.append((self._oriented(start, 0), self._oriented(length, self.size[1 - axis])))
            start += length + gap
        return spans

    def _wrapped(self, items: dict[Object, Vector2]) -> list[tuple[Vector2, Vector2]]:
        axis, gap, room = self._axis, self.spacing, self.size[self._axis]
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
