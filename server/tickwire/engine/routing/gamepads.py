"""Routes gamepads. One that goes away first lets go of its buttons and sticks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tickwire.engine.dispatch import Origin
from tickwire.input.state import RESTING_AXES, Gamepad
from tickwire.model import PlayerCore

if TYPE_CHECKING:
    from tickwire.engine.routing import Routers


class GamepadRouter:
    """Reports only real changes of connected gamepads."""

    def __init__(self, routers: Routers) -> None:
        self._routers = routers
        self._dispatch = routers.dispatch

    def connect(self, player: PlayerCore, pad: int, name: str) -> None:
        if pad not in player.held.gamepads:
            player.held.gamepads[pad] = Gamepad(name)
            self._routers.tell(player, self._routers.events.on_gamepad_connect, pad)

    def disconnect(self, player: PlayerCore, pad: int) -> None:
        if pad in player.held.gamepads:
            self.rest(player, pad)
            del player.held.gamepads[pad]
            self._routers.tell(player, self._routers.events.on_gamepad_disconnect, pad)

    def button(self, player: PlayerCore, pad: int, button: int, down: bool) -> None:
        state = player.held.gamepads.get(pad)
        if state is None or (button in state.buttons) == down:
            return
        state.buttons ^= {button}
        player.held.mark("pad down" if down else "pad up", (pad, button))
        routers = self._routers
        if down:
            self._routers.tell(player, routers.events.on_gamepad_button_down, pad, button)
        else:
            self._dispatch.tell_release(
                Origin(player), routers.events.on_gamepad_button_up, pad, button
            )

    def axis(self, player: PlayerCore, pad: int, axis: int, value: float) -> None:
        state = player.held.gamepads.get(pad)
        if state is None or not 0 <= axis < len(state.axes) or state.axes[axis] == value:
            return
        state.axes[axis] = value
        tell = self._dispatch.tell_release if value == RESTING_AXES[axis] else self._dispatch.tell
        tell(Origin(player), self._routers.events.on_gamepad_axis_move, pad, axis, value)

    def rest(self, player: PlayerCore, pad: int) -> None:
        for button in sorted(player.held.gamepads[pad].buttons):
            self.button(player, pad, button, False)
        for axis, value in enumerate(RESTING_AXES):
            self.axis(player, pad, axis, value)
