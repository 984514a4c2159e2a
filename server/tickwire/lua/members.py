"""Turns the table's rows into the functions that Lua calls, the first time that it names one.

Each such action takes the state, the Python object (None for a static) and Lua's arguments.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from tickwire.errors import suggest
from tickwire.lua.binding import classes, constructors, rows_of
from tickwire.lua.handlers import BoundEvent
from tickwire.lua.rows import Builtin, Constant, Method, Property, Row, Signal, Static
from tickwire.lua.values import Mismatch, Value, giver, kind_of, taker, unwrapped

if TYPE_CHECKING:
    from tickwire.lua.state import State

Action = Callable[..., Any]


@cache
def reader(name: str, static: bool, key: str) -> tuple[bytes, Any, bytes | None]:
    """What reading a member gives: its kind, its action or value, and its shortcut if any."""
    rows = _visible_rows(name, static)
    if key not in rows:
        verb, found = _accessor(rows, key)
        if found is None:
            raise AttributeError(unknown(name, key))
        action = _setter(name, found) if verb == "set" else _getter(name, found)
        return b"method", action, _shortcut("set" if verb == "set" else "get", found)
    row = rows[key][0]
    if isinstance(row, Constant):
        value = row.value
        return b"constant", value.encode() if isinstance(value, str) else value, None
    if isinstance(row, Property):
        return b"property", _getter(name, row), _shortcut("get", row)
    if isinstance(row, Signal):
        return b"property", _on(name, lambda state, it: state.proxy(_bind(state, row, it))), None
    return b"method", _method(name, [each for each in rows[key] if isinstance(each, Method)]), None


@cache
def writer(name: str, static: bool, key: str) -> tuple[Action, bytes | None]:
    """The action that assigns to a member, and its shortcut if any."""
    rows = _visible_rows(name, static)
    if key not in rows:
        raise AttributeError(unknown(name, key))
    row = rows[key][0]
    if isinstance(row, Signal):
        return _on(name, lambda state, it, value: _bind(state, row, it).assign(value)), None
    if not isinstance(row, Property) or row.set is None:
        raise AttributeError(f"{name}.{key} cannot be assigned to.")
    return _setter(name, row), _shortcut("set", row)


def construct(state: State, name: str, *args: Any) -> Any:
    forms = constructors(name)
    if not forms:
        raise TypeError(f"{name} is not called; use its members, with a dot.")
    form, converted = _choose(state, name, forms, args)
    return state.proxy(form.call(state.engine, *converted))


def unknown(name: str, key: str) -> str:
    """The complaint about a member that a class does not have."""
    rows = rows_of(name)
    known = [*rows, *(_accessor_names(rows) if key.startswith(("get", "set", "is")) else ())]
    if key in rows and not isinstance(classes()[name], (Static, Builtin)):
        return f"{key} belongs to each {name}, not to the class. Make one with {name}(...)."
    hint = suggest(key, known) or " It may be a part of Doriax that Tickwire does not have."
    return f"{name} has no member {key!r}.{hint}"


def misuse(label: str, forms: Sequence[Row], given: str) -> str:
    """The complaint about a call that fits none of a member's forms."""
    wanted = " or ".join(
        f"({', '.join(f'{name}: {kind}' for name, kind in form.parameters)})" for form in forms
    )
    return f"{label} takes {wanted.replace(': raw', '')}, not ({given})."


def _visible_rows(name: str, static: bool) -> dict[str, list[Row]]:
    return rows_of(name) if static == isinstance(classes()[name], Static) else {}


def _accessor_names(rows: dict[str, list[Row]]) -> dict[str, tuple[str, Property]]:
    return {
        verb + row.name[0].upper() + row.name[1:]: (verb, row)
        for row, *_ in rows.values()
        if isinstance(row, Property)
        for verb in ("get", "set" * bool(row.set), "is" * (row.result == "boolean"))
        if verb
    }


def _accessor(rows: dict[str, list[Row]], key: str) -> tuple[str, Property | None]:
    return _accessor_names(rows).get(key, ("", None))


def _shortcut(verb: str, row: Property) -> bytes | None:
    return f"{verb}{row.shortcut}".encode() if row.shortcut else None


def _bind(state: State, row: Signal, source: Any) -> BoundEvent:
    return BoundEvent(state, row.get(source), row)


def _on(name: str, action: Action) -> Action:
    """Give a static's action the object that it stands for at this moment."""
    declared = classes()[name]
    if not isinstance(declared, Static):
        return action
    return lambda state, _, *args: action(state, declared.of(state.engine), *args)


def _getter(name: str, row: Property) -> Action:
    give, get = giver(row.result), row.get
    return _on(name, lambda state, target, *ignored: give(state, get(target)))


def _setter(name: str, row: Property) -> Action:
    take, write = taker(row.result), row.set
    assert write is not None

    def assign(state: State, target: Any, *args: Any) -> None:
        given = _trimmed(args) or [None]
        if row.result == "boolean":  # By Lua's truth, as in `sign.visible = self.target`.
            given = [given[0] is not None and given[0] is not False]
        if 2 <= len(given) <= 4 and all(type(arg) in (int, float) for arg in given):
            value = Value(f"Vector{len(given)}", tuple(given))
        else:
            value = unwrapped(state, given[0])
        try:
            converted = take(state, value)
        except Mismatch:
            got = ", ".join(kind_of(unwrapped(state, arg)) for arg in given)
            wanted = row.result.removesuffix("?").replace("|", " or ")
            raise TypeError(f"{name}.{row.name} takes {wanted}, not {got}.") from None
        write(target, converted)

    return _on(name, assign)


def _method(name: str, forms: list[Method]) -> Action:
    label = f"{name}{'.' if isinstance(classes()[name], Static) else ':'}{forms[0].name}"

    def call(state: State, target: Any, *args: Any) -> Any:
        form, converted = _choose(state, label, forms, args)
        return giver(form.result)(state, form.call(target, *converted))

    return _on(name, call)


def _choose(
    state: State, label: str, forms: Sequence[Method], args: Sequence[Any]
) -> tuple[Method, list[Any]]:
    """The first form that fits. As in Doriax, a member with one form ignores extra arguments."""
    given = [unwrapped(state, arg) for arg in _trimmed(args)]
    for form in forms:
        wanted = form.parameters
        if wanted and wanted[-1].name == "...":
            wanted = wanted[:-1] + wanted[-1:] * (len(given) - len(wanted) + 1)
        if len(given) > len(wanted) and len(forms) > 1:
            continue
        padded = given + [None] * (len(wanted) - len(given))
        try:
            converted = [taker(p.type)(state, v) for p, v in zip(wanted, padded, strict=False)]
        except Mismatch:
            continue
        while len(converted) > len(given) and converted[-1] is None:
            converted.pop()
        return form, converted
    raise TypeError(misuse(label, forms, ", ".join(map(kind_of, given))))


def _trimmed(args: Sequence[Any]) -> list[Any]:
    given = list(args)
    while given and given[-1] is None:
        given.pop()
    return given
