"""Polled input, the codes of keys and buttons, and a player's saved settings."""

from tickwire.input import GamepadAxis, GamepadButton, Input, Key, Modifier, Touch
from tickwire.lua.rows import Class, Constant, Method, Property, Static

_CODES: dict[str, dict[str, int]] = {
    "KEY": {name.removeprefix("DIGIT_"): int(key) for name, key in Key.__members__.items()}
    | {"LAST": Key.MENU},
    "MODIFIER": dict(Modifier.__members__),
    "MOUSE_BUTTON": {str(button + 1): button for button in range(8)}
    | {"LEFT": 0, "RIGHT": 1, "MIDDLE": 2, "LAST": 7},
    "GAMEPAD_BUTTON": {**GamepadButton.__members__, "LAST": max(GamepadButton)}
    | {"CROSS": 0, "CIRCLE": 1, "SQUARE": 2, "TRIANGLE": 3},
    "GAMEPAD_AXIS": {**GamepadAxis.__members__, "LAST": max(GamepadAxis)},
}

_QUERIES = """
    isTouch(): boolean
    numTouches(): integer
    getTouches(): Touch[]
    getTouchPosition(pointer: integer): Vector2
    findTouchIndex(pointer: integer): integer
    touchesStarted(): Touch[]
    touchesEnded(): Touch[]
    touchesCancelled(): Touch[]
    isKeyPressed(key: integer): boolean
    wasKeyPressed(key: integer): boolean
    wasKeyReleased(key: integer): boolean
    getModifiers(): integer
    isMousePressed(button: integer): boolean
    wasMousePressed(button: integer): boolean
    wasMouseReleased(button: integer): boolean
    isMouseEntered(): boolean
    getMousePosition(): Vector2
    getMouseScroll(): Vector2
    numGamepads(): integer
    getGamepadId(index: integer): integer
    isGamepadConnected(gamepad: integer): boolean
    getGamepadName(gamepad: integer): string
    isGamepadButtonPressed(gamepad: integer, button: integer): boolean
    wasGamepadButtonPressed(gamepad: integer, button: integer): boolean
    wasGamepadButtonReleased(gamepad: integer, button: integer): boolean
    getGamepadAxis(gamepad: integer, axis: integer): number
"""
_INPUT = [Method(line.strip()) for line in _QUERIES.strip().splitlines()]
_CONSTANTS = [
    Constant(f"{prefix}_{name}", int(code))
    for prefix, codes in _CODES.items()
    for name, code in codes.items()
]


TABLE = [
    Static(
        "Input",
        lambda engine: engine.input,
        [*_INPUT, *_CONSTANTS],
        doc="The current player's input. `was...` and `touches...` cover this frame.",
    ),
    Class("PlayerInput", Input, _INPUT, doc="One player's `Input`, from `player.input`."),
    Class(
        "Touch",
        Touch,
        [Property("pointer: integer", readonly=True), Property("position: Vector2", readonly=True)],
    ),
]
