"""Checks for values that authors supply. Each returns the clean value or says what it expected."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from numbers import Real
from typing import TypeVar

from tickwire.geometry.plane import Point, Rect, Vector2

In = TypeVar("In")
Out = TypeVar("Out")

# Many objects have the same size, and can share one value.
_shared_vector = lru_cache(maxsize=256)(Vector2)


def checked(what: str, check: Callable[[In], Out], value: In) -> Out:
    """Return `check(value)`, naming `what` in any complaint."""
    try:
        return check(value)
    except (TypeError, ValueError) as error:
        raise type(error)(f"{what}: {error}") from None


def optional(check: Callable[[In], Out]) -> Callable[[In | None], Out | None]:
    return lambda value: None if value is None else check(value)


def one_of(*choices: str) -> Callable[[str], str]:
    def check(value: str) -> str:
        if value not in choices:
            raise ValueError(f"expected one of {', '.join(map(repr, choices))}, not {value!r}")
        return value

    return check


def number(value: float) -> float:
    if not isinstance(value, (float, int, Real)):
        raise TypeError(f"expected a number, not {value!r}")
    try:
        if math.isfinite(value):
            return float(value)
    except OverflowError:
        raise ValueError("expected a finite number, and this one is too large") from None
    raise ValueError(f"expected a finite number, not {value!r}")


def positive(value: float) -> float:
    if number(value) <= 0:
        raise ValueError(f"expected a number above 0, not {value!r}")
    return float(value)


def not_negative(value: float) -> float:
    if number(value) < 0:
        raise ValueError(f"expected 0 or more, not {value!r}")
    return float(value)


def fraction(value: float) -> float:
    """A number, held to 0..1."""
    return min(1.0, max(0.0, number(value)))


def text(value: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"expected text, not {value!r}; use str() or an f-string")
    return value.encode(errors="replace").decode()  # A lone surrogate cannot be sent.


def point(value: Point) -> Vector2:
    try:
        x, y = value
    except (TypeError, ValueError):
        raise TypeError(f"expected an (x, y) pair, not {value!r}") from None
    return Vector2(number(x), number(y))


def points(value: Iterable[Point]) -> tuple[Vector2, ...]:
    return tuple(map(point, value))


def size(value: Point) -> Vector2:
    return _shared_vector(*map(not_negative, point(value)))


def rect(value: Iterable[float]) -> Rect:
    numbers = tuple(map(number, value))
    if len(numbers) != 4:
        raise ValueError(f"expected (x, y, width, height), not {value!r}")
    return Rect(*numbers)
