"""Moves one property of an entity between two values: numbers, vectors, colours or turns."""

from __future__ import annotations

import math
from typing import Any

from tickwire.errors import suggest
from tickwire.geometry import Color, checks
from tickwire.scene import Box, Entity, Object

Part = tuple[str, int | None]
"""A property, and for one that has an x and a y, which of the two."""

_AXES = {"position": ("x", "y"), "size": ("width", "height")}
_PARTS: dict[str, list[Part]] = {
    **{whole: [(whole, 0), (whole, 1)] for whole in _AXES},
    **{name: [(whole, n)] for whole, names in _AXES.items() for n, name in enumerate(names)},
}


class Blend:
    """Both ends are put in the form that the property has now. An end of None is its value."""

    __slots__ = ("_end", "_name", "_start", "parts", "target")

    def __init__(self, target: Entity, name: str, start: Any, end: Any) -> None:
        now = _read(target, name)
        self.target = target
        self._name = name
        flat = isinstance(target, Object) and (
            name not in ("width", "height") or isinstance(target, Box)
        )
        self.parts = (flat and _PARTS.get(name)) or [(name, None)]
        self._start, self._end = (
            now if value is None else checks.checked(f"{name} of {target!r}", _like(now), value)
            for value in (start, end)
        )

    def give_up(self, part: Part) -> bool:
        """Leave a part to another blend, and return whether any is left."""
        if part in self.parts:
            self.parts = [other for other in self.parts if other != part]
            for whole, axis in self.parts:
                self._name = _AXES[whole][axis or 0]
                self._start, self._end = self._start[axis], self._end[axis]
        return bool(self.parts)

    def apply(self, value: float) -> None:
        try:
            setattr(self.target, self._name, self._at(value))
        except ValueError:
            # A curve's overshoot may be more than the property takes, such as a size below 0.
            setattr(self.target, self._name, self._at(min(1.0, max(0.0, value))))

    def _at(self, value: float) -> Any:
        start, end = self._start, self._end
        if value == 1:
            return end
        if isinstance(start, (int, float)):
            return start + (end - start) * value
        if _is_turn(start):
            return start.slerp(end, value)
        mixed = [a + (b - a) * value for a, b in zip(start, end, strict=True)]
        return [min(1.0, max(0.0, c)) for c in mixed] if isinstance(start, Color) else mixed


def _read(target: Entity, name: str) -> Any:
    """A property's value. Raises TypeError unless it can be set, and has values in between."""
    declared = getattr(type(target), name, None)
    if not hasattr(target, name):
        hint = suggest(name, (each for each in dir(target) if not each.startswith("_")))
        raise TypeError(f"{target!r} has no {name} to animate.{hint}")
    if isinstance(declared, property) and declared.fset is None:
        raise TypeError(f"{name} of {target!r} is read-only, so it cannot be animated.")
    value = getattr(target, name)
    if isinstance(value, bool) or not (isinstance(value, (int, float, tuple)) or _is_turn(value)):
        raise TypeError(f"{name} of {target!r} is {value!r}, not a number, vector or colour.")
    return value


def _is_turn(value: object) -> bool:
    return hasattr(value, "slerp")


def _like(now: Any) -> Any:
    if isinstance(now, Color):
        return Color.of
    if _is_turn(now):
        return type(now).of
    if isinstance(now, tuple):
        return lambda value: _vector(value, now)
    return _number


def _number(value: Any) -> float:
    if _is_turn(value):  # In two dimensions, only its angle about z is left.
        return math.degrees(2 * math.atan2(value.z, value.w))
    return checks.number(value)


def _vector(value: Any, now: tuple[float, ...]) -> tuple[float, ...]:
    """One number fills every component. A missing z is kept, and a spare one is dropped."""
    if isinstance(value, (int, float)):
        return (checks.number(value),) * len(now)
    if not hasattr(value, "__iter__") or len(given := tuple(map(checks.number, value))) < 2:
        raise TypeError(f"expected {len(now)} numbers, not {value!r}")
    return (*given, *now[len(given) :])[: len(now)]
