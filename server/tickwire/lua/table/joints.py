"""2D joints: Doriax's makers, and the motors, limits and breaking that Tickwire adds."""

from collections.abc import Callable
from typing import Any

from tickwire.geometry import Vector2
from tickwire.lua.rows import Class, Enum, Extend, Method, Property, Signal
from tickwire.physics import Joint2D, Joint2DType
from tickwire.physics.joint import JointComponent
from tickwire.physics.joint_ends import End

_ENDS = "bodyA: Body2D|Entity?, bodyB: Body2D|Entity?"
_ANCHORS = "anchorA: Vector2, anchorB: Vector2"
_BOX2D_DEFAULTS: dict[Joint2DType, dict[str, float]] = {
    Joint2DType.WHEEL: {"frequency": 1.0, "damping_ratio": 0.7},
    Joint2DType.MOTOR: {"max_motor_force": 1.0},
}


def _join(joint: Joint2D, kind: Joint2DType, *how: Any) -> None:
    before = joint.__core__.layout
    joint.__core__.join(kind, *how)
    if before is None or before.type is not kind:
        for name, value in _BOX2D_DEFAULTS.get(kind, {}).items():
            setattr(joint, name, value)


def _at_one_point(kind: Joint2DType) -> Callable[..., None]:
    return lambda joint, a, b, at=None, *axis: _join(joint, kind, (a, b), (at, at), *axis)


def _at_two_points(kind: Joint2DType) -> Callable[..., None]:
    def join(joint: Joint2D, a: End, b: End, *rest: Any) -> None:
        _join(joint, kind, (a, b), rest[:2] or (None, None))
        if kind is Joint2DType.DISTANCE:
            joint.limits = (0, joint.length) if any(rest[2:]) else None

    return join


def _grab(joint: Joint2D, a: End, b: End, target: Vector2) -> None:
    _join(joint, Joint2DType.MOUSE, (None, b), (target, target))


def _limits(joint: Joint2D) -> Vector2 | None:
    return None if joint.limits is None else Vector2(*joint.limits)


_ON_BREAK = Signal("onBreak(joint: Joint2D)", doc="The joint is destroyed afterwards.")

_JOINT = [
    Method(f"setDistanceJoint({_ENDS})", _at_two_points(Joint2DType.DISTANCE)),
    Method(
        f"setDistanceJoint({_ENDS}, {_ANCHORS}, rope: boolean)",
        _at_two_points(Joint2DType.DISTANCE),
    ),
    Method(f"setSpringJoint({_ENDS})", _at_two_points(Joint2DType.SPRING)),
    Method(f"setSpringJoint({_ENDS}, {_ANCHORS})", _at_two_points(Joint2DType.SPRING)),
    Method(f"setRevoluteJoint({_ENDS}, anchor: Vector2)", _at_one_point(Joint2DType.REVOLUTE)),
    Method(f"setWeldJoint({_ENDS}, anchor: Vector2)", _at_one_point(Joint2DType.WELD)),
    Method(
        f"setPrismaticJoint({_ENDS}, anchor: Vector2, axis: Vector2)",
        _at_one_point(Joint2DType.PRISMATIC),
    ),
    Method(
        f"setWheelJoint({_ENDS}, anchor: Vector2, axis: Vector2)", _at_one_point(Joint2DType.WHEEL)
    ),
    Method(f"setMouseJoint({_ENDS}, target: Vector2)", _grab, doc="Pulls B alone, to `target`."),
    Method(
        f"setMotorJoint({_ENDS})",
        _at_two_points(Joint2DType.MOTOR),
        doc="Pulls B toward A's position and angle, with at most `maxMotorForce`.",
    ),
    Property("type: Joint2DType", readonly=True),
    Property(
        "limits: Vector2?",
        _limits,
        lambda joint, limits: setattr(joint, "limits", limits),
        doc="The lowest and the highest, in degrees or points.",
    ),
    Property("motorSpeed: number?", doc="Degrees or points a second. Nil turns the motor off."),
    *(
        Property(f"{name}: number")
        for name in ("maxMotorForce", "length", "frequency", "dampingRatio")
    ),
    Property("target: Vector2"),
    Property("breakForce: number"),
    Property("breakTorque: number"),
    Property("collideConnected: boolean"),
    Property("bodyA: Body2D?", readonly=True),
    Property("bodyB: Body2D?", readonly=True),
    Method("getAnchorA(): Vector2", "anchor_a"),
    Method("getAnchorB(): Vector2", "anchor_b"),
    Method("getAngle(): number", "angle", doc="In degrees, whatever `Engine.useDegrees` says."),
    Method("getTranslation(): number", "translation"),
    Method("getForce(): number", "force"),
    Method("getTorque(): number", "torque"),
    Method("getJoint2DComponent(): Joint2DComponent", lambda it: it.get_component(JointComponent)),
    _ON_BREAK,
]

TABLE = [
    Class("Joint2D", Joint2D, _JOINT, base="EntityHandle", doc="A nil body is the scene itself."),
    Class("Joint2DComponent", JointComponent, [_ON_BREAK], doc="A `Joint2D` has this event too."),
    Enum("Joint2DType", Joint2DType),
    Extend("Body2D", [Method("getJoints(): Joint2D[]", "joints")]),
]
