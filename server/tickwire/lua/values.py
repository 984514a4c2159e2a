"""Converts values between the two languages, by the types that the binding table declares.

| Type | In Lua | In Python |
|---|---|---|
| `number`, `integer`, `boolean`, `string` | those | those |
| `Length` | a number, which reads as an integer when it is whole | a float |
| `Angle` | degrees, or radians if `Engine.useDegrees` is false | degrees |
| `bytes`, `char` | a string | bytes; a code point |
| `Vector2`, `Vector3`, `Vector4`, `Rect` | those | tuples |
| `Quaternion` | that | `(w, x, y, z)` |
| `Color` | a Vector4, a Vector3 or a CSS colour | 3 or 4 numbers from 0 to 1 |
| `Asset` | a file's name, perhaps after `asset://` | its name in `assets/` |
| `Entity` | an id, where 0 is none; an object will do too | the entity |
| `function`, `table`, `any` | those | a callable; a dict; whatever fits |
"""

from __future__ import annotations

import enum
import math
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from lupa.lua54 import lua_type

from tickwire.geometry import Color, Rect, Vector2
from tickwire.lua.binding import class_of, classes
from tickwire.lua.rows import Enum
from tickwire.scene import Entity

if TYPE_CHECKING:
    from tickwire.lua.state import State

Convert = Callable[["State", Any], Any]

_DEEPEST_TABLE = 32
_SIZES = {"Vector2": 2, "Vector3": 3, "Vector4": 4, "Rect": 4, "Quaternion": 4}


class Mismatch(Exception):
    """A value is not of the type that was asked for."""


class Value(NamedTuple):
    """A vector, rectangle or quaternion that came from Lua."""

    kind: str
    numbers: tuple[float, ...]


def unwrapped(state: State, raw: Any) -> Any:
    """What a Lua table stands for: a Python object, a `Value`, or else itself."""
    if lua_type(raw) != "table":
        return raw
    found = state.lua.inspect(raw)
    if found == b"table":
        return raw
    kind = found[0].decode()
    if kind == "object":
        return found[1]
    numbers = found[1 : 1 + _SIZES[kind]]
    if not all(type(number) in (int, float) for number in numbers):
        raise TypeError(f"a {kind} must hold only numbers")
    return Value(kind, numbers)


def kind_of(value: Any) -> str:
    """An unwrapped value's type, as a Lua author would name it."""
    if isinstance(value, Value):
        return value.kind
    plain = {type(None): "nil", bool: "boolean", int: "number", float: "number", bytes: "string"}
    return plain.get(type(value)) or lua_type(value) or class_of(value) or "userdata"


def _require(fits: object) -> None:
    if not fits:
        raise Mismatch


def _number(state: State, value: Any) -> float:
    _require(type(value) in (float, int))
    return float(value)


def _integer(state: State, value: Any) -> int:
    _require(type(value) is int or (type(value) is float and math.isfinite(value)))
    return int(value)


def _boolean(state: State, value: Any) -> bool:
    _require(value is None or type(value) is bool)
    return bool(value)


def _bytes(state: State, value: Any) -> bytes:
    _require(type(value) in (bytes, int, float))
    return value if type(value) is bytes else state.lua.joined(value)


def _string(state: State, value: Any) -> str:
    return _bytes(state, value).decode(errors="replace")


def _char(state: State, value: Any) -> int:
    _require(type(value) is int or len(_string(state, value)) == 1)
    return value if type(value) is int else ord(_string(state, value))


def _asset(state: State, value: Any) -> str:
    _require(type(value) is bytes)
    return _string(state, value).removeprefix("asset://").removeprefix("./").lstrip("/")


def _numbers(value: Any, *kinds: str) -> tuple[float, ...]:
    _require(isinstance(value, Value) and value.kind in kinds)
    return tuple(value.numbers)


def _color(state: State, value: Any) -> tuple[float, ...]:
    if type(value) is bytes:
        return Color.of(_string(state, value))
    return tuple(min(1.0, max(0.0, channel)) for channel in _numbers(value, "Vector3", "Vector4"))


def _quaternion(state: State, value: Any) -> tuple[float, ...]:
    if isinstance(value, Value) and value.kind == "Vector3":
        value = unwrapped(state, state.lua.fromEulerAngles(*value.numbers))
    return _numbers(value, "Quaternion")


def _entity(state: State, value: Any) -> Entity:
    if isinstance(value, Entity):
        return value
    _require(type(value) in (int, float))
    for scene in state.engine.__core__.stack.everything:
        if value in scene.nodes:
            return cast(Entity, scene.nodes[value].handle)
    why = "it may have been destroyed" if value else "that is NULL_ENTITY"
    raise LookupError(f"there is no entity {value}: {why}")


def _function(state: State, value: Any) -> Callable[..., Any]:
    _require(lua_type(value) == "function")
    return lambda *args: to_python(state, state.call(value, *(to_lua(state, a) for a in args)))


def _table(state: State, value: Any, depth: int = 0) -> dict[Any, Any]:
    _require(lua_type(value) == "table")
    if depth > _DEEPEST_TABLE:
        raise ValueError("a table that holds itself, or is nested very deeply, cannot leave Lua")
    keys = state.lua.keysOf(value).values()
    items = ((key, state.lua.item(value, key)) for key in keys)
    return {to_python(state, k, depth + 1): to_python(state, v, depth + 1) for k, v in items}


def to_python(state: State, raw: Any, depth: int = 0) -> Any:
    """Convert a value of no declared type. A table with keys 1 to n becomes a list."""
    value = unwrapped(state, raw)
    if type(value) is bytes:
        return _string(state, value)
    if isinstance(value, Value):
        make: Any = {"Vector2": Vector2._make, "Rect": Rect._make}.get(value.kind, tuple)
        return make(value.numbers)
    if lua_type(value) == "function":
        return _function(state, value)
    if lua_type(value) == "table":
        if (script := state.lua.scriptOf(value)) is not None:
            return script
        items = _table(state, value, depth)
        return list(items.values()) if list(items) == list(range(1, len(items) + 1)) else items
    return value


def to_lua(state: State, value: Any) -> Any:
    """Convert a value of no declared type. Lua never gets a Python object itself."""
    if value is None or type(value) in (bool, float) or lua_type(value):
        return value
    if isinstance(value, Integral):
        return int(value) if -(2**63) <= int(value) < 2**63 else float(value)
    if isinstance(value, Real):
        return float(value)
    if isinstance(value, (str, bytes)):
        return state.string(value)
    if isinstance(value, enum.Enum):
        return to_lua(state, value.value)
    if hasattr(getattr(value, "__core__", None), "lua_instance"):
        return value.__core__.lua_instance
    kind = "Vector4" if isinstance(value, Color) else type(value).__name__
    if kind in _SIZES:
        return _GIVE[kind](state, value)
    if class_of(value):
        return state.proxy(value)
    if isinstance(value, Mapping):
        return state.table({to_lua(state, k): to_lua(state, v) for k, v in value.items()})
    if isinstance(value, (list, tuple)):
        return state.table([to_lua(state, item) for item in value])
    if callable(value):
        return state.lua.callback(lambda state, *args: _call_back(state, value, args))
    raise TypeError(f"Lua has no counterpart of the {type(value).__name__} {value!r:.60}.")


def _call_back(state: State, fn: Callable[..., Any], args: Iterable[Any]) -> Any:
    return to_lua(state, fn(*(to_python(state, arg) for arg in args)))


def _give_numbers(kind: str, *padding: float) -> Convert:
    def give(state: State, value: Iterable[float]) -> Any:
        if hasattr(value, "w") and kind == "Quaternion":
            value = [getattr(value, field) for field in "wxyz"]
        return getattr(state.lua, kind)(*[*map(float, value), *padding][: _SIZES[kind]])

    return give


_TAKE: dict[str, Convert] = {
    "number": _number,
    "Length": _number,
    "Angle": lambda state, value: _number(state, value) * state.degrees_per_unit,
    "integer": _integer,
    "boolean": _boolean,
    "string": _string,
    "bytes": _bytes,
    "char": _char,
    "Asset": _asset,
    "Vector2": lambda state, value: Vector2(*_numbers(value, "Vector2", "Vector3")[:2]),
    "Vector3": lambda state, value: (*_numbers(value, "Vector3", "Vector2"), 0.0)[:3],
    "Vector4": lambda state, value: _numbers(value, "Vector4"),
    "Rect": lambda state, value: Rect(*_numbers(value, "Rect", "Vector4")),
    "Quaternion": _quaternion,
    "Color": _color,
    "Entity": _entity,
    "function": _function,
    "table": _table,
    "any": to_python,
    "raw": lambda state, value: value,
}

_GIVE: dict[str, Convert] = {
    "": lambda state, value: None,
    "number": lambda state, value: float(value),
    "Length": lambda state, value: int(value) if value % 1 == 0 else float(value),
    "Angle": lambda state, value: value / state.degrees_per_unit,
    "integer": lambda state, value: int(value),
    "boolean": lambda state, value: bool(value),
    "char": lambda state, value: state.string(chr(value)),
    "Asset": lambda state, value: state.string(value or ""),
    "Color": _give_numbers("Vector4", 1.0),
    "Entity": lambda state, value: getattr(value, "entity", value or 0),
    **{kind: _give_numbers(kind, 0.0) for kind in _SIZES},
}


@cache
def taker(kind: str) -> Convert:
    """Converts an unwrapped Lua value to Python, or raises Mismatch."""
    if kind.endswith("?"):
        given, nothing = taker(kind[:-1]), (None, 0) if kind == "Entity?" else (None,)
        return lambda state, value: None if value in nothing else given(state, value)
    if "|" in kind:
        return _first_of([taker(choice) for choice in kind.split("|")])
    if kind.endswith("[]"):
        return _list_of(taker(kind[:-2]))
    if kind in _TAKE:
        return _TAKE[kind]
    declared = classes()[kind]

    def take(state: State, value: Any) -> Any:
        if isinstance(declared, Enum):
            _require(type(value) in (int, float) and value in declared.to_python)
            return declared.to_python[value]
        _require(isinstance(value, declared.python or Entity))
        return value

    return take


@cache
def giver(kind: str) -> Convert:
    """Converts a Python value to Lua. Of `A|B`, Lua is given an `A`."""
    if kind.endswith("?") and kind != "Entity?":
        given = giver(kind[:-1])
        return lambda state, value: None if value is None else given(state, value)
    kind = kind.removesuffix("?").partition("|")[0]
    if kind.endswith("[]"):
        each = giver(kind[:-2])
        return lambda state, value: state.table([each(state, item) for item in value])
    declared = classes().get(kind)
    if isinstance(declared, Enum):
        return lambda state, value: declared.to_lua[value]
    return _GIVE.get(kind, to_lua)


def _first_of(choices: list[Convert]) -> Convert:
    def take(state: State, value: Any) -> Any:
        for choice in choices:
            try:
                return choice(state, value)
            except Mismatch:
                continue
        raise Mismatch

    return take


def _list_of(each: Convert) -> Convert:
    def take(state: State, value: Any) -> list[Any]:
        _require(lua_type(value) == "table")
        items = (state.lua.item(value, place + 1) for place in range(state.lua.length(value)))
        return [each(state, unwrapped(state, item)) for item in items]

    return take
