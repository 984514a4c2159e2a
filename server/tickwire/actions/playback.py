"""What actions and sounds share: three states, and an event for entering each."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol, Self, overload

from tickwire.events import Event, EventField
from tickwire.scene import Component


class PlaybackComponent(Component):
    """The state has already changed when one of these events fires."""

    __slots__ = ()

    on_start = EventField[()]()
    """Also fires on resuming."""
    on_pause = EventField[()]()
    on_stop = EventField[()]()
    """Also fires on reaching the end."""


class Playing(Protocol):
    @property
    def _component(self) -> PlaybackComponent: ...
    def _require_alive(self) -> None: ...


class ComponentEvent:
    """Lets an event of an entity's component be reached from the entity itself."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, entity: None, owner: type) -> Self: ...
    @overload
    def __get__(self, entity: Playing, owner: type | None = None) -> Event[()]: ...
    def __get__(self, entity: Playing | None, owner: type | None = None) -> Any:
        if entity is None:
            return self
        entity._require_alive()
        return getattr(entity._component, self._name)

    def __set__(self, entity: Playing, value: Callable[[], object] | None) -> None:
        entity._require_alive()
        setattr(entity._component, self._name, value)
