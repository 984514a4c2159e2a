"""Lua functions as subscribers, and events as Lua sees them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from lupa.lua54 import lua_type

from tickwire.events import Delegate, Owner, share, subscribe
from tickwire.lua.rows import Signal
from tickwire.lua.values import Mismatch, giver, kind_of, taker, unwrapped

if TYPE_CHECKING:
    from tickwire.lua.state import State

ASSIGNED_TAG = "luaFunction"


class Handler:
    """Calls a Lua function with an event's arguments, after `self` if it is a method."""

    __slots__ = ("_first", "_fn", "_givers", "_result", "_state")

    def __init__(self, state: State, row: Signal, fn: Any, *first: Any) -> None:
        self._state = state
        self._fn = fn
        self._first = first
        self._givers = [giver(parameter.type) for parameter in row.parameters]
        self._result = row.result

    def __repr__(self) -> str:
        return f"<Lua function at {(self._state.lua.definedAt(self._fn) or b'?').decode()}>"

    def __call__(self, *args: Any) -> Any:
        state = self._state
        if args:
            state.require_usable()
            args = tuple([give(state, arg) for give, arg in zip(self._givers, args, strict=True)])
        answer = state.call(self._fn, *self._first, *args)
        if self._result == "boolean":
            return answer is not None and answer is not False
        if self._result and type(answer) not in (int, float):
            got = kind_of(unwrapped(state, answer))
            raise state.error_at(self._fn, f"this function must return a number, not {got}")
        return answer


class BoundEvent:
    """An event together with the row that says what its arguments are."""

    __slots__ = ("_row", "_state", "event")

    def __init__(self, state: State, event: Delegate[Any], row: Signal) -> None:
        self._state = state
        self._row = row
        self.event = event

    def __repr__(self) -> str:
        return f"<event {self._row.name}>"

    def add(self, tag: str, fn: Any, *first: Any, owner: Owner | None = None) -> bool:
        if lua_type(fn) != "function":
            raise TypeError(f"{self._row.name} takes a function, not {kind_of(fn)}.")
        subscribe(self.event, tag, Handler(self._state, self._row, fn, *first), owner)
        return True

    def assign(self, raw: Any) -> None:
        """Replace the function that Lua assigned before. Given an event, become its copy."""
        value = unwrapped(self._state, raw)
        if value is None:
            self.event.remove(ASSIGNED_TAG)
        elif isinstance(value, BoundEvent):
            share(self.event, value.event)
        else:
            self.add(ASSIGNED_TAG, value)

    def call(self, *given: Any) -> Any:
        state, row = self._state, self._row
        padded = (*given, *[None] * len(row.parameters))
        try:
            args = [taker(p.type)(state, v) for p, v in zip(row.parameters, padded, strict=False)]
        except Mismatch:
            got = ", ".join(map(kind_of, given))
            raise TypeError(f"Call it as {row.signature}, not with ({got}).") from None
        event: Any = self.event
        return event.call(*args)
