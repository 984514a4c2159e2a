"""What Doriax asks of the device. A page has no window or threads to manage."""

from typing import Any

from tickwire.lua.conventions import NO_EFFECT, inert
from tickwire.lua.rows import Enum, Extend, Method, Property, Static
from tickwire.lua.state import State
from tickwire.lua.table.saves import SETTINGS

_ENUMS = {
    "Platform": "MacOS iOS Web Android Linux Windows",
    "CursorType": """ARROW IBEAM CROSSHAIR POINTING_HAND RESIZE_EW RESIZE_NS RESIZE_NWSE
        RESIZE_NESW RESIZE_ALL NOT_ALLOWED""",
    "MouseMode": "NORMAL HIDDEN CAPTURED CONFINED",
    "TextureStrategy": "FIT RESIZE NONE",
}
_WINDOW = """quit requestFullscreen exitFullscreen showVirtualKeyboard hideVirtualKeyboard
    setWindowTitle setWindowSize setWindowResizable maximizeWindow restoreWindow"""


def _kept(signature: str, default: Any) -> Property:
    return inert(signature, default, store=lambda engine: State.of(engine).unused)


def _ignored(owner: str, name: str) -> Method:
    warning = f"{owner}.{name} has no effect in Tickwire."
    return Method(
        f"{name}(...: raw)", lambda e, *given: e.__core__.advice.once(warning), doc=NO_EFFECT
    )


def _saved(row: Method) -> Method:
    return Method(row.signature, lambda engine, *given: row.call(engine.settings, *given))


_ENGINE = [
    Property("platform: Platform", lambda engine: "Web"),
    _kept("mouseCursor: CursorType", "ARROW"),
    _kept("mouseMode: MouseMode", "NORMAL"),
    _kept("showCursor: boolean", True),
    _kept("mouseLocked: boolean", False),
    _kept("textureStrategy: TextureStrategy", "NONE"),
    _kept("asyncLoading: boolean", False),
    _kept("fixedTimeSceneUpdate: boolean", False),
    _ignored("Engine", "setMousePosition"),
    _ignored("Engine", "setMaxResourceLoadingThreads"),
    Method("getQueuedResourceCount(): integer", lambda engine: 0, doc="A load never waits."),
]

_SYSTEM = [
    Method("getScreenWidth(): integer", "current_player.view.screen.x", doc="In CSS pixels."),
    Method("getScreenHeight(): integer", "current_player.view.screen.y"),
    Method("isFullscreen(): boolean", lambda engine: False, doc="Always false."),
    *(_ignored("System", name) for name in _WINDOW.split()),
    *map(_saved, [row for row in SETTINGS if row.name != "add"]),
]

TABLE = [
    Extend("Engine", _ENGINE),
    Static(
        "System",
        lambda engine: engine,
        _SYSTEM,
        doc="The current player's device. Its keys are those of `UserSettings`.",
    ),
    *(Enum(name, {each: each for each in names.split()}) for name, names in _ENUMS.items()),
]
