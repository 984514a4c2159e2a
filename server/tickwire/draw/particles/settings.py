"""Declares an emitter's settings, and checks the ranges and curves that they take."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from typing import Any, Generic, Self, TypeVar, overload

from tickwire.draw.particles.plan import MAX_FRAMES, MAX_STOPS, Span, Track, amount
from tickwire.geometry import Color, ColorLike, Point, Vector2, checks

T = TypeVar("T")
In = TypeVar("In")

Range = float | tuple[float, float]
"""A number, or the two numbers between which each particle takes a random one."""
Curve = Sequence[T] | Mapping[float, T] | Callable[[float], T]
"""Values spread evenly over a life, values by their share of it, or a function of that share."""


class Setting(Generic[T, In]):
    """A checked property of an emitter. It reaches particles that are born after it is set."""

    def __init__(self, default: T, check: Callable[[In], T]) -> None:
        self.default, self._check = default, check

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, emitter: None, owner: type) -> Self: ...
    @overload
    def __get__(self, emitter: object, owner: type | None = None) -> T: ...
    def __get__(self, emitter: Any, owner: type | None = None) -> Any:
        return self if emitter is None else emitter.__core__.settings.get(self.name, self.default)

    def __set__(self, emitter: Any, value: In) -> None:
        node = emitter.__core__
        node.require_alive()
        clean = checks.checked(f"{self.name} of {emitter!r}", self._check, value)
        if clean != self.__get__(emitter):
            node.settings[self.name] = clean
            node.outdate()


class CurveSetting(Setting[Any, Any]):
    """Keeps a curve as the game wrote it, and beside it the track that pages are sent."""

    def __init__(self, numbers: Callable[[Any], Sequence[float]] = lambda value: (value,)) -> None:
        super().__init__(None, lambda curve: curve)
        self._numbers = numbers

    def __set__(self, emitter: Any, value: Curve[Any] | None) -> None:
        node, name = emitter.__core__, self.name.removesuffix("_curve")
        node.require_alive()
        track = checks.checked(f"{self.name} of {emitter!r}", checks.optional(self._track), value)
        node.curves = {key: each for key, each in (node.curves | {name: track}).items() if each}
        node.settings[self.name] = value
        node.outdate()

    def _track(self, curve: Curve[Any]) -> Track:
        if callable(curve):
            return Track.sampled(lambda share: self._numbers(curve(share)))
        if isinstance(curve, Mapping):
            if not all(0 <= checks.number(share) <= 1 for share in curve):
                raise ValueError(f"expected shares of a life, from 0 to 1, not {list(curve)}")
            return Track.through((share, self._numbers(value)) for share, value in curve.items())
        if isinstance(curve, str) or not isinstance(curve, Sequence):
            raise TypeError(f"expected a list of values, a dict or a function, not {curve!r}")
        gaps = max(1, len(curve) - 1)
        return Track.through((n / gaps, self._numbers(value)) for n, value in enumerate(curve))


def span(check: Callable[[float], float] = amount) -> Callable[[Range], Range]:
    def clean(value: Any) -> Range:
        if isinstance(value, Real):
            return check(float(value))
        if isinstance(value, str) or not isinstance(value, Sequence) or len(value) != 2:
            raise TypeError(f"expected a number or (lowest, highest), not {value!r}")
        low, high = sorted(map(check, value))
        return low, high

    return clean


def ends(value: Range) -> Span:
    return value if isinstance(value, tuple) else (value, value)


def vector(value: Point) -> Vector2:
    return Vector2(*map(amount, checks.point(value)))


def vectors(value: Any) -> Vector2 | tuple[Vector2, Vector2]:
    if _is_pair_of_values(value):
        return vector(value[0]), vector(value[1])
    return vector(value)


def colors(value: Any) -> Color | tuple[Color, Color]:
    if _is_pair_of_values(value):
        return Color.of(value[0]), Color.of(value[1])
    if isinstance(value, list) and any(isinstance(each, str) for each in value):
        raise ValueError(f"expected one colour or two, not {value!r}; for more, use palette")
    return Color.of(value)


def palette(value: Sequence[ColorLike]) -> tuple[Color, ...]:
    if isinstance(value, str) or not isinstance(value, Sequence) or len(value) > MAX_STOPS:
        raise TypeError(f"expected a list of up to {MAX_STOPS} colours, not {value!r:.60}")
    return tuple(map(Color.of, value))


def grid(value: Point) -> tuple[int, int]:
    columns, rows = checks.point(value)
    if columns % 1 or rows % 1 or min(columns, rows) < 1 or columns * rows > MAX_FRAMES:
        raise ValueError(f"expected (columns, rows) of 1 to {MAX_FRAMES} frames, not {value!r}")
    return int(columns), int(rows)


def seed(value: int) -> int:
    if checks.number(value) % 1:
        raise ValueError(f"expected a whole number, not {value!r}")
    return int(value) % 2**32


def _is_pair_of_values(value: object) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2 and not isinstance(value[0], Real)
