"""The whole binding table, gathered from the files in `table/`, and looked up by name."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Iterator
from functools import cache

from tickwire.lua import table
from tickwire.lua.rows import Builtin, Class, Extend, New, Row, Static
from tickwire.scene import Entity


@cache
def classes() -> dict[str, Class]:
    """Every class by name. Each file in `table/` lists its own in `TABLE`."""
    names = sorted(module.name for module in pkgutil.iter_modules(table.__path__))
    modules = [importlib.import_module(f"{table.__name__}.{name}") for name in names]
    entries = [entry for module in modules for entry in module.TABLE]
    found = {entry.name: entry for entry in entries if isinstance(entry, Class)}
    for entry in entries:
        if isinstance(entry, Extend):
            found[entry.name].rows += entry.rows
    return found


def lineage(name: str) -> Iterator[Class]:
    """A class, then its bases."""
    while name:
        yield classes()[name]
        name = classes()[name].base


@cache
def rows_of(name: str) -> dict[str, list[Row]]:
    """A class's rows by name, inherited ones included. A name of its own hides a base's."""
    rows: dict[str, list[Row]] = {}
    for each in reversed(list(lineage(name))):
        own: dict[str, list[Row]] = {}
        for row in each.rows:
            if row.name:
                own.setdefault(row.name, []).append(row)
        rows |= own
    return rows


@cache
def constructors(name: str) -> list[New]:
    declared = classes()[name]
    own = [row for row in declared.rows if isinstance(row, New)]
    implied = []
    if (python := declared.python) is not None and issubclass(python, Entity) and declared.bare:
        implied.append(New("(scene: Scene)", lambda engine, scene: python(scene)))
    if any(each.python is Entity for each in lineage(name)):
        implied.append(New("(scene: Scene, entity: Entity)", lambda engine, scene, found: found))
    taken = {len(row.parameters) for row in own}
    return own + [row for row in implied if len(row.parameters) not in taken]


@cache
def global_names() -> tuple[str, ...]:
    """The classes that Python provides as globals."""
    return tuple(
        name
        for name, each in classes().items()
        if isinstance(each, Static) or (constructors(name) and not isinstance(each, Builtin))
    )


def class_of(value: object) -> str | None:
    """The name of the most specific class that shows a Python value."""
    python: type = type(value)
    return _class_of_type(python)


@cache
def _class_of_type(python: type) -> str | None:
    for kind in python.__mro__:
        for each in classes().values():
            if each.python is kind:
                return each.name
    return None
