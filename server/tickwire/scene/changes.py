"""What has changed in a scene since it was last sent."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from tickwire.scene.node import Node
    from tickwire.scene.object import Object


class MoveLog(Protocol):
    """Where an object notes that its pose was written. Usually one of the dicts below."""

    def __setitem__(self, moved: Object, mark: None, /) -> None: ...


class Changes:
    """Marks, not values, so its size is bounded by the scene's even if nobody reads it.

    Dicts stand in for sets because their order is the same in every process, which replay needs.
    """

    __slots__ = ("created", "gone", "kinds", "last_packed", "moved", "moved_exactly", "restyled")

    def __init__(self) -> None:
        self.created: dict[Node, None] = {}
        self.restyled: dict[Node, dict[str, None]] = {}
        self.moved: dict[Object, None] = {}
        # A parent's scale would magnify the rounding of a packed pose.
        self.moved_exactly: dict[Object, None] = {}
        self.gone: list[int] = []
        # What viewers have been told already.
        self.kinds: set[str] = set()
        self.last_packed: list[Object] = []

    def __bool__(self) -> bool:
        return bool(self.moved or self.restyled or self.created or self.moved_exactly or self.gone)

    def clear(self) -> None:
        # Objects hold these dicts, so they are emptied and never replaced.
        self.created.clear()
        self.restyled.clear()
        self.moved.clear()
        self.moved_exactly.clear()
        self.gone.clear()
