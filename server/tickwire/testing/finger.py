"""One held finger, on a page or in a game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from itertools import count
from typing import Literal

from tickwire.geometry import Point, Vector2, checks

Phase = Literal["start", "move", "end", "cancel"]


class Finger:
    """A finger that is down until `lift` or `cancel`. Each verb returns once it has landed."""

    def __init__(self, hand: Hand, id: int, position: Vector2, name: str) -> None:
        self.name = name
        self._hand = hand
        self._id = id
        self._position = position

    def __repr__(self) -> str:
        return f"<Finger {self.name or self._id!r} at {self._position.x:g}, {self._position.y:g}>"

    @property
    def position(self) -> Vector2:
        return self._position

    @property
    def down(self) -> bool:
        """Whether it is still on the glass. The game may have been told to forget it."""
        return self._hand._held.get(self._id) is self

    def move_to(self, x: float, y: float, *, steps: int = 1) -> None:
        """Slide in a straight line, as `steps` separate moves."""
        __tracebackhide__ = True
        self._require_down()
        for point in path(self._position, (x, y), steps):
            self._position = point
            self._hand._touch("move", self)

    def move_by(self, dx: float, dy: float, *, steps: int = 1) -> None:
        __tracebackhide__ = True
        self.move_to(*(self._position + checks.point((dx, dy))), steps=steps)

    def lift(self) -> None:
        __tracebackhide__ = True
        self._finish("end")

    def cancel(self) -> None:
        """Have the system take this finger away, and leave the others down."""
        __tracebackhide__ = True
        self._finish("cancel")

    def _finish(self, phase: Phase) -> None:
        __tracebackhide__ = True
        self._require_down()
        del self._hand._held[self._id]
        self._hand._touch(phase, self)

    def _require_down(self) -> None:
        __tracebackhide__ = True
        if not self.down:
            raise RuntimeError(f"{self!r} was already lifted or cancelled. Press again.")


class Hand(ABC):
    """Keeps the fingers that are down, each under the smallest free id."""

    def __init__(self) -> None:
        self._held: dict[int, Finger] = {}

    @property
    def fingers(self) -> tuple[Finger, ...]:
        """The fingers that are down, oldest first."""
        return tuple(self._held.values())

    def cancel_all(self) -> None:
        """Have the system take every finger away at once, as an incoming call does."""
        __tracebackhide__ = True
        if fingers := list(self._held.values()):
            self._held.clear()
            self._cancel_touches(fingers)

    def _press(self, point: Point, name: str) -> Finger:
        __tracebackhide__ = True
        free = next(n for n in count() if n not in self._held)
        finger = self._held[free] = Finger(self, free, checks.point(point), name)
        try:
            self._touch("start", finger)
        except ValueError:  # The browser has no room for it.
            del self._held[free]
            raise
        return finger

    @abstractmethod
    def _touch(self, phase: Phase, finger: Finger) -> None: ...

    @abstractmethod
    def _cancel_touches(self, fingers: list[Finger]) -> None: ...


def path(start: Vector2, end: Point, steps: int) -> list[Vector2]:
    """Evenly spaced points after `start`, of which the last is exactly `end`."""
    if steps < 1:
        raise ValueError(f"A move takes 1 step or more, not {steps!r}.")
    goal = checks.point(end)
    return [*(start + (goal - start) * (n / steps) for n in range(1, steps)), goal]
