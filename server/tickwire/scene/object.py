"""Things with a place in two dimensions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from tickwire.geometry import Point, Transform, Vector2, checks
from tickwire.model import Exposed, Field, UIEventState, flag_field
from tickwire.model.accelerated import Movable
from tickwire.scene.entity import Entity, component_named, set_options
from tickwire.scene.node2d import BoxNode, Node2D

if TYPE_CHECKING:
    from tickwire.scene.scene import Scene


class ObjectOptions(TypedDict, total=False):
    """The keyword arguments that every object takes."""

    name: str
    parent: Entity | None
    position: Point
    x: float
    y: float
    rotation: float
    scale: Point | float
    z: float
    alpha: float
    visible: bool
    anchor_preset: int
    position_offset: Point
    draggable: bool
    pickable: bool


class Object(Movable, Entity, node=Node2D, kind="object"):
    """A position, rotation and scale relative to the parent. By itself, an invisible group.

    A parent is drawn before its children. Siblings are drawn by rising `z`, then oldest first.
    `alpha` and `visible` also apply to children.
    """

    __slots__ = ("__pose__",)
    __core__: Node2D

    scale = Exposed[Vector2]("pose.scale", writable=True)
    """Relative to its parent. One number sets both axes."""
    z = Exposed[float]("pose.z", writable=True)
    """Its order among its siblings: a higher one is drawn on top."""
    world_transform = Exposed[Transform]("pose.world_transform")
    """The map from this object's coordinates to the scene's."""
    shown = Exposed[bool]()
    """Whether this object is alive, and it and all its parents are visible."""
    alpha = Field(1.0, checks.fraction)
    """Its opacity, from 0 to 1. Its children fade with it."""
    visible = flag_field(True)
    """False hides it and its children. It is still sent to players, so it keeps no secret."""
    drag_axis = Field(None, checks.optional(checks.one_of("x", "y")))
    """The one axis of the parent that a drag may move this along, or None for both."""
    drag_bounds = Field(None, checks.optional(checks.rect))
    """A box, in the parent's coordinates, that a drag keeps all of this object inside."""

    def __init__(self, scene: Scene, **options: Unpack[ObjectOptions]) -> None:
        super().__init__(scene, name=options.pop("name", ""))
        self.__pose__ = self.__core__.pose
        set_options(self, ObjectOptions, options)

    @property
    def world_position(self) -> Vector2:
        """Its position in the scene, after its parents' moves, turns and scales."""
        return self.world_transform.apply((0, 0))

    @property
    def ui(self) -> Any:
        """Its `UIComponent`. Once asked for that, any object takes presses as a widget does."""
        return component_named(self, "ui")

    @property
    def draggable(self) -> bool:
        """Whether a pointer can move this object. The device shows the move at once."""
        return self.__core__.draggable

    @draggable.setter
    def draggable(self, draggable: bool) -> None:
        node = self.__core__
        node.draggable = draggable
        # A scene with a game camera takes no UI input unless asked, and this is asking.
        if draggable and self.ui and node.scene.ui_events is UIEventState.NOT_SET:
            node.scene.ui_events = UIEventState.ENABLED

    @property
    def pickable(self) -> bool:
        """Whether `player.pick` finds this object, and `player.position_seen` knows its past."""
        return self.__core__ in self.__core__.scene.pickable

    @pickable.setter
    def pickable(self, pickable: bool) -> None:
        node = self.__core__
        node.require_alive()
        node.scene.pickable.pop(node, None)
        if pickable:
            node.scene.pickable[node] = None
            node.scene.remember(node)

    @property
    def layout(self) -> Any:
        """Its `LayoutComponent`: the anchors that tie it to its parent's edges, or the screen's."""
        return component_named(self, "layout")

    @property
    def anchor_preset(self) -> Any:
        """An `AnchorPreset`."""
        return self.layout.anchor_preset

    @anchor_preset.setter
    def anchor_preset(self, preset: int) -> None:
        self.layout.anchor_preset = preset

    @property
    def position_offset(self) -> Vector2:
        """How far right and down this object is shifted from where its anchors put it."""
        return Vector2(*self.layout.position_offset)

    @position_offset.setter
    def position_offset(self, offset: Point) -> None:
        self.layout.position_offset = offset

    def get_body_2d(self) -> Any:
        """This object's `Body2D`. If it has none, it gets a static one with no shapes."""
        return component_named(self, "body_2d", fit=False)

    def bring_to_front(self) -> None:
        """Draw this after every sibling of the same `z`."""
        self.__core__.order = next(self.__core__.scene.context.ids)

    def send_to_back(self) -> None:
        """Draw this before every sibling of the same `z`."""
        self.__core__.order = -next(self.__core__.scene.context.ids)


class Box(Object, node=BoxNode):
    """An object with a size.

    `pivot` is the point of the box that sits at `position`, in fractions of its size. The default,
    (0, 0), is the top-left corner, or the bottom-left if the camera has y up.
    """

    __slots__ = ()

    size = Field(Vector2(), checks.size)
    pivot = Field(Vector2(), checks.point)
    """The point of the box that sits at `position`: (0, 0) is a corner, (0.5, 0.5) the centre."""

    @property
    def width(self) -> float:
        return self.size.x

    @width.setter
    def width(self, width: float) -> None:
        self.size = (width, self.size.y)

    @property
    def height(self) -> float:
        return self.size.y

    @height.setter
    def height(self, height: float) -> None:
        self.size = (self.size.x, height)
