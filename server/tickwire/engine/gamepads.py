"""Routes gamepads. One that goes away first lets go of its buttons and sticks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tickwire.engine.dispatch import Origin
from tickwire.input.state import RESTING_AXES, Gamepad

if TYPE_CHECKING:
    from tickwire.engine.core import Engine
    from tickwire.player import Player


class GamepadRouter:
    """Reports only real changes of connected gamepads."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._dispatch = engine._dispatch

    def connect(self, player: Player, pad: int, name: str) -> None:
        if pad not in player.input._gamepads:
            player.input._gamepads[pad] = Gamepad(name)
            self._dispatch.tell(Origin(player), self._engine.on_gamepad_connect, pad)

    def disconnect(self, player: Player, pad: int) -> None:
        if pad in player.input._gamepads:
            self.rest(player, pad)
            del player.input._gamepads[pad]
            self._dispatch.tell(Origin(player), self._engine.on_gamepad_disconnect, pad)

    def button(self, player: Player, pad: int, button: int, down: bool) -> None:
        state = player.input._gamepads.get(pad)
        if state is None or (button in state.buttons) == down:
            return
        state.buttons ^= {button}
        player.input._mark("pad down" if down else "pad up", (pad, button))
        engine = self._engine
        if down:
            self._dispatch.tell(Origin(player), engine.on_gamepad_button_down, pad, button)
        else:
            self._dispatch.tell_release(Origin(player), engine.on_gamepad_button_up, pad, button)

    def axis(self, player: Player, pad: int, axis: int, value: float) -> None:
        state = player.input._gamepads.get(pad)
        if state is None or not 0 <= axis < len(state.axes) or state.axes[axis] == value:
            return
        state.axes[axis] = value
        tell = self._dispatch.tell_release if value == RESTING_AXES[axis] else self._dispatch.tell
        tell(Origin(player), self._engine.on_gamepad_axis_move, pad, axis, value)

    def rest(self, player: Player, pad: int) -> None:
        for button in sorted(player.input._gamepads[pad].buttons):
            self.button(player, pad, button, False)
        for axis, value in enumerate(RESTING_AXES):
            self.axis(player, pad, axis, value)
