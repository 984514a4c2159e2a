"""The verbs of a player's fingers."""

from __future__ import annotations

from collections.abc import Iterator

from tickwire.geometry import Point, Vector2
from tickwire.scene import Entity
from tickwire.testing.finger import FRAME, Finger, Hand, Phase, between, count_moves
from tickwire.testing.onlooker import Onlooker, Target


class TouchVerbs(Onlooker, Hand):
    def press(
        self,
        target: Target = None,
        *,
        text: str | None = None,
        at: Point | None = None,
        name: str = "",
    ) -> Finger:
        """Put a new finger down, and keep it there. Its `name` is by default its target's."""
        __tracebackhide__ = True
        aimed_at = target.name if isinstance(target, Entity) else target or text or ""
        return self._press(self._aim(target, text, at), name or aimed_at)

    def tap(
        self, target: Target = None, *, text: str | None = None, at: Point | None = None
    ) -> None:
        """Press and lift, with no time passing."""
        __tracebackhide__ = True
        self.press(target, text=text, at=at).lift()

    def drag(
        self,
        target: Target = None,
        *,
        text: str | None = None,
        at: Point | None = None,
        to: str | Entity | Point | None = None,
        by: Point | None = None,
        steps: int = 4,
        duration: float = 0.0,
    ) -> None:
        """Press, slide `to` an object or point or `by` an offset, and lift.

        The slide is `steps` moves. With a `duration`, it takes that many seconds of game time and
        moves in every frame, so that the game can measure its speed.
        """
        __tracebackhide__ = True
        if (to is None) == (by is None):
            raise TypeError("drag needs either to= or by=.")
        start = self._aim(target, text, at)
        end = self.locate(to) if isinstance(to, str | Entity) else to or start + (by or (0, 0))
        moves = count_moves(steps, duration)
        finger = self._press(start, "drag")
        finger.move_to(*end, steps=moves, duration=duration)
        finger.lift()

    def pinch(
        self,
        target: Target = None,
        *,
        at: Point | None = None,
        start: float = 100.0,
        end: float = 200.0,
        steps: int = 4,
        duration: float = 0.0,
    ) -> None:
        """Press two fingers side by side, `start` apart, move them to `end` apart, and lift.

        `steps` and `duration` are those of `drag`.
        """
        __tracebackhide__ = True
        centre, moves = self._aim(target, None, at), count_moves(steps, duration)
        sides = {side: self._press(centre + Vector2(side * start), "pinch") for side in (-0.5, 0.5)}
        for share in self._pace(moves, duration):
            gap = between(Vector2(start), Vector2(end), share).x
            for side, finger in sides.items():
                finger.move_to(*(centre + Vector2(side * gap)))
        for finger in sides.values():
            finger.lift()

    def _touch(self, phase: Phase, finger: Finger) -> None:
        __tracebackhide__ = True
        self._page.touch(phase, finger._id, finger.position)
        self.settle()

    def _cancel_touches(self, fingers: list[Finger]) -> None:
        __tracebackhide__ = True
        self._page.cancel_touches()
        self.settle()

    def _pace(self, moves: int, duration: float) -> Iterator[float]:
        __tracebackhide__ = True
        frames = round(duration / FRAME)
        for move in range(1, moves + 1):
            if due := frames * move // moves - frames * (move - 1) // moves:
                self.step(due)
            yield move / moves
