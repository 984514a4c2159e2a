"""Decides whether a press inside scroll views belongs to a row or to one of the views."""

from __future__ import annotations

from tickwire.geometry import Vector2
from tickwire.ui.hold import FINGER_WOBBLE, Hold
from tickwire.ui.picking import to_face, to_scene
from tickwire.ui.scrolling import Scroll, Scroller


class ScrollGrab:
    """A `Grab` that starts as the row's. A view that takes it over cancels the row's hold.

    `scrollers` are those around the row, innermost first.
    """

    def __init__(self, hold: Hold, scrollers: list[Scroller]) -> None:
        self._hold, self._scrollers = hold, scrollers
        self._player, self._scene = hold.player, hold.target._node.scene
        self._origin = Vector2()
        self._decided = self._moved = False

    @property
    def traces(self) -> bool:
        return self._hold.traces

    def press(self, x: float, y: float) -> None:
        self._origin = Vector2(x, y)
        point = to_scene(self._player, self._scene, self._origin) or Vector2()
        for scroller in self._free():
            on_bar = scroller.on_bar(point)
            if on_bar or scroller.rushing:
                self._take(scroller, scroller.bar()[1] if on_bar else 0.0)
                return
        self._hold.press(x, y)
        self._decided = self._hold.steers

    def move(self, x: float, y: float) -> None:
        if not self._decided:
            screen = self._player.view.to_screen
            self._moved |= screen(self._origin).distance(screen((x, y))) >= FINGER_WOBBLE
            if not self._moved:
                return
            if scroller := self._choose(Vector2(x, y)):
                self._hold.drop()
                self._take(scroller)
            else:
                self._decided = self._hold.has_use_for_drags
        self._hold.move(x, y)

    def release(self, x: float, y: float) -> None:
        self._hold.release(x, y)

    def cancel(self, x: float, y: float) -> None:
        self._hold.cancel(x, y)

    def _free(self) -> list[Scroller]:
        nodes = ((scroller, scroller.node) for scroller in self._scrollers)
        return [s for s, node in nodes if node.solid and node.shown and not node.held]

    def _choose(self, at: Vector2) -> Scroller | None:
        """The innermost view that can go the pointer's way, or else one that can only stretch."""
        start, end = (to_scene(self._player, self._scene, p) for p in (self._origin, at))
        row, willing = self._hold.target._node, []
        for scroller in self._free():
            before, after = (
                start and to_face(scroller.node, start),
                end and to_face(scroller.node, end),
            )
            if before is None or after is None:
                continue
            way, (least, most) = before - after, scroller.limits()
            carried = row.draggable and row.look.get("drag_axis") in (None, "xy"[scroller.axis])
            if abs(way[scroller.axis]) >= abs(way[1 - scroller.axis]) and not carried:
                if scroller.can_go(way[scroller.axis]):
                    return scroller
                if most > least:
                    willing.append(scroller)
        return willing[0] if willing else None

    def _take(self, scroller: Scroller, gearing: float = 0.0) -> None:
        self._decided = True
        if scroller.node.alive:
            view = scroller.node.handle.ui
            self._hold = Hold(view, self._player, self._hold.pointer, Scroll(scroller, gearing))
            self._hold.press(*self._origin)
