"""Routes fingers. Every start gets exactly one end or cancel."""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING

from tickwire.engine.routing.gestures import Recogniser
from tickwire.engine.routing.pointers import Press
from tickwire.events import subscribers
from tickwire.geometry import Vector2
from tickwire.input import MouseButton, Touch
from tickwire.model import PlayerCore

if TYPE_CHECKING:
    from tickwire.engine.routing import Routers


class TouchRouter:
    """Tracks every held finger in the room. A finger that is not tracked is not reported."""

    def __init__(self, routers: Routers) -> None:
        self._routers = routers
        self._dispatch = routers.dispatch
        self.held: dict[int, Press] = {}
        self._gestures: dict[PlayerCore, Recogniser] = {}

    def free_pointer(self, lowest: int = 0) -> int:
        """The smallest id that no finger or mouse in the room is using."""
        mice = self._routers.mouse.pointers()
        return next(n for n in count(lowest) if n not in self.held and n not in mice)

    def start(self, press: Press, x: float, y: float) -> bool:
        """Begin to track a finger, and return whether it was accepted."""
        routers, pointer = self._routers, press.pointer
        if pointer in self.held or not routers.on_canvas(press.player, x, y):
            return False
        self.held[pointer] = press
        press.player.held.touches[pointer] = Vector2(x, y)
        press.player.held.mark("start", Touch(pointer, Vector2(x, y)))
        if not press.is_mirror:
            routers.offer_to_widgets(press, x, y)
        if press.gameplay:
            self._dispatch.tell(press.origin, routers.events.on_touch_start, pointer, x, y)
            if routers.call_mouse_in_touch_event and not press.is_mirror:
                mirror = Press(press.player, pointer, is_mirror=True)
                if routers.mouse.down(mirror, MouseButton.LEFT, x, y, 0):
                    press.mirror = mirror
        if press.grab is None:
            if press.player not in self._gestures:
                self._gestures[press.player] = Recogniser(routers, press.player)
            self._gestures[press.player].start(pointer, Vector2(x, y))
        if self._dispatch.advice.development:
            self._warn_of_unheard_cancels()
        return True

    def move(self, press: Press | None, x: float, y: float) -> None:
        if press is None or not self.holds(press):
            return
        press.player.held.touches[press.pointer] = Vector2(x, y)
        if press.grab is not None:
            self._dispatch.run(press.origin, press.grab.move, x, y)
        if press.gameplay:
            self._dispatch.tell(
                press.origin, self._routers.events.on_touch_move, press.pointer, x, y
            )
        if gestures := self._gestures.get(press.player):
            gestures.move(press.pointer, Vector2(x, y))
        if press.mirror is not None:
            self._routers.mouse.follow_finger(press.mirror, x, y)

    def end(self, press: Press | None, x: float, y: float) -> None:
        if press is None or not self.holds(press):
            return
        self._forget(press, "end", Vector2(x, y))
        if press.grab is not None:
            self._dispatch.run(press.origin, press.grab.release, x, y)
        if press.gameplay:
            event = self._routers.events.on_touch_end
            self._dispatch.tell_release(press.origin, event, press.pointer, x, y)
        if gestures := self._gestures.get(press.player):
            gestures.end(press.pointer, Vector2(x, y))
        self._routers.mouse.up(press.mirror, MouseButton.LEFT, x, y, 0)

    def cancel(self, press: Press | None) -> None:
        """Drop a finger at its last position. Gameplay hears it even if a widget had it."""
        if press is None or not self.holds(press):
            return
        x, y = position = press.player.held.touches[press.pointer]
        self._forget(press, "cancel", position)
        if press.grab is not None:
            self._dispatch.run(press.origin, press.grab.cancel, x, y)
        event = self._routers.events.on_touch_cancel
        self._dispatch.tell_release(press.origin, event, press.pointer, x, y)
        if gestures := self._gestures.get(press.player):
            gestures.cancel(press.pointer)
        self._routers.mouse.up(press.mirror, MouseButton.LEFT, x, y, 0)

    def cancel_all(self, player: PlayerCore) -> None:
        for pointer in list(player.held.touches):
            self.cancel(self.held[pointer])
        self._gestures.pop(player, None)

    def check_long_presses(self) -> None:
        for gestures in self._gestures.values():
            gestures.check_long_press()
        self._dispatch.flush()

    def holds(self, press: Press) -> bool:
        return self.held.get(press.pointer) is press

    def _forget(self, press: Press, edge: str, position: Vector2) -> None:
        del self.held[press.pointer], press.player.held.touches[press.pointer]
        press.player.held.mark(edge, Touch(press.pointer, position))

    def _warn_of_unheard_cancels(self) -> None:
        routers = self._routers
        careful = {subscriber.owner for subscriber in subscribers(routers.events.on_touch_cancel)}
        for subscriber in subscribers(routers.events.on_touch_end):
            if subscriber.owner not in careful:
                who = subscriber.owner.name if subscriber.owner else repr(subscriber.tag)
                self._dispatch.advice.once(
                    f"{who} handles on_touch_end but not on_touch_cancel, so a finger that the "
                    "phone interrupts will stay held. Subscribe to both."
                )
