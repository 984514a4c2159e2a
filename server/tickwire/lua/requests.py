"""What the prelude asks of Python. Each function takes the state, and strings arrive as bytes."""

from __future__ import annotations

import calendar
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from tickwire.errors import suggest
from tickwire.lua import members, poses
from tickwire.lua.binding import classes, rows_of
from tickwire.lua.handlers import BoundEvent
from tickwire.lua.poses import Several
from tickwire.lua.rows import Signal
from tickwire.lua.values import kind_of, taker, unwrapped

if TYPE_CHECKING:
    from tickwire.lua.state import State
    from tickwire.script.instance import ScriptInstance

_DATE_UNITS = ("year", "month", "day", "hour", "min", "sec")


def say(line: str) -> None:
    """Print a game's line, with escapes for the characters that the terminal lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    print(line.encode(encoding, "backslashreplace").decode(encoding), flush=True)


def _text(state: State, raw: Any) -> str:
    return raw.decode(errors="replace") if type(raw) is bytes else kind_of(unwrapped(state, raw))


def _reader(state: State, name: bytes, static: bool, key: Any) -> Several:
    return Several(members.reader(name.decode(), static, _text(state, key)))


def _writer(state: State, name: bytes, static: bool, key: Any) -> Several:
    return Several(members.writer(name.decode(), static, _text(state, key)))


def _misuse(state: State, name: bytes, member: bytes, given: bytes) -> bytes:
    forms = [row for row in classes()[name.decode()].rows if not row.name]
    return members.misuse(member.decode(), forms, given.decode()).encode()


def _engine_event(state: State, name: bytes) -> Any:
    events = {key: row for key, (row, *_) in rows_of("Engine").items() if isinstance(row, Signal)}
    key = _text(state, name)
    if key not in events:
        raise LookupError(f"Engine has no event {key!r}.{suggest(key, events)}")
    return state.proxy(BoundEvent(state, events[key].get(state.engine), events[key]))


def _register(
    state: State, event: Any, tag: bytes, method: Any, self: Any, script: ScriptInstance | None
) -> None:
    bound = unwrapped(state, event)
    if not isinstance(bound, BoundEvent):
        raise TypeError(f"RegisterEvent needs an event, such as ui.onClick, not {kind_of(bound)}.")
    if script is not None:
        script.__core__.require_alive()
    bound.add(_text(state, tag), method, self, owner=script.__core__.owner if script else None)


def _number(state: State, script: ScriptInstance | None, serial: int) -> int:
    """What stands for an instance's address in its tags."""
    if script is not None:
        return script.__core__.number
    numbers = state.numbers
    return numbers.get(serial) or numbers.setdefault(
        serial, next(state.engine.__core__.context.ids)
    )


def _find_module(state: State, name: bytes, search_path: bytes) -> Any:
    return state.chunk(state.sources.module(_text(state, name), _text(state, search_path)))


def _time(state: State, date: Any = None) -> int:
    if date is None:
        return int(state.engine.__core__.clock.opened_at + state.engine.__core__.clock.real_time)
    parts = {"hour": 12, "min": 0, "sec": 0} | taker("table")(state, date)
    return calendar.timegm(tuple(parts[unit] for unit in _DATE_UNITS))


ALL: dict[str, Callable[..., Any]] = {
    "clock": lambda state: state.engine.__core__.clock.real_time,
    "construct": lambda state, name, *args: members.construct(state, name.decode(), *args),
    "engineEvent": _engine_event,
    "findModule": _find_module,
    "misuse": _misuse,
    "move": poses.move,
    "number": _number,
    "poses": poses.poses,
    "print": lambda state, line: say(_text(state, line)),
    "reader": _reader,
    "register": _register,
    "seed": lambda state: state.engine.random.getrandbits(63),
    "show": lambda state, target: state.string(repr(target)),
    "suggest": lambda s, name, known: suggest(_text(s, name), _text(s, known).split()).encode(),
    "time": _time,
    "unknown": lambda state, name, key: members.unknown(name.decode(), _text(state, key)).encode(),
    "writer": _writer,
}
