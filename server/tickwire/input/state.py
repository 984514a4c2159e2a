"""What one player is holding right now."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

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


@dataclass(slots=True)
class InputState:
    """What stands behind an `Input`. The engine's routers write it."""

    touches: dict[int, Vector2] = field(default_factory=dict)
    keys: set[int] = field(default_factory=set)
    buttons: set[int] = field(default_factory=set)
    gamepads: dict[int, Gamepad] = field(default_factory=dict)
    mouse: Vector2 = _ZERO
    scroll: Vector2 = _ZERO
    entered: bool = False
    mods: int = 0
    edges: dict[str, list[Any]] = field(default_factory=dict)
    """What has started or ended since the last frame, such as the keys under "key down"."""

    def mark(self, edge: str, what: object) -> None:
        self.edges.setdefault(edge, []).append(what)

    def end_frame(self) -> None:
        self.edges.clear()
        self.scroll = _ZERO


class Input:
    """Polled input. It changes before the matching event fires, whatever is paused or filtered.

    The `was_...` and `touches_...` queries cover everything since the last frame ended, so a
    press and release inside one frame is seen as both. Ask them in `on_update`: a frame may
    have no fixed step, or several.
    """

    def __init__(self) -> None:
        self.__core__ = InputState()

    def is_touch(self) -> bool:
        return bool(self.__core__.touches)

    def num_touches(self) -> int:
        return len(self.__core__.touches)

    def get_touches(self) -> list[Touch]:
        """The held fingers, in the order that they were pressed."""
        return [Touch(*item) for item in self.__core__.touches.items()]

    def get_touch_position(self, pointer: int) -> Vector2:
        """Where that finger is, or (-1, -1) if it is not down."""
        return self.__core__.touches.get(pointer, Vector2(-1, -1))

    def find_touch_index(self, pointer: int) -> int:
        """That finger's place in `get_touches()`, or -1."""
        return (
            list(self.__core__.touches).index(pointer) if pointer in self.__core__.touches else -1
        )

    def touches_started(self) -> list[Touch]:
        return list(self.__core__.edges.get("start", ()))

    def touches_ended(self) -> list[Touch]:
        return list(self.__core__.edges.get("end", ()))

    def touches_cancelled(self) -> list[Touch]:
        return list(self.__core__.edges.get("cancel", ()))

    def is_key_pressed(self, key: int) -> bool:
        return _code(key) in self.__core__.keys

    def was_key_pressed(self, key: int) -> bool:
        return _code(key) in self.__core__.edges.get("key down", ())

    def was_key_released(self, key: int) -> bool:
        return _code(key) in self.__core__.edges.get("key up", ())

    def get_modifiers(self) -> int:
        return self.__core__.mods

    def is_mouse_pressed(self, button: int) -> bool:
        return button in self.__core__.buttons

    def was_mouse_pressed(self, button: int) -> bool:
        return button in self.__core__.edges.get("mouse down", ())

    def was_mouse_released(self, button: int) -> bool:
        return button in self.__core__.edges.get("mouse up", ())

    def is_mouse_entered(self) -> bool:
        return self.__core__.entered

    def get_mouse_position(self) -> Vector2:
        return self.__core__.mouse

    def get_mouse_scroll(self) -> Vector2:
        """The sum of this frame's scrolling."""
        return self.__core__.scroll

    def num_gamepads(self) -> int:
        return len(self.__core__.gamepads)

    def get_gamepad_id(self, index: int) -> int:
        """The id of the gamepad at that place in the order of connection, or -1."""
        return (
            list(self.__core__.gamepads)[index] if 0 <= index < len(self.__core__.gamepads) else -1
        )

    def is_gamepad_connected(self, gamepad: int) -> bool:
        return gamepad in self.__core__.gamepads

    def get_gamepad_name(self, gamepad: int) -> str:
        return self.__core__.gamepads[gamepad].name if gamepad in self.__core__.gamepads else ""

    def is_gamepad_button_pressed(self, gamepad: int, button: int) -> bool:
        return (
            gamepad in self.__core__.gamepads and button in self.__core__.gamepads[gamepad].buttons
        )

    def was_gamepad_button_pressed(self, gamepad: int, button: int) -> bool:
        return (gamepad, button) in self.__core__.edges.get("pad down", ())

    def was_gamepad_button_released(self, gamepad: int, button: int) -> bool:
        return (gamepad, button) in self.__core__.edges.get("pad up", ())

    def get_gamepad_axis(self, gamepad: int, axis: int) -> float:
        pad = self.__core__.gamepads.get(gamepad)
        return pad.axes[axis] if pad is not None and 0 <= axis < len(pad.axes) else 0.0
