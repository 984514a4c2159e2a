"""One pointer's time on one widget, from its press to its release or cancel."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tickwire.events import Event
from tickwire.geometry import Vector2
from tickwire.model import PlayerCore
from tickwire.ui.control import Gesture
from tickwire.ui.drag import Drag
from tickwire.ui.picking import to_scene

if TYPE_CHECKING:
    from tickwire.ui.component import UIComponent

DRAG_DISTANCE = 4.0
"""Canvas units from the press at which a drag begins, and a click is ruled out."""
FINGER_WOBBLE = 8.0
"""Screen pixels that a finger may roll and still click, on a widget that has no use for drags."""
DOUBLE_CLICK_SECONDS = 0.3


class Hold:
    """The `Grab` that a widget has on a pointer.

    Any handler may destroy the widget, which cancels this hold from inside that handler. So each
    step first checks that the hold is `_open`, and strikes off a closing event before firing it.
    """

    def __init__(
        self, target: UIComponent, player: PlayerCore, pointer: int, gesture: Gesture | None = None
    ) -> None:
        self.target = target
        self.player = player
        self.pointer = pointer
        self._system = target._system
        self._scene = target._node.scene
        self._is_finger = pointer in player.held.touches
        self._began_disabled = False
        self._open = False
        self._owes_end = False
        self._dragging = False
        self._plain = True
        self._gesture = gesture
        self._origin = self._point = Vector2()

    @property
    def valid(self) -> bool:
        """Whether the widget can go on holding the pointer."""
        newly_disabled = self.target._disabled and not self._began_disabled
        return not newly_disabled and self._system.offers(self.target, self.player)

    @property
    def steers(self) -> bool:
        """Whether the press began a gesture that needs every move, as a slider's does."""
        return not self._plain

    @property
    def has_use_for_drags(self) -> bool:
        target = self.target
        drags = (target.on_drag_start, target.on_drag, target.on_drag_end)
        return target._node.draggable or any(map(len, drags))

    @property
    def traces(self) -> bool:
        return self.target._control is not None and self.target._control._traces

    def press(self, x: float, y: float) -> None:
        system, target = self._system, self.target
        self._origin = self._point = Vector2(x, y)
        system.focus.leave_for(self.player, target)
        point = to_scene(self.player, self._scene, self._point)
        if point is None or not system.offers(target, self.player):
            return
        self._open, self._began_disabled = True, target._disabled
        system.holds[self] = None
        with self._scene.as_seen_by(self.player):
            seen = to_scene(self.player, self._scene, self._point) or point
            self._gesture = self._gesture or self._choose_gesture(seen)
        if self._gesture is not None:
            self._plain = not self._gesture.replaces_click
            self._gesture.begin(point)
        if self._open:
            self._owes_end = True
            self._fire(target.on_pointer_down)
        if self._open:
            system.focus.give(self.player, target, by_pointer=True)
        if self._open:
            system.pressed_within(target)

    def move(self, x: float, y: float) -> None:
        if not self._follow(x, y) or self._scene.covered:
            return
        target = self.target
        under = self._system.topmost(self.player, self._point)
        self._system.hover.move(self.player, self._finger, under, self._point)
        if not self._open:
            self._stop_hovering()
            return
        self._fire(target.on_pointer_move)
        starts = self._plain and not self._dragging
        if self._open and starts and self._has_left_origin():
            self._dragging = True
            self._fire(target.on_drag_start)
        if self._dragging or not self._plain:
            self._steer()
        if self._open and self._dragging:
            self._fire(target.on_drag)

    def keep_up(self) -> None:
        """Follow what has moved under a still pointer, such as the camera."""
        if self._gesture is not None and (self._dragging or self.steers):
            point = to_scene(self.player, self._scene, self._point)
            if point is not None and not self._scene.covered:
                self._gesture.follow(point)

    def release(self, x: float, y: float) -> None:
        if not self._follow(x, y):
            return
        system, target = self._system, self.target
        # Settled before any handler runs, so that one which hides the widget still gets its click.
        clicks = self._plain and not self._dragging and not self._began_disabled
        clicks = clicks and system.topmost(self.player, self._point) is target
        if self._dragging and not self._scene.covered:
            self._steer()
        self._open = False
        if (gesture := self._take_gesture()) is not None:
            gesture.end()
        self._close(target.on_pointer_up)
        if self._dragging:
            self._fire(target.on_drag_end)
        elif clicks:
            self._click()
        self._stop_hovering()

    def cancel(self, x: float, y: float) -> None:
        self.drop()

    def drop(self) -> None:
        """End this hold without a release, unless it has ended."""
        if self not in self._system.holds:
            return
        self._open = False
        if (gesture := self._take_gesture()) is not None:
            gesture.cancel()
        self._close(self.target.on_pointer_cancel)
        self._stop_hovering()

    @property
    def _finger(self) -> int | None:
        return self.pointer if self._is_finger else None

    def _choose_gesture(self, point: Vector2) -> Gesture | None:
        control, owner = self.target._control, self.target._node
        if self._began_disabled:
            return None
        gesture = control._gesture(point) if control is not None else None
        if owner.draggable and not owner.held and not (gesture and gesture.replaces_click):
            drag = Drag(owner, point)
            return drag if gesture is None else _Both(drag, gesture)
        return gesture

    def _has_left_origin(self) -> bool:
        view = self.player.view
        if self._origin.distance(self._point) < DRAG_DISTANCE:
            return False
        if not self._is_finger or self.has_use_for_drags:
            return True
        return view.to_screen(self._origin).distance(view.to_screen(self._point)) >= FINGER_WOBBLE

    def _follow(self, x: float, y: float) -> bool:
        """Move to a point, and return whether the hold goes on."""
        if self._open and not self.valid:
            self.drop()
        self._point = Vector2(x, y)
        return self._open

    def _steer(self) -> None:
        point = to_scene(self.player, self._scene, self._point)
        if self._gesture is not None and point is not None:
            self._gesture.move(point)

    def _take_gesture(self) -> Gesture | None:
        gesture, self._gesture = self._gesture, None
        return gesture

    def _close(self, event: Event[float, float]) -> None:
        self._system.holds.pop(self, None)
        if self._owes_end:
            self._owes_end = False
            self._fire(event)

    def _click(self) -> None:
        clicks, now = self._system.last_clicks, self.player.context.clock.real_time
        before, then = clicks.pop(self.player, (0, 0.0))
        entity = self.target._node.id
        double = before == entity and now - then <= DOUBLE_CLICK_SECONDS + 1e-9
        if not double:
            clicks[self.player] = entity, now
        self._fire(self.target.on_click)
        if double:
            self._fire(self.target.on_double_click)

    def _stop_hovering(self) -> None:
        if self._is_finger:
            self._system.hover.move(self.player, self.pointer, None, self._point)

    def _fire(self, event: Event[float, float]) -> None:
        if self.target._node.alive:
            self.target._fire(event, self.player, self._point)


class _Both(Gesture):
    """A drag of a widget that has a gesture of its own, such as a draggable button."""

    replaces_click = False

    def __init__(self, drag: Drag, own: Gesture) -> None:
        self._drag = drag
        self._own = own

    def begin(self, point: Vector2) -> None:
        self._drag.begin(point)
        self._own.begin(point)

    def move(self, point: Vector2) -> None:
        self._drag.move(point)

    def follow(self, point: Vector2) -> None:
        self._drag.follow(point)

    def end(self) -> None:
        self._own.end()

    def cancel(self) -> None:
        self._drag.cancel()
        self._own.cancel()
