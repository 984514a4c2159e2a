"""A joint between two 2D bodies."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import Any, Generic, Self, TypedDict, TypeVar, Unpack, overload

from tickwire.errors import unknown_argument
from tickwire.events import EventField
from tickwire.geometry import Point, Vector2, checks
from tickwire.geometry.checks import checked
from tickwire.physics import bounds
from tickwire.physics.body import Body2D
from tickwire.physics.joint_ends import (
    End,
    angle_of,
    bodies_of,
    default_anchor,
    to_scene,
)
from tickwire.physics.joint_node import JointNode
from tickwire.physics.joint_plan import Joint2DType
from tickwire.scene import Component, ComponentEvent, Entity, Scene

T = TypeVar("T")

_Type = Joint2DType
_SPRUNG = (_Type.SPRING, _Type.WHEEL)
_SPANNING = (_Type.DISTANCE, _Type.SPRING)
_MOTORISED = (_Type.REVOLUTE, _Type.PRISMATIC, _Type.WHEEL, _Type.DISTANCE)


class JointOptions(TypedDict, total=False):
    """The keyword arguments of a joint's makers. Each is also a property of the joint."""

    name: str
    limits: Point | None
    motor_speed: float | None
    max_motor_force: float
    length: float
    frequency: float
    damping_ratio: float
    break_force: float
    break_torque: float
    collide_connected: bool


class JointComponent(Component):
    __slots__ = ()

    on_break = EventField["Joint2D"]()
    """Fires after the step that overloaded the joint, which is destroyed afterwards."""


class _Tuned(Generic[T]):
    """Declares a setting, and the types of joint that have it. With none listed, all do."""

    def __init__(self, check: Callable[[Any], T], *types: Joint2DType, live: bool = False) -> None:
        self._check, self._types, self._live = check, types, live

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, joint: None, owner: type) -> Self: ...
    @overload
    def __get__(self, joint: Joint2D, owner: type | None = None) -> T: ...
    def __get__(self, joint: Joint2D | None, owner: type | None = None) -> Any:
        return self if joint is None else getattr(joint.__core__.tuning, self._name)

    def __set__(self, joint: Joint2D, value: object) -> None:
        node, before = joint.__core__, self.__get__(joint)
        node.require_alive()
        clean = checked(f"{self._name} of {joint!r}", self._check, value)
        if clean == before:
            return
        if self._types and (kind := node.joined().type) not in self._types:
            others = ", ".join(each.name for each in self._types)
            raise TypeError(f"A {kind.name} joint has no {self._name}. These do: {others}.")
        if self._name == "limits" and joint.type in _SPANNING and isinstance(clean, tuple):
            checked(f"limits of {joint!r}", checks.not_negative, clean[0])
        setattr(node.tuning, self._name, clean)
        node.scene.context.stir()
        if node.link is not None and (not self._live or None in (before, clean)):
            node.link.change()


def _limits(value: Point | None) -> tuple[float, float] | None:
    if value is None:
        return None
    low, high = bounds.point(value)
    if low > high:
        raise ValueError(f"expected (lowest, highest), not {value!r}")
    return low, high


def _strength(value: float) -> float:
    return math.inf if value == math.inf else checks.positive(value)


class Joint2D(Entity, node=JointNode):
    """Holds two bodies together: `Joint2D.pin(wall, door, (100, 50))`.

    `a` and `b` are bodies, objects that have one, or None for the scene itself. The points `at`,
    `at_a` and `at_b` and an `axis` are in the scene's coordinates, as the bodies stand now. A joint
    is destroyed with either body.
    """

    __core__: JointNode

    on_break = ComponentEvent(JointComponent, JointComponent.on_break)
    """Fires with the joint after the step that overloaded it. The joint is then destroyed."""

    limits = _Tuned(_limits, *_MOTORISED, _Type.SPRING)
    """The lowest and highest `angle` of a pin, or `translation` of any other joint; or None."""
    motor_speed = _Tuned(checks.optional(bounds.number), *_MOTORISED, live=True)
    """Degrees a second for a pin or a wheel, and points otherwise. 0 brakes, and None is off."""
    max_motor_force = _Tuned(bounds.not_negative, *_MOTORISED, _Type.MOUSE, _Type.MOTOR, live=True)
    """Newtons, or newton metres for a motor that turns."""
    length = _Tuned(bounds.not_negative, *_SPANNING)
    """Of a rod, or of a spring at rest. At first it is the distance between the anchors."""
    frequency = _Tuned(bounds.between(0, 1000), *_SPRUNG)
    """A spring's bounces a second, whatever the masses."""
    damping_ratio = _Tuned(bounds.not_negative, *_SPRUNG)
    """0 bounces for ever, and 1 settles with no overshoot."""
    target = _Tuned(bounds.point, _Type.MOUSE, live=True)
    """The point of the scene toward which a mouse joint pulls."""
    break_force = _Tuned(_strength)
    """The `force` beyond which it breaks. At first it is infinite."""
    break_torque = _Tuned(_strength)
    """The `torque` beyond which it breaks. At first it is infinite."""
    collide_connected = _Tuned(bool)
    """Whether the two bodies still meet each other."""

    def __init__(self, scene: Scene, *, name: str = "") -> None:
        super().__init__(scene, name=name)
        JointComponent(self)

    @classmethod
    def pin(cls, a: End, b: End, at: Point, **options: Unpack[JointOptions]) -> Self:
        """A hinge: B turns about a point of A."""
        return _make(cls, _Type.REVOLUTE, (a, b), (at, at), options)

    @classmethod
    def weld(cls, a: End, b: End, at: Point | None = None, **options: Unpack[JointOptions]) -> Self:
        """The two move as one. By default they are joined at B's position."""
        at = default_anchor(a, b) if at is None else at
        return _make(cls, _Type.WELD, (a, b), (at, at), options)

    @classmethod
    def distance(
        cls,
        a: End,
        b: End,
        at_a: Point | None = None,
        at_b: Point | None = None,
        **options: Unpack[JointOptions],
    ) -> Self:
        """A rod between two points, by default the bodies' positions. With `limits`, a rope."""
        return _make(cls, _Type.DISTANCE, (a, b), (at_a, at_b), options)

    @classmethod
    def spring(
        cls,
        a: End,
        b: End,
        at_a: Point | None = None,
        at_b: Point | None = None,
        **options: Unpack[JointOptions],
    ) -> Self:
        """A spring between two points, by default the bodies' positions."""
        return _make(cls, _Type.SPRING, (a, b), (at_a, at_b), options)

    @classmethod
    def slider(
        cls, a: End, b: End, axis: Point, at: Point | None = None, **options: Unpack[JointOptions]
    ) -> Self:
        """B slides along an axis of A, and does not turn."""
        at = default_anchor(a, b) if at is None else at
        return _make(cls, _Type.PRISMATIC, (a, b), (at, at), options, axis)

    @classmethod
    def wheel(
        cls, a: End, b: End, axis: Point, at: Point | None = None, **options: Unpack[JointOptions]
    ) -> Self:
        """B turns freely, on a spring along an axis of A."""
        at = default_anchor(a, b) if at is None else at
        return _make(cls, _Type.WHEEL, (a, b), (at, at), options, axis)

    @classmethod
    def mouse(cls, body: Body2D | Entity, at: Point, **options: Unpack[JointOptions]) -> Self:
        """Takes hold of a point of a body, and pulls it toward `target`."""
        return _make(cls, _Type.MOUSE, (None, body), (at, at), options)

    @property
    def type(self) -> Joint2DType:
        """Which kind of joint it is."""
        layout = self.__core__.layout
        return _Type.DISTANCE if layout is None else layout.type

    @property
    def body_a(self) -> Body2D | None:
        """The first body, or None for the scene itself."""
        return self.__core__.bodies[0]

    @property
    def body_b(self) -> Body2D | None:
        """The second body, or None for the scene itself."""
        return self.__core__.bodies[1]

    @property
    def anchor_a(self) -> Vector2:
        """Where it is fixed to A, in the scene, now."""
        anchor = self.__core__.joined().anchor_a
        return self.target if self.type is _Type.MOUSE else to_scene(self.body_a, anchor)

    @property
    def anchor_b(self) -> Vector2:
        """Where it is fixed to B, in the scene, now."""
        return to_scene(self.body_b, self.__core__.joined().anchor_b)

    @property
    def angle(self) -> float:
        """How many degrees B has turned against A since they were joined."""
        return angle_of(self.body_b) - angle_of(self.body_a) - self.__core__.joined().angle

    @property
    def translation(self) -> float:
        """How far a slider or a wheel is along its axis; or else how far apart the anchors are."""
        apart = self.anchor_b - self.anchor_a
        if self.type not in (_Type.PRISMATIC, _Type.WHEEL):
            return apart.length()
        return apart.dot(self.__core__.joined().axis.rotated(angle_of(self.body_a)))

    @property
    def force(self) -> float:
        """The newtons with which it last held the bodies together."""
        link = self.__core__.link
        return 0.0 if link is None else link.load[0]

    @property
    def torque(self) -> float:
        """The newton metres with which it last kept them from turning."""
        link = self.__core__.link
        return 0.0 if link is None else link.load[1]


J = TypeVar("J", bound=Joint2D)


def _make(
    cls: type[J],
    kind: Joint2DType,
    ends: tuple[End, End],
    anchors: tuple[Point | None, Point | None],
    options: Mapping[str, object],
    axis: Point = (1, 0),
) -> J:
    joint = cls(next(filter(None, bodies_of(*ends))).scene)
    with joint.__core__.building():
        joint.__core__.join(kind, ends, anchors, axis)
        for name, value in options.items():
            if name not in JointOptions.__annotations__:
                raise unknown_argument(cls, name)
            setattr(joint, name, value)
    return joint
