"""Routes mice. Every button that goes down comes up exactly once."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tickwire.engine.dispatch import Origin
from tickwire.engine.routing.pointers import Press
from tickwire.geometry import Vector2
from tickwire.input import MouseButton
from tickwire.model import InputSystem, PlayerCore

if TYPE_CHECKING:
    from tickwire.engine.routing import Routers

# Fingers are numbered from 0, so a mouse takes its pointer id from above any one hand's.
_LOWEST_MOUSE_POINTER = 16


class MouseRouter:
    """Tracks each player's held buttons. Only the left one presses widgets."""

    def __init__(self, routers: Routers) -> None:
        self._routers = routers
        self._dispatch = routers.dispatch
        self.held: dict[tuple[PlayerCore, int], Press] = {}

    def pointers(self) -> set[int]:
        return {press.pointer for press in self.held.values()}

    def press(self, player: PlayerCore, button: int, x: float, y: float, mods: int) -> None:
        """Take a press from a real mouse. All of its held buttons share one pointer id."""
        others = [press.pointer for press in self._held_by(player) if not press.is_mirror]
        pointer = others[0] if others else self._routers.touch.free_pointer(_LOWEST_MOUSE_POINTER)
        self.down(Press(player, pointer), button, x, y, mods)

    def down(self, press: Press, button: int, x: float, y: float, mods: int) -> bool:
        """Begin to track a button, and return whether it was accepted."""
        routers, player = self._routers, press.player
        if (player, button) in self.held or not routers.on_canvas(player, x, y):
            return False
        self.held[player, button] = press
        self._place(player, x, y, mods)
        player.held.buttons.add(button)
        player.held.mark("mouse down", button)
        if button == MouseButton.LEFT and not press.is_mirror:
            routers.offer_to_widgets(press, x, y)
        if press.gameplay:
            self._dispatch.tell(press.origin, routers.events.on_mouse_down, button, x, y, mods)
            if routers.call_touch_in_mouse_event and not press.is_mirror:
                mirror = Press(player, press.pointer, is_mirror=True)
                if routers.touch.start(mirror, x, y):
                    press.mirror = mirror
        return True

    def move(self, player: PlayerCore, x: float, y: float, mods: int) -> None:
        routers = self._routers
        held = [press for press in self._held_by(player) if not press.is_mirror]
        if not held and not routers.on_canvas(player, x, y):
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
            self._dispatch.tell(origin, routers.events.on_mouse_move, x, y, mods)
        for press in held:
            routers.touch.move(press.mirror, x, y)

    def follow_finger(self, press: Press, x: float, y: float) -> None:
        if self.held.get((press.player, MouseButton.LEFT)) is press:
            self._place(press.player, x, y, 0)
            self._dispatch.tell(press.origin, self._routers.events.on_mouse_move, x, y, 0)

    def release(self, player: PlayerCore, button: int, x: float, y: float, mods: int) -> None:
        """Take a release from a real mouse."""
        press = self.held.get((player, button))
        if press is not None and not press.is_mirror:
            self.up(press, button, x, y, mods)

    def up(
        self, press: Press | None, button: int, x: float, y: float, mods: int, cancel: bool = False
    ) -> None:
        if press is None or self.held.get((press.player, button)) is not press:
            return
        routers, player = self._routers, press.player
        del self.held[player, button]
        self._place(player, x, y, mods)
        player.held.buttons.discard(button)
        player.held.mark("mouse up", button)
        if press.grab is not None:
            finish = press.grab.cancel if cancel else press.grab.release
            self._dispatch.run(press.origin, finish, x, y)
        if press.gameplay:
            self._dispatch.tell_release(
                press.origin, routers.events.on_mouse_up, button, x, y, mods
            )
        if cancel:
            routers.touch.cancel(press.mirror)
        else:
            routers.touch.end(press.mirror, x, y)

    def cancel_all(self, player: PlayerCore) -> None:
        """Release the real mouse's buttons without a click."""
        x, y = player.held.mouse
        for button in sorted(player.held.buttons):
            press = self.held[player, button]
            if not press.is_mirror:
                self.up(press, button, x, y, 0, cancel=True)

    def scroll(self, player: PlayerCore, x: float, y: float, mods: int) -> None:
        player.held.scroll += (x, y)
        player.held.mods = mods
        systems = (s for scene in reversed(player.scenes()) for s in reversed(scene.systems))
        if taker := next((s for s in systems if s.wants_wheel(player, x, y)), None):
            self._dispatch.run(Origin(player, taken_by_ui=True), taker.wheel, player, x, y)
            if isinstance(taker, InputSystem) and self._routers.ignore_events_handled_by_ui:
                return
        self._routers.tell(player, self._routers.events.on_mouse_scroll, x, y, mods)

    def cross(self, player: PlayerCore, entered: bool) -> None:
        if player.held.entered == entered:
            return
        player.held.entered = entered
        if not entered:
            self._dispatch.run(Origin(player), self._hover, player, None)
        routers = self._routers
        event = routers.events.on_mouse_enter if entered else routers.events.on_mouse_leave
        self._routers.tell(player, event)

    def _held_by(self, player: PlayerCore) -> list[Press]:
        return [self.held[player, button] for button in sorted(player.held.buttons)]

    @staticmethod
    def _place(player: PlayerCore, x: float, y: float, mods: int) -> None:
        player.held.mouse = Vector2(x, y)
        player.held.mods = mods

    @staticmethod
    def _hover(player: PlayerCore, point: tuple[float, float] | None) -> None:
        for system in player.input_systems():
            if system.hover_at(player, point):
                point = None
