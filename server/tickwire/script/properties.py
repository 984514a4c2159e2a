"""A Python script's properties: its class attributes, and its references to entities."""

from __future__ import annotations

import copy
import inspect
from typing import Any, Generic, Self, TypeVar, overload

from tickwire.engine.scripts import scripts_on
from tickwire.errors import suggest
from tickwire.scene import Entity
from tickwire.script.instance import ScriptInstance, find_entity

T = TypeVar("T")


class Reference(Generic[T]):
    """Declares a property that points at an entity, as in `hero = Reference(Sprite, "hero")`.

    It is set to an entity, or to the id or name of one in any scene. From `init` on it reads as
    that entity or, if `kind` is a script class, as its script of that class. Unset, it is None.
    """

    def __init__(self, kind: type[T], default: str | None = None) -> None:
        self._kind = kind
        self._default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, script: None, owner: type) -> Self: ...
    @overload
    def __get__(self, script: ScriptInstance, owner: type | None = None) -> T | None: ...
    def __get__(self, script: ScriptInstance | None, owner: type | None = None) -> Any:
        if script is None:
            return self
        target = vars(script).get(self._name, self._default)
        if target is not None and not isinstance(target, self._kind):
            target = vars(script)[self._name] = self._resolve(script, target)
        return target

    def __set__(self, script: ScriptInstance, target: T | Entity | int | str | None) -> None:
        vars(script)[self._name] = target

    def _resolve(self, script: ScriptInstance, target: Entity | int | str) -> T:
        what = f"{self._name} of {script!r}"
        try:
            entity = find_entity(script.scene, target, near=script.object)
        except (LookupError, TypeError) as error:
            raise type(error)(f"{what}: {error}") from None
        for candidate in (entity, *scripts_on(entity)):
            if isinstance(candidate, self._kind):
                return candidate
        raise TypeError(f"{what}: {entity!r} neither is nor has a {self._kind.__name__}.")


def declared(kind: type) -> dict[str, Any]:
    """A script class's properties with their defaults. One that is only annotated has `...`."""
    found: dict[str, Any] = {}
    for base in reversed(kind.__mro__):
        found |= {name: found.get(name, ...) for name in inspect.get_annotations(base)}
        found |= vars(base)
    return {
        name: default
        for name, default in found.items()
        if not name.startswith("_")
        and (isinstance(default, Reference) or not hasattr(type(default), "__get__"))
    }


def assign(script: ScriptInstance, properties: dict[str, Any], given: dict[str, Any]) -> None:
    """Give a new script its values, and its own copy of each default list, dict or set."""
    for name, default in properties.items():
        if isinstance(default, (list, dict, set)):
            setattr(script, name, copy.deepcopy(default))
    for name, value in given.items():
        if name not in properties:
            hint = suggest(name, properties) or f" Declare it in the class: {name} = {value!r}."
            raise TypeError(f"{type(script).__name__} has no property {name!r}.{hint}")
        setattr(script, name, value)
