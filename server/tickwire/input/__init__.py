"""One device's input state, and the codes of its keys and buttons."""

from tickwire.input.codes import GamepadAxis, GamepadButton, Key, Modifier, MouseButton
from tickwire.input.state import Input, Touch

__all__ = ["GamepadAxis", "GamepadButton", "Input", "Key", "Modifier", "MouseButton", "Touch"]
