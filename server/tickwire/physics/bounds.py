"""Checks for the numbers that reach the 2D solver, which trusts whatever it is given."""

from collections.abc import Callable

from tickwire.geometry import Point, Vector2, checks

LARGEST = 1e9
"""Products of larger numbers can overflow inside a step."""
SMALLEST_LENGTH = 1e-3


def number(value: float) -> float:
    if abs(checks.number(value)) > LARGEST:
        raise ValueError(f"expected a number within ±{LARGEST:,.0f}, not {value!r}")
    return float(value)


def not_negative(value: float) -> float:
    return checks.not_negative(number(value))


def length(value: float) -> float:
    if checks.positive(number(value)) < SMALLEST_LENGTH:
        raise ValueError(f"expected {SMALLEST_LENGTH} or more, not {value!r}")
    return float(value)


def point(value: Point) -> Vector2:
    x, y = checks.point(value)
    return Vector2(number(x), number(y))


def between(low: float, high: float) -> Callable[[float], float]:
    def check(value: float) -> float:
        if not low <= checks.number(value) <= high:
            raise ValueError(f"expected a number from {low} to {high}, not {value!r}")
        return float(value)

    return check


def whole(low: int, high: int) -> Callable[[int], int]:
    def check(value: int) -> int:
        if checks.number(value) % 1 or not low <= value <= high:
            raise ValueError(f"expected a whole number from {low} to {high}, not {value!r}")
        return int(value)

    return check


bits = whole(0, 0xFFFF)
