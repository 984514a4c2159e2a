"""What Lua keeps about an entity that the entity itself has no place for."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tickwire.scene import Component, Entity

if TYPE_CHECKING:
    from tickwire.lua.state import State


class Shadow(Component):
    """Put on every entity that Lua has seen. It tells Lua when the entity is destroyed.

    `notes` holds Doriax's view of things, such as a polygon's vertices as a triangle strip.
    """

    __slots__ = ("notes", "state")

    def __init__(self, owner: Entity, state: State) -> None:
        super().__init__(owner)
        self.state = state
        self.notes: dict[str, Any] = {}
        # Components detach last to first, and Lua may still hear the others' last events.
        owner._components = {Shadow: self, **(owner._components or {})}

    def _detach(self) -> None:
        self.state.release(self.object, destroyed=True)


def notes(entity: Entity) -> dict[str, Any]:
    """Lua's notes on an entity. Raises DestroyedError if it has been destroyed."""
    return entity.get_component(Shadow).notes
