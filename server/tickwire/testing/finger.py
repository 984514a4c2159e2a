"""One held finger, on a page or in a game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, Generic, Literal, TypeVar

from tickwire.geometry import Point, Vector2, checks

Phase = Literal["start", "move", "end", "cancel"]

FRAME = 1 / 60


class Contact:
    """What a finger is, whether its verbs are awaited or not."""

    def __init__(self, hand: Holder[Any], id: int, position: Vector2, name: str) -> None:
        self.name = name
        self._hand = hand
        self._id = id
        self._position = position

    def __repr__(self) -> str:
        return f"<Finger {self.name or self._id!r} at {self._position.x:g}, {self._position.y:g}>"

    @property
    def position(self) -> Vector2:
        """Where it is, or where it was when it left the glass."""
        return self._position

    @property
    def down(self) -> bool:
        """Whether it is still on the glass. The game may have been told to forget it."""
        return self._hand._held.get(self._id) is self

    def _let_go(self) -> None:
        __tracebackhide__ = True
        self._require_down()
        del self._hand._held[self._id]

    def _require_down(self) -> None:
        __tracebackhide__ = True
        if not self.down:
            raise RuntimeError(f"{self!r} was already lifted or cancelled. Press again.")


class Finger(Contact):
    """A finger that is down until `lift` or `cancel`. Each verb returns once it has landed."""

    _hand: Hand

    def move_to(self, x: float, y: float, *, steps: int = 1, duration: float = 0.0) -> None:
        """Slide in a straight line to `x`, `y`, as `steps` separate moves.

        With a `duration` in seconds, the slide takes that long and moves about once a frame.
        That is game time for a player's finger, and real time for one of `Fingers`.
        """
        __tracebackhide__ = True
        self._require_down()
        start, end = self._position, checks.point((x, y))
        for share in self._hand._pace(count_moves(steps, duration), duration):
            self._position = between(start, end, share)
            self._hand._touch("move", self)

    def move_by(self, dx: float, dy: float, *, steps: int = 1, duration: float = 0.0) -> None:
        """Slide by an offset. `steps` and `duration` are those of `move_to`."""
        __tracebackhide__ = True
        self.move_to(*(self._position + checks.point((dx, dy))), steps=steps, duration=duration)

    def lift(self) -> None:
        """Take the finger off the glass."""
        __tracebackhide__ = True
        self._finish("end")

    def cancel(self) -> None:
        """Have the system take this finger away, and leave the others down."""
        __tracebackhide__ = True
        self._finish("cancel")

    def _finish(self, phase: Phase) -> None:
        __tracebackhide__ = True
        self._let_go()
        self._hand._touch(phase, self)


C = TypeVar("C", bound=Contact)


class Holder(Generic[C]):
    """Keeps the fingers that are down, each under the smallest free id."""

    def __init__(self) -> None:
        self._held: dict[int, C] = {}

    @property
    def fingers(self) -> tuple[C, ...]:
        """The fingers that are down, oldest first."""
        return tuple(self._held.values())

    def _hold(self, kind: Callable[..., C], point: Point, name: str) -> C:
        free = next(n for n in count() if n not in self._held)
        self._held[free] = kind(self, free, checks.point(point), name)
        return self._held[free]


class Hand(Holder[Finger], ABC):
    """Fingers whose verbs are plain calls."""

    def cancel_all(self) -> None:
        """Have the system take every finger away at once, as an incoming call does."""
        __tracebackhide__ = True
        if fingers := list(self._held.values()):
            self._held.clear()
            self._cancel_touches(fingers)

    def _press(self, point: Point, name: str) -> Finger:
        __tracebackhide__ = True
        finger = self._hold(Finger, point, name)
        try:
            self._touch("start", finger)
        except ValueError:  # The browser has no room for it.
            finger._let_go()
            raise
        return finger

    @abstractmethod
    def _touch(self, phase: Phase, finger: Finger) -> None: ...

    @abstractmethod
    def _cancel_touches(self, fingers: list[Finger]) -> None: ...

    @abstractmethod
    def _pace(self, moves: int, duration: float) -> Iterator[float]:
        """Let `duration` pass, and yield the share of the way, ending with 1, as each is due."""


def count_moves(steps: int, duration: float) -> int:
    """How many moves a slide is made of: `steps`, or one a frame if that is more."""
    if steps < 1:
        raise ValueError(f"A move takes 1 step or more, not {steps!r}.")
    return max(steps, round(checks.checked("duration", checks.not_negative, duration) / FRAME))


def between(start: Vector2, end: Vector2, share: float) -> Vector2:
    """A point on the way, which at a share of 1 is exactly `end`."""
    return end if share == 1 else start + (end - start) * share
