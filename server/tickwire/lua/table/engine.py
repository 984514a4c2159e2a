"""Engine, its events, and the small statics around it."""

import logging
import math
from collections.abc import Callable
from typing import Any

from tickwire.engine import Engine
from tickwire.geometry import Scaling
from tickwire.lua.handlers import BoundEvent
from tickwire.lua.requests import say
from tickwire.lua.rows import Class, Enum, Method, Property, Signal, Static
from tickwire.lua.state import State

log = logging.getLogger("tickwire.lua")

_PLAIN_EVENTS = {
    "onInit": "Once, when the game has been set up.",
    "onViewLoaded": "Once, after that.",
    "onViewChanged": "After that, and whenever a player's screen or the canvas changes.",
    "onSceneLoaded": "At the end of a frame in which the scene manager loaded a scene.",
    "onFixedUpdate": "For each fixed step, before physics; a frame has none, one or several.",
    "onUpdate": "Each frame, after the fixed steps.",
    "onPostUpdate": "Each frame, after actions and sounds.",
    "onDraw": "Last in each frame that someone is watching, even while paused.",
    "onPause": "The room pauses, as when every page is hidden.",
    "onResume": "",
    "onViewDestroyed": "The room is closing.",
    "onShutdown": "After that. Scripts still hear it, and can save.",
}
_TOUCHES = {
    "Start": "Points are on the canvas.",
    "Move": "",
    "End": "The finger lifted.",
    "Cancel": "The finger was taken away. Each start gets exactly one end or cancel.",
}


def _use_degrees(engine: Engine, degrees: bool) -> None:
    state = State.of(engine)
    state.degrees_per_unit = 1.0 if degrees else math.degrees(1)
    state.lua.useDegrees(degrees)


def _angle(name: str, convert: Callable[[float, float], float]) -> Method:
    return Method(f"{name}(angle: number): number", lambda s, n: convert(n, s.degrees_per_unit))


def _gamma(name: str, curve: Callable[[float], float]) -> list[Method]:
    def convert(engine: Engine, *given: Any) -> list[float]:
        channels = given if len(given) > 1 else given[0]
        return [*map(curve, channels[:3]), *channels[3:]]

    rgb = "r: number, g: number, b: number"
    forms = ("(color: Vector4): Vector4", "(color: Vector3): Vector3", f"({rgb}): Vector3")
    return [Method(name + form, convert) for form in (*forms, f"({rgb}, a: number): Vector4")]


def _to_linear(c: float) -> float:
    return c / 12.92 if c <= 0.04045 else math.pow((c + 0.055) / 1.055, 2.4)


def _to_srgb(c: float) -> float:
    return c * 12.92 if c <= 0.0031308 else 1.055 * math.pow(c, 1 / 2.4) - 0.055


_EVENT = [
    Method("add(tag: string, fn: raw): boolean", doc="Replaces any subscriber with this tag."),
    Method("remove(tag: string): boolean", "event.remove"),
    Method("removeByTagSubstring(text: string): integer", "event.remove_by_tag_substring"),
    Method("clear()", "event.clear"),
    Method("call(...: raw): any", doc="The event can also be called like a function."),
    Method("empty(): boolean", lambda bound: not len(bound.event)),
    Property("enabled: boolean", "event.enabled"),
    Property("tags: string[]", "event.tags", readonly=True),
]

_EVENTS = [
    *(Signal(f"{name}()", doc=doc) for name, doc in _PLAIN_EVENTS.items()),
    Signal("onCanvasChanged()", "on_view_changed", doc="Another name of `onViewChanged`."),
    *(
        Signal(f"onTouch{phase}(pointer: integer, x: number, y: number)", doc=doc)
        for phase, doc in _TOUCHES.items()
    ),
    Signal("onMouseDown(button: integer, x: number, y: number, mods: integer)"),
    Signal("onMouseUp(button: integer, x: number, y: number, mods: integer)"),
    Signal("onMouseMove(x: number, y: number, mods: integer)"),
    Signal("onMouseScroll(xoffset: number, yoffset: number, mods: integer)"),
    Signal("onMouseEnter()"),
    Signal("onMouseLeave()"),
    Signal("onKeyDown(key: integer, repeated: boolean, mods: integer)"),
    Signal("onKeyUp(key: integer, repeated: boolean, mods: integer)"),
    Signal("onCharInput(character: char)", doc="A code point in Python, and a string in Lua."),
    Signal("onGamepadConnect(gamepad: integer)"),
    Signal("onGamepadDisconnect(gamepad: integer)"),
    Signal("onGamepadButtonDown(gamepad: integer, button: integer)"),
    Signal("onGamepadButtonUp(gamepad: integer, button: integer)"),
    Signal("onGamepadAxisMove(gamepad: integer, axis: integer, value: number)"),
]

_ENGINE = [
    Property("scene: Scene", doc="The main scene. If there is none, an empty one is made."),
    Method(
        "getMainScene(): Scene?",
        lambda engine: (main := engine.__core__.stack.main) and main.handle,
    ),
    Method("getLastScene(): Scene?", lambda engine: engine.scenes[-1] if engine.scenes else None),
    Method("addSceneLayer(scene: Scene)"),
    Method("removeScene(scene: Scene)"),
    Method("removeAllSceneLayers()"),
    Method("removeAllScenes()"),
    Method("isSceneRunning(scene: Scene): boolean"),
    Method("setCanvasSize(width: number, height: number)"),
    Property("canvasWidth: integer", readonly=True),
    Property("canvasHeight: integer", readonly=True),
    Property("preferredCanvasWidth: integer", "preferred_canvas_size.x", readonly=True),
    Property("preferredCanvasHeight: integer", "preferred_canvas_size.y", readonly=True),
    Property("viewRect: Rect", "current_player.view.rect", readonly=True),
    Property("safeArea: Rect", readonly=True),
    Property("scalingMode: Scaling"),
    Property("deltatime: number", readonly=True),
    Property("maxDeltatime: number"),
    Property("framerate: number", readonly=True),
    Property("time: number", readonly=True),
    Property(
        "systemTime: number",
        "__core__.clock.real_time",
        readonly=True,
        doc="It runs on in a pause.",
    ),
    Property("frameCount: integer", readonly=True),
    Property("updateTime: number"),
    Method("setUpdateTimeMS(ms: number)", lambda e, ms: setattr(e, "update_time", ms / 1000)),
    Property("fixedStepsLeft: integer", readonly=True),
    Property("interpolationAlpha: number", readonly=True),
    Property("callMouseInTouchEvent: boolean"),
    Property("callTouchInMouseEvent: boolean"),
    Property("allowEventsOutCanvas: boolean"),
    Property("guardDoubleTaps: boolean"),
    Property("ignoreEventsHandledByUI: boolean"),
    Method("isUIEventReceived(): boolean"),
    Method(
        "pauseGameEvents(pause: boolean, releaseInput: boolean)",
        lambda engine, pause, release: engine.pause_game_events(pause, release_input=release),
        doc="With `releaseInput`, every held finger, key and button is first let go.",
    ),
    Property("gameEventsPaused: boolean", readonly=True),
    Method("systemPause()"),
    Method("systemResume()"),
    Property("paused: boolean", readonly=True),
    Method("systemTouchCancel(pointer: integer?)"),
    Method("removeSubscriptionsByTag(text: string): integer"),
    Method("clearAllSubscriptions(includeLifecycle: boolean)"),
    Method(
        "clearComponentSubscriptions(scene: Scene?)",
        lambda engine, scene=None: engine.clear_component_subscriptions(scene),
    ),
    Property("useDegrees: boolean", lambda e: State.of(e).degrees_per_unit == 1, _use_degrees),
    Method("isViewLoaded(): boolean", lambda engine: not engine.__core__.shut_down),
]

_LOG = [
    *(
        Method(f"{name}(text: string)", lambda engine, text: say(text))
        for name in ("print", "verbose", "debug")
    ),
    Method("warn(text: string)", lambda engine, text: log.warning("%s", text)),
    Method("error(text: string)", lambda engine, text: log.error("%s", text)),
]

TABLE = [
    Static("Engine", lambda engine: engine, [*_ENGINE, *_EVENTS], doc="This room's engine."),
    Class(
        "Event",
        BoundEvent,
        _EVENT,
        doc="Assigning a function to an event replaces the one assigned before; `nil` removes it.",
    ),
    Enum("Scaling", Scaling),
    Static("Log", lambda engine: engine, _LOG, doc="Writes to the server's terminal."),
    Static(
        "Angle",
        State.of,
        [
            _angle("radToDefault", lambda angle, unit: math.degrees(angle) / unit),
            _angle("degToDefault", lambda angle, unit: angle / unit),
            _angle("defaultToRad", lambda angle, unit: math.radians(angle * unit)),
            _angle("defaultToDeg", lambda angle, unit: angle * unit),
            _angle("radToDeg", lambda angle, unit: math.degrees(angle)),
            _angle("degToRad", lambda angle, unit: math.radians(angle)),
        ],
        doc="The default unit is degrees, or radians while `Engine.useDegrees` is false.",
    ),
    Static(
        "Color",
        lambda engine: engine,
        [*_gamma("linearTosRGB", _to_srgb), *_gamma("sRGBToLinear", _to_linear)],
    ),
]
