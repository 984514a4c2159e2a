"""Python's side of `prelude/poses.lua`: many objects' poses in one crossing."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tickwire.model.accelerated.motion import set_many
from tickwire.scene import Entity, Object

if TYPE_CHECKING:
    from tickwire.lua.state import State


def has_plain_pose(entity: Entity) -> bool:
    """Whether an entity's pose is nothing more than `Object`'s, so that these may stand in."""
    kind = type(entity)
    return all(
        getattr(kind, name, None) is getattr(Object, name) for name in ("position", "rotation")
    )


def move(state: State, packed: bytes) -> None:
    """Lua has checked the numbers, so this skips the setters, which cost three times as much."""
    set_many(state.poses, packed)


class Several(list[Any]):
    """Marks an action's result as that many Lua values."""


def poses(state: State, ids: bytes) -> Several:
    numbers = Several()
    for id in memoryview(ids).cast("q"):
        pose = state.poses.get(id)
        if pose is None:  # It was read last time, and has been destroyed since.
            numbers += (0.0, 0.0, 0.0, 0.0)
        else:
            numbers += (pose.x, pose.y, pose.node.look.get("z", 0.0), pose.rotation)
    return numbers
