"""Routes mice. Every button that goes down comes up exactly once."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tickwire.engine.dispatch import Origin
from tickwire.engine.pointers import Press, offer_to_widgets, on_canvas
from tickwire.geometry import Vector2
from tickwire.input import MouseButton

if TYPE_CHECKING:
    from tickwire.engine.core import Engine
    from tickwire.player import Player

# Fingers are numbered from 0, so a mouse takes its pointer id from above any one hand's.
_LOWEST_MOUSE_POINTER = 16


class MouseRouter:
    """Tracks each player's held buttons. Only the left one presses widgets."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._dispatch = engine._dispatch
        self.held: dict[tuple[Player, int], Press] = {}

    def pointers(self) -> set[int]:
        return {press.pointer for press in self.held.values()}

    def press(self, player: Player, button: int, x: float, y: float, mods: int) -> None:
        """Take a press from a real mouse. All of its held buttons share one pointer id."""
        others = [press.pointer for press in self._held_by(player) if not press.is_mirror]
        pointer = others[0] if others else self._engine._touch.free_pointer(_LOWEST_MOUSE_POINTER)
        self.down(Press(player, pointer), button, x, y, mods)

    def down(self, press: Press, button: int, x: float, y: float, mods: int) -> bool:
        """Begin to track a button, and return whether it was accepted."""
        engine, player = self._engine, press.player
        if (player, button) in self.held or not on_canvas(engine, x, y):
            return False
        self.held[player, button] = press
        self._place(player, x, y, mods)
        player.input._buttons.add(button)
        player.input._mark("mouse down", button)
        if button == MouseButton.LEFT and not press.is_mirror:
            offer_to_widgets(engine, press, x, y)
        if press.gameplay:
            self._dispatch.tell(press.origin, engine.on_mouse_down, button, x, y, mods)
            if engine.call_touch_in_mouse_event and not press.is_mirror:
                mirror = Press(player, press.pointer, is_mirror=True)
                if engine._touch.start(mirror, x, y):
                    press.mirror = mirror
        return True

    def move(self, player: Player, x: float, y: float, mods: int) -> None:
        engine = self._engine
        held = [press for press in self._held_by(player) if not press.is_mirror]
        if not held and not on_canvas(engine, x, y):
            self._dispatch.run(Origin(player), self._hover, player, None)
            return
        self._place(player, x, y, mods)
        origin = held[0].origin if held else Origin(player)
        for press in held:
            if press.grab is not None:
                origin = press.origin
                self._dispatch.run(origin, press.grab.move, x, y)
        if not origin.taken_by_ui:
            self._dispatch.run(origin, self._hover, player, (x, y))
        if not held or any(press.gameplay for press in held):
            self._dispatch.tell(origin, engine.on_mouse_move, x, y, mods)
        for press in held:
            engine._touch.move(press.mirror, x, y)

    def follow_finger(self, press: Press, x: float, y: float) -> None:
        if self.held.get((press.player, MouseButton.LEFT)) is press:
            self._place(press.player, x, y, 0)
            self._dispatch.tell(press.origin, self._engine.on_mouse_move, x, y, 0)

    def release(self, player: Player, button: int, x: float, y: float, mods: int) -> None:
        """Take a release from a real mouse."""
        press = self.held.get((player, button))
        if press is not None and not press.is_mirror:
            self.up(press, button, x, y, mods)

    def up(
        self, press: Press | None, button: int, x: float, y: float, mods: int, cancel: bool = False
    ) -> None:
        if press is None or self.held.get((press.player, button)) is not press:
            return
        engine, player = self._engine, press.player
        del self.held[player, button]
        self._place(player, x, y, mods)
        player.input._buttons.discard(button)
        player.input._mark("mouse up", button)
        if press.grab is not None:
            finish = press.grab.cancel if cancel else press.grab.release
            self._dispatch.run(press.origin, finish, x, y)
        if press.gameplay:
            self._dispatch.tell_release(press.origin, engine.on_mouse_up, button, x, y, mods)
        if cancel:
            engine._touch.cancel(press.mirror)
        else:
            engine._touch.end(press.mirror, x, y)

    def cancel_all(self, player: Player) -> None:
        """Release the real mouse's buttons without a click."""
        x, y = player.input._mouse
        for button in sorted(player.input._buttons):
            press = self.held[player, button]
            if not press.is_mirror:
                self.up(press, button, x, y, 0, cancel=True)

    def scroll(self, player: Player, x: float, y: float, mods: int) -> None:
        player.input._scroll += (x, y)
        player.input._mods = mods
        self._dispatch.tell(Origin(player), self._engine.on_mouse_scroll, x, y, mods)

    def cross(self, player: Player, entered: bool) -> None:
        if player.input._entered == entered:
            return
        player.input._entered = entered
        if not entered:
            self._dispatch.run(Origin(player), self._hover, player, None)
        engine = self._engine
        event = engine.on_mouse_enter if entered else engine.on_mouse_leave
        self._dispatch.tell(Origin(player), event)

    def _held_by(self, player: Player) -> list[Press]:
        return [self.held[player, button] for button in sorted(player.input._buttons)]

    @staticmethod
    def _place(player: Player, x: float, y: float, mods: int) -> None:
        player.input._mouse = Vector2(x, y)
        player.input._mods = mods

    @staticmethod
    def _hover(player: Player, point: tuple[float, float] | None) -> None:
        for system in player._input_systems():
            if system._hover(player, point):
                point = None
