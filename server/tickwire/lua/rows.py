"""The rows that the binding table is written in.

A row's signature is its documentation, its editor definition and the rule for converting its
values. The types are those of `values.py`, a class or enum in the table, `A|B`, `T[]` and `T?`.
A row reaches the Python attribute of its own name in snake_case, unless it names another (dots
are allowed) or gives a function, which gets the Python object first.
"""

from __future__ import annotations

import enum
import re
from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from tickwire.engine import Engine

Reach = str | Callable[..., Any] | None

_SIGNATURE = re.compile(r"(?P<name>\w*)(?:\((?P<parameters>.*)\))?(?:: (?P<result>\S+))?")


class Parameter(NamedTuple):
    name: str
    type: str


def snake_case(name: str) -> str:
    """`beginContact2D` as `begin_contact_2d`, and `isUIEvent` as `is_ui_event`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


class Row:
    """One name in a class, with its parameters and the type that it gives."""

    def __init__(self, signature: str, doc: str = "") -> None:
        parts = _SIGNATURE.fullmatch(signature)
        if parts is None:
            raise ValueError(f"{signature!r} is not like name(x: number, y: number?): string.")
        listed = parts["parameters"].split(", ") if parts["parameters"] else []
        self.signature = signature
        self.name = parts["name"]
        self.parameters = [Parameter(*each.split(": ")) for each in listed]
        self.result = parts["result"] or ""
        self.doc = doc

    def _reader(self, to: Reach) -> Callable[[Any], Any]:
        return to if callable(to) else attrgetter(to or snake_case(self.name))


class Property(Row):
    """`"fontSize: number"`. It also answers to `getFontSize()` and `setFontSize(...)`.

    A boolean answers to `is...()` too. `shortcut` names its fast way in `prelude/poses.lua`.
    """

    def __init__(
        self,
        signature: str,
        get: Reach = None,
        set: Callable[[Any, Any], object] | None = None,
        *,
        readonly: bool = False,
        shortcut: str = "",
        doc: str = "",
    ) -> None:
        super().__init__(signature, doc)
        self.get = self._reader(get)
        self.set = set
        if set is None and not readonly and not callable(get):
            self.set = _writer(get or snake_case(self.name))
        self.shortcut = shortcut


class Method(Row):
    """`"seek(seconds: number): boolean"`. Rows of one name are overloads, tried in order.

    An optional argument that is left out at the end is left out in Python too. If the attribute
    is not callable, the method gives its value.
    """

    def __init__(self, signature: str, to: Reach = None, *, doc: str = "") -> None:
        super().__init__(signature, doc)
        self.call = to if callable(to) else _caller(self._reader(to))


class New(Method):
    """`"(scene: Scene)"`: a constructor, whose function gets the engine first."""


class Signal(Row):
    """`"onClick(x: number, y: number)"`: an event, or with a result, a filter or curve."""

    def __init__(self, signature: str, to: Reach = None, *, doc: str = "") -> None:
        super().__init__(signature, doc)
        self.get = self._reader(to)
        self.python_name = to.rpartition(".")[2] if isinstance(to, str) else snake_case(self.name)


class Constant(Row):
    def __init__(self, name: str, value: int | float | str) -> None:
        kind = "string" if isinstance(value, str) else "number"
        super().__init__(f"{name}: {'integer' if isinstance(value, int) else kind}")
        self.value = value


class Class:
    """How Lua sees instances of `python` and its subclasses. Their methods take a colon.

    It is a global if it has a constructor. One for an entity gets `(scene)` and
    `(scene, entity)` unless it has its own of those lengths. With `python` None it is only a base.
    """

    def __init__(
        self,
        name: str,
        python: type | None,
        rows: Iterable[Row],
        *,
        base: str = "",
        doc: str = "",
        bare: bool = True,
    ) -> None:
        self.bare = bare
        """Whether an entity of this class can be made from a scene alone."""
        self.name = name
        self.python = python
        self.rows = list(rows)
        self.base = base
        self.doc = doc


class Static(Class):
    """A global whose functions take a dot. Its rows reach what `of(engine)` gives at the time."""

    def __init__(
        self, name: str, of: Callable[[Engine], Any], rows: Iterable[Row], *, doc: str = ""
    ) -> None:
        super().__init__(name, None, rows, doc=doc)
        self.of = of


class Enum(Static):
    """Named numbers. `members` is a Python enum, or maps Lua's names to any Python values."""

    def __init__(
        self, name: str, members: type[enum.Enum] | Mapping[str, Any], *, doc: str = ""
    ) -> None:
        named = members if isinstance(members, Mapping) else members.__members__
        numbers = {
            key: int(value) if isinstance(value, int) else place
            for place, (key, value) in enumerate(named.items())
        }
        rows = [Constant(key, number) for key, number in numbers.items()]
        super().__init__(name, lambda engine: None, rows, doc=doc)
        self.to_python = {numbers[key]: value for key, value in named.items()}
        self.to_lua = {value: number for number, value in self.to_python.items()}


class Builtin(Class):
    """Describes something written in `prelude/`. A name that starts with a dot is static."""

    def __init__(self, name: str, signatures: Iterable[str], *, doc: str = "") -> None:
        listed = list(signatures)
        super().__init__(name, None, [Row(each) for each in listed if each[0] != "."], doc=doc)
        self.statics = [Row(each[1:]) for each in listed if each[0] == "."]


class Extend(NamedTuple):
    """More rows for a class that another table file declares."""

    name: str
    rows: Iterable[Row]


def _writer(path: str) -> Callable[[Any, Any], None]:
    owner, _, name = path.rpartition(".")
    if not owner:
        return lambda target, value: setattr(target, name, value)
    reach = attrgetter(owner)
    return lambda target, value: setattr(reach(target), name, value)


def _caller(read: Callable[[Any], Any]) -> Callable[..., Any]:
    def call(target: Any, *args: Any) -> Any:
        found = read(target)
        return found(*args) if callable(found) else found

    return call
