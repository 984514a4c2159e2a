"""The calls through which a platform, a test or a game feeds input to the engine."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tickwire.engine.pointers import Press
from tickwire.engine.stack import SceneStack
from tickwire.geometry import Insets
from tickwire.protocol.client import Screen

if TYPE_CHECKING:
    from tickwire.engine.dispatch import Dispatcher
    from tickwire.engine.gamepads import GamepadRouter
    from tickwire.engine.keyboard import KeyRouter
    from tickwire.engine.mouse import MouseRouter
    from tickwire.engine.touch import TouchRouter
    from tickwire.player import Player

_NO_INSETS = Insets()


class Platform(SceneStack):
    """The part of `Engine` that takes the current player's input, in canvas coordinates.

    Each call updates `Input` and dispatches at once. Made from inside an input handler, it
    updates `Input` at once, and dispatches when the event under way has finished.
    """

    ignore_events_handled_by_ui = True
    """Whether gameplay is spared a pointer or key that a widget took. Cancels always arrive."""
    allow_events_out_canvas = False
    """Whether a press may start outside the canvas, such as on a letterbox bar."""
    call_mouse_in_touch_event = False
    """Whether one finger also acts as the left mouse button."""
    call_touch_in_mouse_event = False
    """Whether a held mouse button also acts as a finger."""

    _dispatch: Dispatcher
    _touch: TouchRouter
    _mouse: MouseRouter
    _keys: KeyRouter
    _pads: GamepadRouter

    def is_ui_event_received(self) -> bool:
        """Whether a widget took the input that is being dispatched."""
        return self._dispatch.taken_by_ui

    def system_touch_start(self, pointer: int, x: float, y: float) -> None:
        self._touch.start(Press(self.current_player, pointer), x, y)
        self._dispatch.flush()

    def system_touch_move(self, pointer: int, x: float, y: float) -> None:
        self._touch.move(self._touch.held.get(pointer), x, y)
        self._dispatch.flush()

    def system_touch_end(self, pointer: int, x: float, y: float) -> None:
        self._touch.end(self._touch.held.get(pointer), x, y)
        self._dispatch.flush()

    def system_touch_cancel(self, pointer: int | None = None) -> None:
        """Cancel one finger, or all of the current player's. An unknown one is ignored."""
        if pointer is None:
            self._touch.cancel_all(self.current_player)
        else:
            self._touch.cancel(self._touch.held.get(pointer))
        self._dispatch.flush()

    def system_mouse_down(self, button: int, x: float, y: float, mods: int = 0) -> None:
        self._mouse.press(self.current_player, button, x, y, mods)
        self._dispatch.flush()

    def system_mouse_up(self, button: int, x: float, y: float, mods: int = 0) -> None:
        self._mouse.release(self.current_player, button, x, y, mods)
        self._dispatch.flush()

    def system_mouse_move(self, x: float, y: float, mods: int = 0) -> None:
        self._mouse.move(self.current_player, x, y, mods)
        self._dispatch.flush()

    def system_mouse_scroll(self, xoffset: float, yoffset: float, mods: int = 0) -> None:
        self._mouse.scroll(self.current_player, xoffset, yoffset, mods)
        self._dispatch.flush()

    def system_mouse_enter(self) -> None:
        self._mouse.cross(self.current_player, True)
        self._dispatch.flush()

    def system_mouse_leave(self) -> None:
        self._mouse.cross(self.current_player, False)
        self._dispatch.flush()

    def system_key_down(self, key: int, repeat: bool = False, mods: int = 0) -> None:
        self._keys.down(self.current_player, key, repeat, mods)
        self._dispatch.flush()

    def system_key_up(self, key: int, repeat: bool = False, mods: int = 0) -> None:
        """Release a key. `repeat` matches Doriax's signature; a release never repeats."""
        self._keys.up(self.current_player, key, mods)
        self._dispatch.flush()

    def system_char_input(self, codepoint: int) -> None:
        self._keys.char(self.current_player, codepoint)
        self._dispatch.flush()

    def system_gamepad_connect(self, gamepad: int, name: str = "") -> None:
        self._pads.connect(self.current_player, gamepad, name)
        self._dispatch.flush()

    def system_gamepad_disconnect(self, gamepad: int) -> None:
        self._pads.disconnect(self.current_player, gamepad)
        self._dispatch.flush()

    def system_gamepad_button_down(self, gamepad: int, button: int) -> None:
        self._pads.button(self.current_player, gamepad, button, True)
        self._dispatch.flush()

    def system_gamepad_button_up(self, gamepad: int, button: int) -> None:
        self._pads.button(self.current_player, gamepad, button, False)
        self._dispatch.flush()

    def system_gamepad_axis_move(self, gamepad: int, axis: int, value: float) -> None:
        self._pads.axis(self.current_player, gamepad, axis, value)
        self._dispatch.flush()

    def system_view_changed(self, width: int, height: int, insets: Insets = _NO_INSETS) -> None:
        """Give the current player a screen of this size, in CSS pixels."""
        self.current_player._screen = Screen(width, height, insets=insets)
        self._refit()

    def _release(self, player: Player) -> None:
        """Let go of all that a player holds. The caller flushes."""
        self._touch.cancel_all(player)
        self._mouse.cancel_all(player)
        self._keys.cancel_all(player)
        for pad in player.input._gamepads:
            self._pads.rest(player, pad)
