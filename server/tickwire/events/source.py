"""How a class declares the events that its instances have."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, Generic, Self, TypeVar, TypeVarTuple, overload

from tickwire.events.calls import Event, Filter
from tickwire.events.delegate import Delegate, share
from tickwire.events.guard import CrashGuard

Args = TypeVarTuple("Args")
D = TypeVar("D", bound=Delegate[Any])
F = TypeVar("F")

ASSIGNED_TAG = "pythonFunction"


def _call_unless_given_a_function(event: Any, *args: Any) -> Any:
    if args and callable(args[0]):
        raise TypeError(
            f"{event.name}(function) would fire the event. To subscribe, write "
            f'{event.name}.add("a tag", function).'
        )
    return event.call(*args)


class BuiltInEvent(Event[*Args], Generic[*Args]):
    __slots__ = ()
    __call__ = _call_unless_given_a_function  # type: ignore[assignment]


class BuiltInFilter(Filter[*Args], Generic[*Args]):
    __slots__ = ()
    __call__ = _call_unless_given_a_function  # type: ignore[assignment]


class EventTable(dict[str, Any]):
    """The events of one source, by name. Each is made on first use, under `guard`."""

    __slots__ = ("guard",)

    def __init__(self, guard: CrashGuard) -> None:
        self.guard = guard

    def unsubscribe(self, text: str = "", spared: tuple[str, ...] = ()) -> int:
        """Drop every subscriber whose tag contains the text, and return how many there were."""
        events = [event for name, event in self.items() if name not in spared]
        return sum(event.remove_by_tag_substring(text) for event in events)


class EventSource:
    """Something with events."""

    __slots__ = ("__events__",)

    def __init__(self, guard: CrashGuard) -> None:
        self.__events__ = EventTable(guard)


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
        events = source.__events__
        if (event := events.get(self.name)) is None:
            event = events[self.name] = self.kind(name=self.name, guard=events.guard)
        return event

    def __set__(self, source: EventSource, value: D | F | None) -> None:
        event = self.__get__(source)
        if isinstance(value, Delegate):
            share(event, value)
        elif value is None:
            event.remove(ASSIGNED_TAG)
        else:
            event.add(ASSIGNED_TAG, value)


class EventField(DelegateField[Event[*Args], Callable[[*Args], object]], Generic[*Args]):
    """Declares an `Event`, as in `on_click = EventField[float, float]()`."""

    kind = BuiltInEvent


class FilterField(DelegateField[Filter[*Args], Callable[[*Args], bool]], Generic[*Args]):
    """Declares a `Filter`."""

    kind = BuiltInFilter
