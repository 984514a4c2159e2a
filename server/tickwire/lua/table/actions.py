"""Actions, easing, timelines and sounds."""

from collections.abc import Callable, Sequence
from typing import Any

from tickwire import actions
from tickwire.actions import Action, ActionFrame, Animation, EaseType, TimedAction
from tickwire.actions.curves import CURVES
from tickwire.actions.timeline import length_of
from tickwire.geometry import Quaternion
from tickwire.lua.conventions import itself
from tickwire.lua.rows import (
    Class,
    Enum,
    Extend,
    Method,
    Property,
    Signal,
    Static,
    snake_case,
)
from tickwire.lua.table.sprites import animate
from tickwire.scene import Entity
from tickwire.scene.entity import handle_of

_EVENTS = [
    Signal("onStart()", doc="It starts or resumes."),
    Signal("onPause()"),
    Signal("onStop()", doc="It is stopped, or reaches its end."),
    Signal("onStep()", doc="In each frame in which it runs."),
]


def _tweened(kind: str, value: str, to: Callable[..., Any] | None = None) -> Class:
    signature = f"setAction(start: {value}, finish: {value}, duration: number, loop: boolean)"
    return Class(kind, getattr(actions, kind), [Method(signature, to)], base="TimedAction")


def _set_turn(action: actions.RotationAction, start: Any, end: Any, *rest: Any) -> None:
    action.set_action(_turn(start), _turn(end), *rest)


def _turn(value: Sequence[float] | float) -> Any:
    return value if isinstance(value, float) else Quaternion.of(value)


def _curve(kind: EaseType) -> Method:
    family, _, direction = kind.name.partition("_")
    name = f"ease{direction.title().replace('_', '')}{family.title()}" if direction else "linear"
    return Method(f"{name}(time: number): number", lambda engine, time: CURVES[kind](time))


def _add_frame(animation: Animation, start: float, *rest: Any) -> None:
    """Durations and ids are both numbers, so it is the place of the action that tells the form."""
    second = rest[1] if len(rest) > 1 else None
    second = handle_of(animation.__core__.scene.nodes.get(second or 0)) or second
    if isinstance(second, Action):
        animation.add_action_frame(start, *rest[1:], duration=rest[0])
    else:
        animation.add_action_frame(start, *rest)


def _frame_at(animation: Animation, index: int) -> ActionFrame:
    if not 0 <= index < len(animation.action_frames):
        raise LookupError(f"{animation!r} has no frame {index}; they are numbered from 0.")
    return animation.action_frames[index]


def _frame_setter(name: str, kind: str, field: str) -> Method:
    return Method(
        f"setActionFrame{name}(index: integer, value: {kind})",
        lambda animation, index, value: setattr(_frame_at(animation, index), field, value),
    )


def _tween(target: Entity, duration: float, changes: dict[str, Any]) -> actions.Tween:
    renamed = {"opacity": "alpha", "done": "then"}
    named = {renamed.get(name, snake_case(name)): value for name, value in changes.items()}
    return actions.tween(target, duration, **named)


_ACTION = [
    Method("start()"),
    Method("pause()"),
    Method("stop()"),
    Property("target: Entity?"),
    Property("ownedTarget: boolean"),
    Property("speed: number"),
    Property("timeCount: number", readonly=True),
    Method("isRunning(): boolean"),
    Method("isPaused(): boolean"),
    Method("isStopped(): boolean"),
    Method("getActionComponent(): ActionComponent", "__core__.component"),
    *_EVENTS,
]

_ACTION_COMPONENT = [
    Property("state: ActionState", "object.state", readonly=True),
    Property("timecount: number", "object.time_count", readonly=True),
    Property("speed: number", "object.speed"),
    Property("target: Entity?", "object.target"),
    *_EVENTS,
]

_TIMED = [
    Property("duration: number"),
    Property("loop: boolean"),
    Property("pingPong: boolean"),
    Property("functionType: EaseType"),
    Signal("ease(time: number): number", doc="The curve: the newest subscriber answers."),
    Method("setFunction(curve: function)", lambda action, curve: setattr(action, "ease", curve)),
    Property("time: number", readonly=True),
    Property("value: number", readonly=True),
    itself("TimedAction"),
]

_ANIMATION = [
    Property("loop: boolean"),
    Property("duration: number"),
    Property("ownedActions: boolean"),
    Method("addActionFrame(start: number, action: any, target: any?)", _add_frame),
    Method(
        "addActionFrame(start: number, duration: number, action: Entity, target: Entity?)",
        _add_frame,
    ),
    Method("getActionFrameSize(): integer", lambda animation: len(animation.action_frames)),
    Method("getActionFrame(index: integer): ActionFrame", _frame_at),
    _frame_setter("StartTime", "number", "start_time"),
    _frame_setter("Duration", "number", "duration"),
    _frame_setter("Entity", "Entity", "action"),
    Method("clearActionFrames()"),
]

_ACTION_FRAME = [
    Property("startTime: number"),
    Property("duration: number", length_of),
    Property("action: Entity", readonly=True),
]

_SPRITE_ANIMATION = [
    Method("setAnimation(frames: integer[], milliseconds: number[], loop: boolean)", animate),
    Method("setAnimation(first: integer, last: integer, milliseconds: number, loop: boolean)"),
    Property("loop: boolean"),
]

_TWEEN = Method(
    "tween(duration: number, changes: table): TimedAction",
    _tween,
    doc="Moves properties to new values. `changes` may also have `ease`, `delay`, `loop`, "
    "`pingPong` and a function `done`.",
)

_EASE = [
    *map(_curve, CURVES),
    Method("getFunction(type: EaseType): function", lambda engine, kind: CURVES[kind]),
]

TABLE = [
    Class("Action", Action, _ACTION, base="EntityHandle"),
    Class(
        "ActionComponent",
        actions.ActionComponent,
        _ACTION_COMPONENT,
        doc="From `action:getActionComponent()`. An `Action` has these events too.",
    ),
    Enum("ActionState", {state.name.title(): state for state in actions.ActionState}),
    Class("TimedAction", TimedAction, _TIMED, base="Action", doc="By itself, a timer."),
    _tweened("PositionAction", "Vector3"),
    _tweened("RotationAction", "Quaternion|Angle", _set_turn),
    _tweened("ScaleAction", "Vector3|number"),
    _tweened("ColorAction", "Color"),
    _tweened("AlphaAction", "number"),
    Class("SpriteAnimation", actions.SpriteAnimation, _SPRITE_ANIMATION, base="Action"),
    Class("Animation", Animation, _ANIMATION, base="Action", doc="A timeline of actions."),
    Class("ActionFrame", ActionFrame, _ACTION_FRAME),
    Enum("EaseType", EaseType),
    Static("Ease", lambda engine: engine, _EASE),
    Extend("Object", [_TWEEN]),
]
