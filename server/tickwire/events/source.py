"""How a class declares the events that its instances have."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, Generic, Self, TypeVar, TypeVarTuple, overload

from tickwire.events.calls import Event, Filter
from tickwire.events.delegate import Delegate
from tickwire.events.guard import CrashGuard

Args = TypeVarTuple("Args")
D = TypeVar("D", bound=Delegate[Any])
F = TypeVar("F")

ASSIGNED_TAG = "pythonFunction"


class EventSource:
    """Something with events. Each is made on first use, under the source's guard."""

    __slots__ = ("_events", "_guard")

    def __init__(self, guard: CrashGuard) -> None:
        self._guard = guard
        self._events: dict[str, Any] = {}

    def _remove_subscribers(self, tag_substring: str = "") -> int:
        """Drop the subscribers of every event here whose tag contains the text."""
        events = list(self._events.values())
        return sum(event.remove_by_tag_substring(tag_substring) for event in events)


class DelegateField(Generic[D, F]):
    """Declares an event. Assigning a function replaces only the one assigned before it."""

    kind: ClassVar[type[Delegate[Any]]]

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, source: None, owner: type) -> Self: ...
    @overload
    def __get__(self, source: EventSource, owner: type | None = None) -> D: ...
    def __get__(self, source: EventSource | None, owner: type | None = None) -> Any:
        if source is None:
            return self
        try:
            return source._events[self.name]
        except KeyError:
            event = source._events[self.name] = self.kind(name=self.name, guard=source._guard)
            return event

    def __set__(self, source: EventSource, value: D | F | None) -> None:
        event = self.__get__(source)
        if isinstance(value, Delegate):
            event._share(value)
        elif value is None:
            event.remove(ASSIGNED_TAG)
        else:
            event.add(ASSIGNED_TAG, value)


class EventField(DelegateField[Event[*Args], Callable[[*Args], object]], Generic[*Args]):
    """Declares an `Event`, as in `on_click = EventField[float, float]()`."""

    kind = Event


class FilterField(DelegateField[Filter[*Args], Callable[[*Args], bool]], Generic[*Args]):
    """Declares a `Filter`."""

    kind = Filter
