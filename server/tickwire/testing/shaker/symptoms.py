"""The rule. Input is stuck if, by some measure of some field, the interrupted future is the held
one, while lifting the finger makes it as if the finger had never pressed.

So a lift must undo what the press began. A toggle has nothing to undo, and an action on the lift
undoes nothing, so both are sound, and so is a game that has one of each.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeGuard

from tickwire.testing.shaker.pictures import COUNT, GAME, Picture, Value

_SAME = 0.02
"""How near the held future the interrupted one must be, as a share of the gap to the unpressed."""
_UNDONE = 0.25
"""How near the unpressed future the lifted one must be. It may still be slowing down."""
_LEAST_GAP = 1e-3
_SETTLED = 3
"""The first picture in which a lift has had time to take effect."""


class Measure(NamedTuple):
    """A way to reduce a field's values, in the pictures numbered `at`, to one."""

    kind: Literal["value", "speed", "activity", "acceleration"]
    at: tuple[int, ...]

    def of(self, series: Sequence[Value]) -> Value:
        values = [series[n] for n in self.at]
        if self.kind == "value":
            return values[0]
        if self.kind == "activity":
            return values[0] != values[1]
        numbers = [value for value in values if is_number(value)]
        if len(numbers) < len(values):
            return None
        if self.kind == "speed":
            return numbers[1] - numbers[0]
        return numbers[2] - 2 * numbers[1] + numbers[0]


# The clearest come first. The early pictures catch a ship that is soon stopped by a wall.
_WAITING = (
    Measure("speed", (3, 5)),
    Measure("value", (5,)),
    *(Measure("activity", at) for at in ((3, 5), (4, 5), (3, 4))),
    Measure("acceleration", (3, 4, 5)),
    Measure("speed", (0, 2)),
    Measure("activity", (0, 2)),
    Measure("acceleration", (0, 1, 2)),
)
_PRESSING_AGAIN = (
    *(Measure("speed", (0, n)) for n in (1, 2)),
    *(Measure("activity", (0, n)) for n in (1, 2)),
    Measure("value", (2,)),
)


class Spot(NamedTuple):
    """One field of one object, as `observe` takes it."""

    label: str
    field: str
    nth: int = 0


class Symptom(NamedTuple):
    spot: Spot
    measure: Measure
    stuck: Value
    """The measure in the interrupted future."""
    free: Value
    """The measure in the lifted future."""


def find(futures: Sequence[list[Picture]], *, again: bool) -> list[Symptom]:
    """Compare the interrupted, held, lifted and unpressed futures. The clearest comes first."""
    measures, found = _PRESSING_AGAIN if again else _WAITING, []
    for spot, series in _series(futures):
        interrupted, _, lifted, unpressed = (values[-1] for values in series)
        if interrupted == lifted or (interrupted == unpressed and not again):
            continue  # Whatever the finger left behind has ended by itself.
        for measure in measures:
            stuck, held, free, rest = map(measure.of, series)
            if measure.kind != "value" and None in (stuck, held, free, rest):
                continue
            if _is_stuck(stuck, held, free, rest, _SAME if again else _UNDONE) and (
                again or not _only_passing(measure, series)
            ):
                found.append(Symptom(spot, measure, stuck, free))
    # A text that is still counting does not stay at any value.
    busy = {s.spot for s in found if s.measure.kind == "activity" and s.stuck and not again}
    return sorted(
        (s for s in found if not (isinstance(s.stuck, str) and s.spot in busy)),
        key=lambda s: (
            s.spot.label == GAME,
            s.spot.label[:1].isupper() or "/" in s.spot.label,
            measures.index(s.measure),
            s.spot.field != COUNT,
            -abs(s.stuck - s.free) if is_number(s.stuck) and is_number(s.free) else 0,
        ),
    )


def may_differ(first: list[Picture], second: list[Picture]) -> list[str]:
    """The labels under which two futures show anything different."""
    labels = dict.fromkeys(label for picture in (*first, *second) for label in picture)
    pairs = list(zip(first, second, strict=True))
    return [label for label in labels if any(a.get(label) != b.get(label) for a, b in pairs)]


def is_number(value: Value) -> TypeGuard[float]:
    return type(value) in (int, float)


def _is_stuck(stuck: Value, held: Value, free: Value, rest: Value, undone: float) -> bool:
    if is_number(stuck) and is_number(held) and is_number(free) and is_number(rest):
        gap = abs(held - rest)
        near = abs(stuck - held) <= _SAME * gap and abs(free - rest) <= undone * gap
        return near and gap > _LEAST_GAP
    return stuck == held != rest == free


def _only_passing(measure: Measure, series: list[list[Value]]) -> bool:
    """Whether the lifted future is near the unpressed one only for now, as a thrown ball is."""
    _, held, free, rest = ([v for v in values if is_number(v)] for values in series)
    if not len(held) == len(free) == len(rest) == len(series[0]):
        return False
    gap = [now - calm for now, calm in zip(held, rest, strict=True)]
    left = [now - calm for now, calm in zip(free, rest, strict=True)]
    if measure.kind == "value":
        parting = abs(left[-1]) - abs(left[-2]) > _SAME * abs(gap[-1])
        return parting or abs(left[_SETTLED]) > _UNDONE * abs(gap[_SETTLED]) + _LEAST_GAP
    first, last = measure.at[0], measure.at[-1]
    gain = abs(left[last] - left[first + 1]) - abs(left[first + 1] - left[first])
    return measure.kind == "speed" and gain > _SAME * abs(gap[last] - gap[first])


def _series(futures: Sequence[list[Picture]]) -> Iterator[tuple[Spot, list[list[Value]]]]:
    """For each field that a lift changes, its value in each picture of each future."""
    for label in may_differ(futures[1], futures[2]):
        groups = [[picture.get(label, []) for picture in future] for future in futures]
        counts: list[list[Value]] = [[len(group) for group in future] for future in groups]
        yield Spot(label, COUNT), counts
        if len({count for future in counts for count in future}) > 1:
            continue  # Where objects come and go, the nth is not the same one throughout.
        for nth in range(len(groups[0][0])):
            members = [[group[nth] for group in future] for future in groups]
            if members[1] != members[2]:
                values = [[member.values() for member in future] for future in members]
                for field in values[0][0]:
                    yield Spot(label, field, nth), [[v.get(field) for v in f] for f in values]
