"""The kinds of property that widgets declare."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import TypeVar

from tickwire.geometry import Insets, checks
from tickwire.model import Field

E = TypeVar("E", bound=IntEnum)


def sides(value: Iterable[float]) -> Insets:
    """Four numbers: left, top, right, bottom."""
    numbers = tuple(value) if isinstance(value, Iterable) else ()
    if len(numbers) != 4:
        raise ValueError(f"expected (left, top, right, bottom), not {value!r}")
    return Insets(*map(checks.number, numbers))


def margins(value: float | Iterable[float]) -> Insets:
    """One distance for every side, or four of them. None may be negative."""
    each = sides((value,) * 4 if isinstance(value, (int, float)) else value)
    return Insets(*map(checks.not_negative, each))


def member_of(kind: type[E]) -> Callable[[E], E]:
    def check(value: E) -> E:
        if value not in list(kind):
            names = ", ".join(member.name for member in kind)
            raise ValueError(f"expected one of {kind.__name__}'s {names}, not {value!r}")
        return kind(value)

    return check


def margins_field(default: float = 0.0) -> Field[Insets, float | Iterable[float]]:
    return Field(margins(default), margins)
