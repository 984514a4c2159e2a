"""What has changed in a scene since it was last sent."""

from __future__ import annotations

from collections.abc import Sized
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tickwire.model.drawable import Drawable
    from tickwire.model.pose import Pose


class Changes:
    """Marks, not values, so its size is bounded by the scene's even if nobody reads it.

    Dicts stand in for sets because their order is the same in every process, which replay needs.
    """

    __slots__ = ("created", "gone", "grown", "moved", "moved_exactly", "resent", "restyled")

    def __init__(self) -> None:
        self.created: dict[Drawable, None] = {}
        self.restyled: dict[Drawable, dict[str, None]] = {}
        self.resent: dict[Drawable, str] = {}
        """A field that has not changed, but must now be encoded more precisely."""
        self.grown: dict[Drawable, int] = {}
        """For a node that is restyled with `more`, how many points it had."""
        self.moved: dict[Pose, None] = {}
        self.moved_exactly: dict[Pose, None] = {}
        """Poses that may not be rounded, since a parent or a camera may magnify the error."""
        self.gone: list[int] = []

    def __bool__(self) -> bool:
        return bool(
            self.moved or self.restyled or self.created or self.moved_exactly or self.gone
        ) or bool(self.resent)

    def marks(self) -> list[Sized]:
        return [getattr(self, name) for name in self.__slots__]

    def forget(self, node: Drawable) -> None:
        self.restyled.pop(node, None)
        self.resent.pop(node, None)
        self.grown.pop(node, None)
        if node in self.created:
            del self.created[node]
        else:
            self.gone.append(node.id)

    def clear(self) -> None:
        # Poses hold these dicts, so they are emptied and never replaced.
        self.created.clear()
        self.restyled.clear()
        self.resent.clear()
        self.grown.clear()
        self.moved.clear()
        self.moved_exactly.clear()
        self.gone.clear()
