"""The pointer and focus events that every widget has."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tickwire.events import Event, EventField
from tickwire.geometry import Vector2
from tickwire.model import PlayerCore
from tickwire.scene import Component, Object
from tickwire.ui.picking import event_point, to_scene
from tickwire.ui.system import UISystem

if TYPE_CHECKING:
    from tickwire.ui.control import Control


class UIComponent(Component):
    """Makes an object take pointers. Get it as `object.ui`.

    `x` and `y` are canvas units from the top-left corner of the object's box, and may lie outside
    it. `engine.current_player` and `engine.current_pointer` say whose event it is. Each
    `on_pointer_down` is followed by exactly one `on_pointer_up` or `on_pointer_cancel`.
    """

    __slots__ = ("_control", "_node", "_pointer", "_system")
    object: Object

    on_get_focus = EventField[()]()
    """A player gave it the focus."""
    on_lost_focus = EventField[()]()
    """A player's focus left it."""
    on_pointer_enter = EventField[float, float]()
    """A finger or the mouse came over it. Gives x and y from its top-left corner."""
    on_pointer_leave = EventField[float, float]()
    """A finger or the mouse left it."""
    on_pointer_down = EventField[float, float]()
    """It was pressed, at x and y from its corner. Exactly one up or cancel follows."""
    on_pointer_move = EventField[float, float]()
    on_pointer_up = EventField[float, float]()
    """The finger or mouse button that pressed it was lifted."""
    on_pointer_cancel = EventField[float, float]()
    """The press was interrupted. No up, click or drag end follows."""
    on_click = EventField[float, float]()
    """It was pressed and released with no drag. Gives x and y from its top-left corner."""
    on_double_click = EventField[float, float]()
    """One player clicked it twice within 0.3 seconds. Follows the second `on_click`."""
    on_drag_start = EventField[float, float]()
    """A press has moved far enough to be a drag, and so will not click."""
    on_drag = EventField[float, float]()
    """The finger moved during a drag."""
    on_drag_end = EventField[float, float]()
    """A drag ended with a lift. A cancelled one fires `on_pointer_cancel` instead."""

    def __init__(self, owner: Object) -> None:
        super().__init__(owner)
        self._control: Control | None = None
        self._pointer = Vector2()
        self._node = node = owner.__core__
        self._system = node.scene.get(UISystem)
        self._system.targets.add(self)
        node.solid = True
        node.on_destroy(lambda: self._system.forget(self))

    @property
    def ignore_events(self) -> bool:
        """Whether pointers pass through to what lies below."""
        return not self._node.solid

    @ignore_events.setter
    def ignore_events(self, ignore: bool) -> None:
        self._node.solid = not ignore
        self._system.doubt()

    @property
    def focused(self) -> bool:
        """Whether this has the current player's focus. Setting it moves or clears that focus."""
        return self._system.focus.of(self._node.scene.context.roster.current) is self

    @focused.setter
    def focused(self, focused: bool) -> None:
        self._node.require_alive()
        self._system.focus.request(self, focused)

    @property
    def local_point(self) -> Vector2:
        """Where the last pointer event was in the object's own coordinates, as its children use.

        Unlike an event's `x` and `y`, it follows rotation, scale, mirroring and the camera.
        """
        return self._pointer

    def _fire(self, event: Event[float, float], player: PlayerCore, point: Vector2) -> None:
        node = self._node
        with node.scene.as_seen_by(player):
            inside = to_scene(player, node.scene, point)
            self._pointer = (inside and node.pose.from_scene(inside)) or Vector2()
            x, y = event_point(player, node, point)
        event.call(x, y)

    @property
    def _disabled(self) -> bool:
        return self._control is not None and self._control._disabled

    @property
    def _present(self) -> bool:
        """Whether the object itself is in a state to hold a pointer or the focus."""
        return self._node.solid and not self._node.dying and self._node.shown
