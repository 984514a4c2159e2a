"""Puts the difference between two values of one field into words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from tickwire.draw.particles.plan import Plan
from tickwire.draw.particles.source import Burst, Stream
from tickwire.maps.level import FLIP_DIAGONAL, FLIP_X, FLIP_Y, NUMBER
from tickwire.replay.witness import APPENDED, BLOCKS, rows_per_block

_LONGEST_SHOWN = 160
_LEAD = 20
"""How much of two long texts is shown before the place where they part."""
_FLIPS = {FLIP_X: "x", FLIP_Y: "y", FLIP_DIAGONAL: "its diagonal"}
_ORDERS = {"stream": Stream._fields, "burst": Burst._fields}


def changes(field: str, was: Any, now: Any) -> Iterator[str]:
    """A clause for each part of a field that differs. The values are plain JSON."""
    if was == now:
        return
    lists = isinstance(was, list) and isinstance(now, list) and len(was) == len(now)
    dicts = isinstance(was, dict) and isinstance(now, dict)
    # An emitter numbers its entries, as in "burst:7".
    entry, numbered, _ = field.partition(":")
    if lists and field == "pose":
        yield from _by_name(("x", "y", "rotation"), was, now)
    elif lists and field == "at":
        yield from _by_name(("position", "rotation"), (was[:3], was[3:]), (now[:3], now[3:]))
    elif lists and numbered and entry in _ORDERS:
        yield from _by_name(tuple(f"{entry} {part}" for part in _ORDERS[entry]), was, now)
    elif field == APPENDED:
        was, now = (_shown(more[1]) if more else "none" for more in (was, now))
        yield f"the points appended were {was}, and are now {now}"
    elif field.startswith("@"):
        yield f"cell ({field[1:].replace(',', ', ')}) was {_cell(was)}, and is now {_cell(now)}"
    elif dicts and "sums" in was.keys() & now.keys():
        yield from _rows(field, was, now)
    elif dicts and "sum" in was.keys() & now.keys():
        yield f"{field} differs, and is too long to show"
    elif dicts and "sum" not in was | now:
        for key in was | now:
            name = key if numbered else f"{field} {key}"
            usual = getattr(Plan(), key, None) if numbered else None  # A plan leaves these out.
            yield from changes(name, was.get(key, usual), now.get(key, usual))
    else:
        yield _values(field, was, now)


def _by_name(names: tuple[str, ...], was: Any, now: Any) -> Iterator[str]:
    for name, *pair in zip(names, was, now, strict=False):
        yield from changes(name, *pair)


def _rows(field: str, was: dict[str, Any], now: dict[str, Any]) -> Iterator[str]:
    count, size, top = now["rows"], rows_per_block(now["rows"]), now.get("top", 0)
    if (was.get("rows"), was.get("top", 0)) == (count, top):
        block = next(n for n in range(BLOCKS) if was["sums"][n : n + 1] != [now["sums"][n]])
        first, last = top + block * size, top + min((block + 1) * size, count) - 1
        rows = f"row {last}" if size == 1 else f"rows {first} to {last}"
        yield f"{field} differ, first in {rows}"
    elif "top" in now:  # A batch has its count to say so.
        yield f"{field} cover other rows"


def _cell(change: list[int] | None) -> str:
    """A change is the layer's revision, and then the cell's tile in each plane."""
    if not change:
        return "unchanged"
    flips = " and ".join(name for bit, name in _FLIPS.items() if change[1] & bit)
    return f"tile {change[1] & NUMBER}" + f" flipped in {flips}" * bool(flips)


def _values(field: str, was: Any, now: Any) -> str:
    """Both values. Two that are too long to show are shown from where they part."""
    alike = type(was) is type(now) and isinstance(was, str | list)
    if alike and max(len(repr(was)), len(repr(now))) > _LONGEST_SHOWN:
        start = _shared_length(was, now) - _LEAD * isinstance(was, str)
        if start > 0:
            field, was, now = f"{field} from index {start}", was[start:], now[start:]
    return f"{field} was {_shown(was)}, and is now {_shown(now)}"


def _shared_length(was: Sequence[Any], now: Sequence[Any]) -> int:
    pairs = enumerate(zip(was, now, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(was), len(now)))


def _shown(value: object) -> str:
    if isinstance(value, dict) and value.keys() & {"sum", "sums"}:
        return "too long to keep"
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = repr(value)
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"
