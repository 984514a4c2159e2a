"""Routes each player's input to widgets and to gameplay."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVarTuple

from tickwire.engine.canvas import Canvas
from tickwire.engine.clock import Clock
from tickwire.engine.dispatch import Dispatcher, Origin
from tickwire.engine.events import EngineEvents
from tickwire.engine.routing.double_taps import DoubleTapGuard
from tickwire.engine.routing.gamepads import GamepadRouter
from tickwire.engine.routing.keyboard import KeyRouter
from tickwire.engine.routing.mouse import MouseRouter
from tickwire.engine.routing.pointers import Press
from tickwire.engine.routing.touch import TouchRouter
from tickwire.events import Event
from tickwire.model import PlayerCore

__all__ = ["Press", "Routers"]

Args = TypeVarTuple("Args")


class Routers:
    """One router for each kind of device, and the options that they share."""

    ignore_events_handled_by_ui = True
    allow_events_out_canvas = call_mouse_in_touch_event = call_touch_in_mouse_event = False

    def __init__(
        self, events: EngineEvents, dispatch: Dispatcher, canvas: Canvas, clock: Clock
    ) -> None:
        self.events = events
        self.dispatch = dispatch
        self.clock = clock
        self._canvas = canvas
        self.touch, self.mouse = TouchRouter(self), MouseRouter(self)
        self.double_taps = DoubleTapGuard()
        self.keys, self.pads = KeyRouter(self), GamepadRouter(self)

    def feed(self, route: Callable[[PlayerCore, *Args], object], *args: *Args) -> None:
        """Give a router the current player's input, and deliver what that causes."""
        route(self.dispatch.roster.current, *args)
        self.dispatch.flush()

    def tell(self, player: PlayerCore, event: Event[*Args], *args: *Args) -> None:
        """Queue an event that belongs to no pointer, and that no widget takes."""
        self.dispatch.tell(Origin(player), event, *args)

    def release(self, player: PlayerCore) -> None:
        """Let go of all that a player holds. The caller flushes."""
        self.touch.cancel_all(player)
        self.mouse.cancel_all(player)
        self.keys.cancel_all(player)
        for pad in player.held.gamepads:
            self.pads.rest(player, pad)

    def on_canvas(self, player: PlayerCore, x: float, y: float) -> bool:
        """Whether a press may start here. Once started, it is followed anywhere."""
        width, height = player.canvas or self._canvas.size
        return self.allow_events_out_canvas or (0 <= x <= width and 0 <= y <= height)

    def offer_to_widgets(self, press: Press, x: float, y: float) -> None:
        """Give a new press to the topmost widget under it, if there is one."""
        self.dispatch.settle()
        systems, taker = press.player.input_systems(), None
        for system in systems:
            press.grab = system.grab(press.player, press.pointer, x, y)
            if press.grab is not None:
                taker = system
                break
        for system in systems:
            if system is not taker:
                self.dispatch.run(press.origin, system.press_elsewhere, press.player)
        if press.grab is not None:
            press.gameplay = not self.ignore_events_handled_by_ui
            self.dispatch.run(press.origin, press.grab.press, x, y)
            return
        for scene in press.player.scenes():
            for listener in scene.systems:
                listener.free_press(press.player, press.pointer)
