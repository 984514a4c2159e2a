"""Draws each finger as the server knows it."""

from collections import deque
from dataclasses import dataclass

from tickwire.engine import Engine
from tickwire.scene import Circle, Line, Object, Text

_HELD, _ENDED, _CANCELLED = "#4cc9f0", "#4ade80", "#f72585"
_RADIUS = 42
_TRAIL_POINTS = 48
_MOST_LEFT_BEHIND = 16
# The shapes differ too, for those who cannot tell the colours apart.
_TICK = ((-14, 1), (-4, 11), (-4, 11), (15, -11))
_CROSS = ((-13, -13), (13, 13), (-13, 13), (13, -13))


@dataclass(slots=True)
class _Mark:
    ring: Circle
    label: Text
    trail: Line
    since: float


class Marks:
    """A ring under each held finger. An end leaves a tick, and a cancel leaves a cross."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._held: dict[int, _Mark] = {}
        self._left: deque[Object] = deque()
        engine.on_touch_start.add("marks", self._start)
        engine.on_touch_move.add("marks", self._move)
        engine.on_touch_end.add("marks", lambda id, x, y: self._leave(id, x, y, cancelled=False))
        engine.on_touch_cancel.add("marks", lambda id, x, y: self._leave(id, x, y, cancelled=True))
        engine.on_update.add("marks", self._count_seconds)

    def clear(self) -> None:
        """Wipe away the fingers that have gone."""
        while self._left:
            self._left.pop().destroy()

    def _start(self, pointer: int, x: float, y: float) -> None:
        scene = self._engine.scene
        trail = Line(scene, [(x, y)], color=_HELD, width=4, alpha=0.35)
        ring = Circle(
            scene, _RADIUS, color=f"{_HELD}33", outline=_HELD, outline_width=4, position=(x, y), z=1
        )
        label = Text(scene, f"#{pointer}", color=_HELD, font_size=16, bold=True, align="center")
        label.parent, label.position = ring, (0, -_RADIUS - 28)
        self._held[pointer] = _Mark(ring, label, trail, self._engine.time)

    def _move(self, pointer: int, x: float, y: float) -> None:
        mark = self._held[pointer]
        mark.ring.position = x, y
        mark.trail.points = (*mark.trail.points[-_TRAIL_POINTS:], (x, y))

    def _leave(self, pointer: int, x: float, y: float, *, cancelled: bool) -> None:
        mark = self._held.pop(pointer)
        mark.trail.destroy()
        color, shape = (_CANCELLED, _CROSS) if cancelled else (_ENDED, _TICK)
        ring, label = mark.ring, mark.label
        ring.position, ring.radius, ring.z = (x, y), 30, 0
        ring.color, ring.outline, ring.outline_width = f"{color}22", color, 2
        Line(ring.scene, shape, color=color, width=4, joined=False, parent=ring)
        label.text = f"#{pointer} {'cancel' if cancelled else 'end'}"
        label.color, label.font_size, label.position = color, 14, (0, -52)
        self._left.append(ring)
        if len(self._left) > _MOST_LEFT_BEHIND:
            self._left.popleft().destroy()

    def _count_seconds(self) -> None:
        for pointer, mark in self._held.items():
            if seconds := int(self._engine.time - mark.since):
                mark.label.text = f"#{pointer} · {seconds} s"
