"""Python's side of `prelude/poses.lua`: many objects' poses in one crossing."""

from __future__ import annotations

import struct
from typing import TYPE_CHECKING, Any

from tickwire.scene import Entity, Object

if TYPE_CHECKING:
    from tickwire.lua.state import State

_WRITE = struct.Struct("=qdddd")


def is_flat(entity: Entity) -> bool:
    """Whether an entity's pose is nothing more than `Object`'s, so that these may stand in."""
    kind = type(entity)
    return all(
        getattr(kind, name, None) is getattr(Object, name) for name in ("position", "rotation")
    )


def move(state: State, packed: bytes) -> None:
    """Lua has checked the numbers, so this skips the setters, which cost three times as much."""
    flat = state.flat
    for id, x, y, z, degrees in _WRITE.iter_unpack(packed):
        target = flat[id]
        target._moved[target] = None
        if x == x:  # NaN stands for no change.
            target._x = x
            target._y = y
            if (z or target.scene._has_depth) and z != target._look.get("z", 0.0):
                target.z = z
        if degrees == degrees:
            target._rotation = degrees


class Several(list[Any]):
    """Marks an action's result as that many Lua values."""


def poses(state: State, ids: bytes) -> Several:
    flat = Several()
    for id in memoryview(ids).cast("q"):
        target = state.flat.get(id)
        if target is None:  # It was read last time, and has been destroyed since.
            flat += (0.0, 0.0, 0.0, 0.0)
        else:
            flat += (target._x, target._y, target._look.get("z", 0.0), target._rotation)
    return flat
