"""Things with a place in two dimensions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from tickwire.errors import unknown_argument
from tickwire.geometry import Insets, Point, Quaternion, Rect, Transform, Vector2, Vector3, checks
from tickwire.scene.changes import MoveLog
from tickwire.scene.entity import Entity
from tickwire.scene.node import Drawn, Node

if TYPE_CHECKING:
    from tickwire.physics import Body2D
    from tickwire.scene.scene import Scene
    from tickwire.ui import AnchorPreset, LayoutComponent, UIComponent

_new_tuple = tuple.__new__
_LOWEST, _HIGHEST = float("-inf"), float("inf")
_Tilt = tuple[float, Quaternion] | None
_Depth = tuple[Vector2, Vector3] | None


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
    anchor_preset: AnchorPreset
    position_offset: Point
    draggable: bool


def _scale(value: Point | float) -> Vector2:
    return checks.point((value, value) if isinstance(value, (int, float)) else value)


class _Scale(Drawn[Vector2, Point | float]):
    def __set__(self, node: Node, value: Point | float) -> None:
        super().__set__(node, value)
        _reframe(node)


def _reframe(node: Node) -> None:
    if node._components:
        for component in node._components.values():
            component._reframed()


class _DestroyedLog:
    """A destroyed object's move log, so that the setters need no check of their own."""

    def __setitem__(self, moved: Object, mark: None) -> None:
        moved._require_alive()


class Object(Node):
    """A position, rotation and scale relative to the parent. By itself, an invisible group.

    A parent is drawn before its children. Siblings are drawn by rising `z`, then oldest first.
    `alpha` and `visible` also apply to children.
    """

    __slots__ = ("_moved", "_rotation", "_x", "_y")
    _kind = "object"

    scale = _Scale(Vector2(1.0, 1.0), _scale)
    z = Drawn(0.0, checks.number)
    alpha = Drawn(1.0, checks.fraction)
    visible: Drawn[bool, bool] = Drawn(True, bool)
    drag_axis = Drawn(None, checks.optional(checks.one_of("x", "y")))
    """The one axis of the parent that a drag may move this along, or None for both."""
    drag_bounds = Drawn(None, checks.optional(checks.rect))
    """A box, in the parent's coordinates, that a drag keeps all of this object inside."""
    _order: Drawn[int, int] = Drawn(0, int)
    # The client predicts a press from these three: what is hit, what moves and what is in use.
    _solid: Drawn[bool, bool] = Drawn(False, bool)
    _draggable: Drawn[bool, bool] = Drawn(False, bool)
    _held: Drawn[bool, bool] = Drawn(False, bool)
    # For 3D children and bodies: a flat rotation and the whole turn that it stands for, and a flat
    # scale and the three factors that it stands for. Each lapses when its flat value changes.
    _tilt: Drawn[_Tilt, _Tilt] = Drawn(None, lambda pair: pair)
    _depth: Drawn[_Depth, _Depth] = Drawn(None, lambda pair: pair)

    def __init__(self, scene: Scene, **options: Unpack[ObjectOptions]) -> None:
        self._x = self._y = self._rotation = 0.0
        super().__init__(scene, name=options.pop("name", ""))
        self._moved: MoveLog = scene._changes.moved
        with self._building():
            for option, value in options.items():
                if option not in ObjectOptions.__annotations__:
                    raise unknown_argument(type(self), option)
                setattr(self, option, value)

    @property
    def position(self) -> Vector2:
        return _new_tuple(Vector2, (self._x, self._y))

    @position.setter
    def position(self, position: Point) -> None:
        # The hottest lines of most games. Python compares floats faster than it calls `isfinite`.
        try:
            x, y = position
            if not _LOWEST < x + y < _HIGHEST:
                raise ValueError
        except (TypeError, ValueError):
            x, y = checks.checked(f"position of {self!r}", checks.point, position)
        self._moved[self] = None
        self._x = x
        self._y = y

    @property
    def x(self) -> float:
        return self._x

    @x.setter
    def x(self, x: float) -> None:
        if type(x) is not float or not _LOWEST < x < _HIGHEST:
            x = self._number("x", x)
        self._moved[self] = None
        self._x = x

    @property
    def y(self) -> float:
        return self._y

    @y.setter
    def y(self, y: float) -> None:
        if type(y) is not float or not _LOWEST < y < _HIGHEST:
            y = self._number("y", y)
        self._moved[self] = None
        self._y = y

    @property
    def rotation(self) -> float:
        """Degrees from the x axis toward the y axis: clockwise, unless the camera has y up."""
        return self._rotation

    @rotation.setter
    def rotation(self, degrees: float) -> None:
        try:
            if not _LOWEST < degrees < _HIGHEST:
                raise ValueError
        except (TypeError, ValueError):
            degrees = self._number("rotation", degrees)
        self._moved[self] = None
        self._rotation = degrees

    def set_pose(self, x: float, y: float, rotation: float) -> None:
        """Set `position` and `rotation` together, which is faster than setting each."""
        try:
            if not _LOWEST < x + y + rotation < _HIGHEST:
                raise ValueError
        except (TypeError, ValueError):
            x, y = checks.checked(f"position of {self!r}", checks.point, (x, y))
            rotation = self._number("rotation", rotation)
        self._moved[self] = None
        self._x = x
        self._y = y
        self._rotation = rotation

    @property
    def world_transform(self) -> Transform:
        """The map from this object's coordinates to the scene's."""
        local = Transform.of((self._x, self._y), self._rotation, self.scale)
        return self._parent.world_transform @ local if isinstance(self._parent, Object) else local

    @property
    def world_position(self) -> Vector2:
        return self.world_transform.apply((0, 0))

    @property
    def shown(self) -> bool:
        """Whether this object is alive, and it and all its parents are visible."""
        inherited = self._parent.shown if isinstance(self._parent, Object) else self._alive
        return inherited and self.visible

    @property
    def ui(self) -> UIComponent:
        """The pointer events. Once asked for them, any object takes presses as a widget does."""
        kind = self.scene.engine._ui_component
        return self.find_component(kind) or kind(self)

    @property
    def draggable(self) -> bool:
        """Whether a pointer can move this object. The device shows the move at once."""
        return self._draggable

    @draggable.setter
    def draggable(self, draggable: bool) -> None:
        self._draggable = draggable
        if draggable:
            self.ui._allow_dragging()

    @property
    def layout(self) -> LayoutComponent:
        """The anchors that tie this object to its parent's edges, or the screen's."""
        kind = self.scene.engine._layout_component
        return self.find_component(kind) or kind(self)

    @property
    def anchor_preset(self) -> AnchorPreset:
        return self.layout.anchor_preset

    @anchor_preset.setter
    def anchor_preset(self, preset: AnchorPreset) -> None:
        self.layout.anchor_preset = preset

    @property
    def position_offset(self) -> Vector2:
        """How far right and down this object is shifted from where its anchors put it."""
        return self.layout.position_offset

    @position_offset.setter
    def position_offset(self, offset: Point) -> None:
        self.layout.position_offset = offset

    def get_body_2d(self) -> Body2D:
        """This object's 2D body. If it has none, it gets a static one with no shapes."""
        kind = self.scene.engine._physics_system._body_2d
        return self.find_component(kind) or kind(self, fit=False)

    def bring_to_front(self) -> None:
        """Draw this after every sibling of the same `z`."""
        self._order = next(self.scene.engine._ids)

    def send_to_back(self) -> None:
        """Draw this before every sibling of the same `z`."""
        self._order = -next(self.scene.engine._ids)

    def _draw_key(self) -> tuple[tuple[float, int], ...]:
        """Sorts a scene's objects into the order that they are drawn."""
        above = self._parent._draw_key() if isinstance(self._parent, Object) else ()
        return (*above, (self.z, self._order or self.entity))

    def _bounds(self) -> Rect:
        """The box that this object fills, in its own coordinates."""
        return Rect()

    def _size_in_cell(self, own: Vector2) -> Vector2:
        """The room that this object asks of a container, given the size that the game set."""
        return own

    def _placed(self, points: Insets) -> None:
        """React to having been laid out by these anchor points."""

    def _number(self, field: str, value: float) -> float:
        if type(value) is int:
            return float(value)
        return checks.checked(f"{field} of {self!r}", checks.number, value)

    def _record(self) -> dict[str, Any]:
        return super()._record() | {"pose": [*map(float, (self._x, self._y, self._rotation))]}

    def _reparented(self) -> None:
        super()._reparented()
        changes = self.scene._changes
        changes.moved.pop(self, None)
        self._moved = changes.moved if self._parent is None else changes.moved_exactly
        changes.moved_exactly[self] = None
        _reframe(self)

    def _destroyed(self) -> None:
        super()._destroyed()
        self.scene._changes.moved.pop(self, None)
        self.scene._changes.moved_exactly.pop(self, None)
        self._moved = _DestroyedLog()


class Box(Object):
    """An object with a size.

    `pivot` is the point of the box that sits at `position`, in fractions of its size. The default,
    (0, 0), is the top-left corner, or the bottom-left if the camera has y up.
    """

    __slots__ = ()

    size = Drawn(Vector2(), checks.size)
    pivot = Drawn(Vector2(), checks.point)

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

    def _bounds(self) -> Rect:
        width, height = self.size
        return Rect(-self.pivot.x * width, -self.pivot.y * height, width, height)
