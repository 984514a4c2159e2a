"""A drawing's strokes: as values for the game, as plain data, and as nodes for the page."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from tickwire.geometry import Color, Point, Vector2, checks
from tickwire.model import Field, color_field, flag_field
from tickwire.scene import Entity
from tickwire.scene.trail import Trail

STEPS = 4
"""Ink is kept to a quarter of a unit, so that it is short both on the wire and as JSON."""
_FARTHEST = 1e7


class Stroke(NamedTuple):
    """One line of a drawing. `points` are in the pad's units, from its top-left corner.

    `player` drew it, and is None for a stroke that the game added or loaded.
    """

    points: tuple[Vector2, ...]
    """Measured from the pad's top-left corner."""
    color: Color
    width: float
    player: Any = None
    """Who drew it, or None if it was loaded or added by the game."""


def rounded(point: Point) -> Vector2:
    x, y = (max(-_FARTHEST, min(_FARTHEST, n)) for n in checks.point(point))
    return Vector2((x * STEPS + 0.5) // 1 / STEPS, (y * STEPS + 0.5) // 1 / STEPS)


def _in_steps(points: Iterable[Vector2]) -> list[tuple[int, int]]:
    return [(int(x * STEPS), int(y * STEPS)) for x, y in points]


class InkNode(Trail):
    feature = "ui"
    player: Any = None
    turn = 0
    """Counts up, in the order in which its pad's strokes were finished."""

    points: Field[tuple[Vector2, ...], Iterable[Vector2]] = Field((), tuple, _in_steps)
    color = color_field()
    width = Field(0.0, checks.not_negative)
    wet = flag_field(False)
    """Whether it is still being drawn."""
    artist: Field[int, int] = Field(0, int)

    def stroke(self) -> Stroke:
        return Stroke(self.points, self.color, self.width, self.player)


class Ink(Entity, node=InkNode, kind="ink"):
    """A stroke as a child of its pad, so that it is sent, grown and removed by itself."""

    __slots__ = ()
    __core__: InkNode


def to_data(stroke: Stroke) -> dict[str, Any]:
    numbers = [int(n) if n % 1 == 0 else n for point in stroke.points for n in point]
    return {"color": f"#{stroke.color.packed():08x}", "width": stroke.width, "points": numbers}


def from_data(data: Any) -> Stroke:
    if not isinstance(data, Mapping) or not data.keys() >= {"color", "width", "points"}:
        raise ValueError(f"expected a color, a width and points, as save() gives, not {data!r:.60}")
    numbers = data["points"]
    if not isinstance(numbers, Sequence) or not numbers or len(numbers) % 2:
        raise ValueError(f"expected points as x, y, x, y and so on, not {numbers!r:.60}")
    points = tuple(map(rounded, zip(numbers[::2], numbers[1::2], strict=True)))
    return Stroke(points, Color.of(data["color"]), checks.positive(data["width"]))
