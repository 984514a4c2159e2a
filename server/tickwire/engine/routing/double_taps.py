"""Keeps the second tap of a double tap off whatever the first has put under the finger."""

from __future__ import annotations

from typing import NamedTuple
from weakref import WeakKeyDictionary, ref

from tickwire.model import Node, PlayerCore
from tickwire.scene import Node2D


class _Press(NamedTuple):
    widget: ref[object] | None
    """The handle of what it hit, if that was not the bare canvas."""
    scenes: frozenset[int]
    time: int
    """That of the frame on the screen, in the room's milliseconds."""


class DoubleTapGuard:
    """Only the page knows the real time between two taps, so it says which are second ones."""

    enabled = True

    def __init__(self) -> None:
        self._last: WeakKeyDictionary[PlayerCore, _Press] = WeakKeyDictionary()

    def admits(self, player: PlayerCore, x: float, y: float, *, second: bool) -> bool:
        """Note a press, and return whether it should count."""
        first = self._last.pop(player, None)
        if not self.enabled:
            return True
        hits = (system.widget_at(player, x, y) for system in player.input_systems())
        widget = next(filter(None, hits), None)
        if second and first is not None and _has_changed(player, first, widget):
            return False
        # What this press itself changes is stamped with the present time.
        before = int(player.context.clock.room_time * 1000) - 1
        time = before if player.seen is None else min(before, player.seen)
        scenes = frozenset(scene.id for scene in player.scenes())
        self._last[player] = _Press(ref(widget.handle) if widget else None, scenes, time)
        return True


def _has_changed(player: PlayerCore, first: _Press, widget: Node | None) -> bool:
    if first.widget is not None:
        node = getattr(first.widget(), "__core__", None)
        if not (isinstance(node, Node2D) and node.shown and node.scene in player.scenes()):
            return True
        if node is widget:
            return False
    if widget is None:
        return False
    history = widget.scene.history
    if widget.scene.id not in first.scenes or history is None:
        return True
    return not history.was_shown(widget, first.time)
