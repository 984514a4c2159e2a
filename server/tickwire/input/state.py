"""What one player is holding right now."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tickwire.geometry import Vector2

RESTING_AXES = (0.0, 0.0, 0.0, 0.0, -1.0, -1.0)
_ZERO = Vector2()


def _code(key: object) -> object:
    if isinstance(key, str):
        raise TypeError(f"Name a key as in Key.SPACE or Key.A, not as the text {key!r}.")
    return key


class Touch(NamedTuple):
    pointer: int
    position: Vector2


@dataclass(slots=True)
class Gamepad:
    name: str
    buttons: set[int] = field(default_factory=set)
    axes: list[float] = field(default_factory=lambda: list(RESTING_AXES))


class Input:
    """Polled input. It changes before the matching event fires, whatever is paused or filtered.

    The `was_...` and `touches_...` queries cover everything since the last frame ended, so a
    press and release inside one frame is seen as both. Ask them in `on_update`: a frame may
    have no fixed step, or several.
    """

    def __init__(self) -> None:
        self._touches: dict[int, Vector2] = {}
        self._keys: set[int] = set()
        self._buttons: set[int] = set()
        self._gamepads: dict[int, Gamepad] = {}
        self._mouse = _ZERO
        self._scroll = _ZERO
        self._entered = False
        self._mods = 0
        self._edges: dict[str, list[object]] = {}

    def is_touch(self) -> bool:
        return bool(self._touches)

    def num_touches(self) -> int:
        return len(self._touches)

    def get_touches(self) -> list[Touch]:
        """The held fingers, in the order that they were pressed."""
        return [Touch(*item) for item in self._touches.items()]

    def get_touch_position(self, pointer: int) -> Vector2:
        """Where that finger is, or (-1, -1) if it is not down."""
        return self._touches.get(pointer, Vector2(-1, -1))

    def find_touch_index(self, pointer: int) -> int:
        """That finger's place in `get_touches()`, or -1."""
        return list(self._touches).index(pointer) if pointer in self._touches else -1

    def touches_started(self) -> list[Touch]:
        return self._touch_edges("start")

    def touches_ended(self) -> list[Touch]:
        return self._touch_edges("end")

    def touches_cancelled(self) -> list[Touch]:
        return self._touch_edges("cancel")

    def is_key_pressed(self, key: int) -> bool:
        return _code(key) in self._keys

    def was_key_pressed(self, key: int) -> bool:
        return _code(key) in self._edges.get("key down", ())

    def was_key_released(self, key: int) -> bool:
        return _code(key) in self._edges.get("key up", ())

    def get_modifiers(self) -> int:
        return self._mods

    def is_mouse_pressed(self, button: int) -> bool:
        return button in self._buttons

    def was_mouse_pressed(self, button: int) -> bool:
        return button in self._edges.get("mouse down", ())

    def was_mouse_released(self, button: int) -> bool:
        return button in self._edges.get("mouse up", ())

    def is_mouse_entered(self) -> bool:
        return self._entered

    def get_mouse_position(self) -> Vector2:
        return self._mouse

    def get_mouse_scroll(self) -> Vector2:
        """The sum of this frame's scrolling."""
        return self._scroll

    def num_gamepads(self) -> int:
        return len(self._gamepads)

    def get_gamepad_id(self, index: int) -> int:
        """The id of the gamepad at that place in the order of connection, or -1."""
        return list(self._gamepads)[index] if 0 <= index < len(self._gamepads) else -1

    def is_gamepad_connected(self, gamepad: int) -> bool:
        return gamepad in self._gamepads

    def get_gamepad_name(self, gamepad: int) -> str:
        return self._gamepads[gamepad].name if gamepad in self._gamepads else ""

    def is_gamepad_button_pressed(self, gamepad: int, button: int) -> bool:
        return gamepad in self._gamepads and button in self._gamepads[gamepad].buttons

    def was_gamepad_button_pressed(self, gamepad: int, button: int) -> bool:
        return (gamepad, button) in self._edges.get("pad down", ())

    def was_gamepad_button_released(self, gamepad: int, button: int) -> bool:
        return (gamepad, button) in self._edges.get("pad up", ())

    def get_gamepad_axis(self, gamepad: int, axis: int) -> float:
        pad = self._gamepads.get(gamepad)
        return pad.axes[axis] if pad is not None and 0 <= axis < len(pad.axes) else 0.0

    def _mark(self, edge: str, what: object) -> None:
        self._edges.setdefault(edge, []).append(what)

    def _touch_edges(self, edge: str) -> list[Touch]:
        return [touch for touch in self._edges.get(edge, ()) if isinstance(touch, Touch)]

    def _end_frame(self) -> None:
        self._edges.clear()
        self._scroll = _ZERO
