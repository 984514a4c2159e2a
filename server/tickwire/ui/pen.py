"""How a pointer or the keyboard draws one stroke on a pad."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tickwire.events import Event, EventField
from tickwire.geometry import Point, Vector2
from tickwire.input import Key
from tickwire.model import PlayerCore
from tickwire.ui.control import Control, Gesture
from tickwire.ui.ink import InkNode, Stroke, rounded
from tickwire.ui.picking import to_face

if TYPE_CHECKING:
    from tickwire.ui.drawing_pad import DrawingPad

_PEN_KEYS = (Key.SPACE, Key.ENTER)
_PEN_STEPS: dict[int, Point] = {
    Key.LEFT: (-8, 0),
    Key.RIGHT: (8, 0),
    Key.UP: (0, -8),
    Key.DOWN: (0, 8),
}


class DrawingPadComponent(Control):
    """A pad's own events. Each `on_stroke_start` gets one `on_stroke_end` or `on_stroke_cancel`."""

    __slots__ = ()
    object: DrawingPad
    _traces = True

    on_stroke_start = EventField[Stroke]()
    """A player began this `Stroke`. Exactly one end or cancel follows."""
    on_stroke_end = EventField[Stroke]()
    """The `Stroke` is finished, and is now in `strokes`."""
    on_stroke_cancel = EventField[Stroke]()
    """The `Stroke` was interrupted, and its ink has been removed."""

    @property
    def _disabled(self) -> bool:
        return self.object.disabled

    def _gesture(self, point: Vector2) -> Gesture:
        return Draw(self, to_face(self._node, point) or Vector2())

    def _key_gesture(self, key: int) -> Gesture | None:
        return Draw(self, self.object.__core__.pen_point) if key in _PEN_KEYS else None

    def _uses_key(self, key: int) -> bool:
        return key in _PEN_KEYS or key in _PEN_STEPS

    def _key(self, player: PlayerCore, key: int, mods: int) -> None:
        pad = self.object.__core__
        if key in _PEN_STEPS and pad.admits(player):
            (x, y), (width, height) = pad.pen_point + _PEN_STEPS[key], self.object.size
            pad.pen = max(0, min(width, x)), max(0, min(height, y))
            if player in pad.drawing:
                pad.drawing[player].extend(pad.pen_point)


class Draw(Gesture):
    """One stroke. A player draws one at a time, so that a resting palm adds nothing."""

    def __init__(self, control: DrawingPadComponent, start: Vector2) -> None:
        self._control, self._pad, self._start = control, control.object.__core__, start
        self._context = self._pad.scene.context
        self._ink: InkNode | None = None
        self._owed: Stroke | None = None

    def begin(self, point: Vector2) -> None:
        pad, view = self._pad, self._control.object
        self._player = player = self._context.roster.current
        if player in pad.drawing or not pad.admits(player) or pad.full:
            return
        self._owed = Stroke((rounded(self._start),), view.ink_color, view.ink_width, player.handle)
        self._ink = pad.add(self._owed)
        self._ink.wet, self._ink.artist = True, player.id
        pad.drawing[player] = self
        self._control.on_stroke_start.call(self._owed)

    def move(self, point: Vector2) -> None:
        if (face := to_face(self._pad, point)) is not None:
            self.extend(face)

    def extend(self, face: Vector2) -> None:
        ink, point = self._ink, rounded(face)
        if ink is not None and ink.alive and point != ink.points[-1] and self._pad.room > 0:
            ink.append(point)
            self._pad.spend(1)

    def end(self) -> None:
        if self._ink is None or not self._ink.alive:
            self.cancel()
            return
        ink, self._ink = self._ink, None
        ink.wet, ink.turn, self._owed = False, next(self._pad.turns), ink.stroke()
        del self._pad.drawing[self._player]
        self._report(self._control.on_stroke_end)

    def cancel(self) -> None:
        self._wipe()
        self._report(self._control.on_stroke_cancel)

    def abandon(self) -> None:
        """Cancel for the game, which hears of it once the handler under way has returned."""
        self._wipe()
        self._context.dispatch.soon(self._player, None, self.cancel)

    def _wipe(self) -> None:
        if self._ink is not None:
            ink, self._ink = self._ink, None
            self._owed = ink.stroke()
            del self._pad.drawing[self._player]
            ink.destroy()

    def _report(self, event: Event[Stroke]) -> None:
        stroke, self._owed = self._owed, None
        if stroke is not None:
            event.call(stroke)
