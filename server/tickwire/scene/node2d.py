"""What systems know of a 2D object: its pose, its box, and where it can be hit."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from tickwire.geometry import Insets, Rect, Vector2
from tickwire.model import Drawable, Field, Pose, SceneCore, flag_field

if TYPE_CHECKING:
    from tickwire.scene.object import Box, Object

EDGE = 1e-6
"""An edge counts as inside, even after a transform has rounded the point."""


class Node2D(Drawable):
    """A kind overrides `bounds`, and `covers` if it does not fill that box."""

    __slots__ = ("pose",)
    handle: Object

    sizing: ClassVar[frozenset[str]] = frozenset()
    """The fields that the size of `bounds` depends on."""
    arranges: ClassVar[bool] = False
    """Whether it lays its children out, as a container does."""

    order: Field[int, int] = Field(0, int)
    # The client predicts a press from these three: what is hit, what moves and what is in use.
    solid = flag_field(False)
    draggable = flag_field(False)
    held = flag_field(False)

    def __init_subclass__(cls) -> None:
        cls.shaping |= cls.sizing

    def __init__(self, handle: Object, scene: SceneCore, name: str) -> None:
        super().__init__(handle, scene, name)
        self.pose = Pose(self)

    def bounds(self) -> Rect:
        """The box that this object fills, in its own coordinates."""
        return Rect()

    def covers(self, point: Vector2) -> bool:
        """Whether anything is drawn at a point of its own coordinates."""
        x, y, width, height = self.bounds()
        return -EDGE <= point.x - x <= width + EDGE and -EDGE <= point.y - y <= height + EDGE

    def content(self) -> Rect:
        """The box that its children are anchored in."""
        return self.bounds()

    def clip(self) -> Rect | None:
        """The box outside which its children are cut off, if there is one."""
        return None

    def size_in_cell(self, own: Vector2) -> Vector2:
        """The room that this object asks of a container, given the size that the game set."""
        return own

    def placed(self, points: Insets) -> None:
        """React to having been laid out by these anchor points."""

    @property
    def outer(self) -> Node2D | None:
        return self.parent if isinstance(self.parent, Node2D) else None

    @property
    def shown(self) -> bool:
        inherited = self.parent.shown if isinstance(self.parent, Node2D) else self.alive
        return inherited and self.look.get("visible", True)

    def draw_key(self) -> tuple[tuple[float, int], ...]:
        """Sorts a scene's objects into the order that they are drawn."""
        above = self.parent.draw_key() if isinstance(self.parent, Node2D) else ()
        return (*above, (self.pose.z, self.order or self.id))

    def record(self) -> dict[str, Any]:
        pose = self.pose
        return super().record() | {"pose": [float(pose.x), float(pose.y), float(pose.rotation)]}

    def changed(self, field: str) -> None:
        super().changed(field)
        if field == "solid":
            self.scene.remember(self)

    def sharpen(self) -> None:
        self.pose.mark()

    def reparented(self) -> None:
        super().reparented()
        self.pose.reparented()

    def destroyed(self) -> None:
        super().destroyed()
        self.pose.destroyed()
        self.scene.pickable.pop(self, None)
        if self.scene.history is not None:
            self.scene.history.drop(self.pose)


Node2D.declare(Pose)


class BoxNode(Node2D):
    __slots__ = ()
    handle: Box
    sizing = frozenset(("size",))
    shaping = Node2D.shaping | {"pivot"}

    def bounds(self) -> Rect:
        (width, height), (across, down) = self.handle.size, self.handle.pivot
        return Rect(-across * width, -down * height, width, height)
