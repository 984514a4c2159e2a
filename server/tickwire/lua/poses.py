"""Python's side of `prelude/poses.lua`: many objects' poses in one crossing."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tickwire.scene import Entity, Object

if TYPE_CHECKING:
    from tickwire.lua.state import State


def is_flat(entity: Entity) -> bool:
    """Whether an entity's pose is nothing more than `Object`'s, so that these may stand in."""
    kind = type(entity)
    return all(
        getattr(kind, name, None) is getattr(Object, name) for name in ("position", "rotation")
    )


# Lua has checked the numbers, so these skip the setters, which cost three times as much.


def move(state: State, *flat: Any) -> None:
    each = iter(flat)
    for target, x, y, z in zip(each, each, each, each, strict=True):
        target._moved[target] = None
        target._x = x
        target._y = y
        if z != target._look.get("z", 0.0):
            target.z = z


def turn(state: State, *flat: Any) -> None:
    each = iter(flat)
    for target, degrees in zip(each, each, strict=True):
        target._moved[target] = None
        target._rotation = degrees


class Several(list[Any]):
    """Marks an action's result as that many Lua values."""


def poses(state: State, *targets: Object) -> Several:
    flat = Several()
    for target in targets:
        flat += (target._x + 0.0, target._y + 0.0, target._look.get("z", 0.0), target._rotation)
    return flat
