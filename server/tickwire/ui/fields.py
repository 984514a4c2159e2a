"""The kinds of property that widgets declare."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import Any, Generic, Self, TypeVar, TypeVarTuple, overload

from tickwire.events import Event, EventField
from tickwire.geometry import Insets, checks
from tickwire.scene import Component, Drawn, Entity, Node

Args = TypeVarTuple("Args")
E = TypeVar("E", bound=IntEnum)


def sides(value: Iterable[float]) -> Insets:
    """Four numbers: left, top, right, bottom."""
    numbers = tuple(value) if isinstance(value, Iterable) else ()
    if len(numbers) != 4:
        raise ValueError(f"expected (left, top, right, bottom), not {value!r}")
    return Insets(*map(checks.number, numbers))


def margins(value: float | Iterable[float]) -> Insets:
    """One distance for every side, or four of them. None may be negative."""
    each = sides((value,) * 4 if isinstance(value, (int, float)) else value)
    return Insets(*map(checks.not_negative, each))


def member_of(kind: type[E]) -> Callable[[E], E]:
    def check(value: E) -> E:
        if value not in list(kind):
            names = ", ".join(member.name for member in kind)
            raise ValueError(f"expected one of {kind.__name__}'s {names}, not {value!r}")
        return kind(value)

    return check


def drawn_flag(default: bool) -> Drawn[bool, bool]:
    return Drawn(default, bool)


def drawn_margins(default: float = 0.0) -> Drawn[Insets, float | Iterable[float]]:
    return Drawn(margins(default), margins)


class DrawnTexture(Drawn[str | None, str | None]):
    """Declares the name of an image in `assets/`, or None. A bad file is refused when set."""

    def __init__(self) -> None:
        super().__init__(None, checks.optional(checks.text))

    def __set__(self, node: Node, name: str | None) -> None:
        if isinstance(name, str):
            assets = node.scene.engine._assets
            name = assets.find(name)
            assets.image_size(name)
        super().__set__(node, name)


class ComponentEvent(Generic[*Args]):
    """Shows a component's event on its widget: `button.on_press` is the component's own."""

    def __init__(self, kind: type[Component], field: EventField[*Args]) -> None:
        self._kind = kind
        self._field = field

    @overload
    def __get__(self, widget: None, owner: type) -> Self: ...
    @overload
    def __get__(self, widget: Entity, owner: type | None = None) -> Event[*Args]: ...
    def __get__(self, widget: Entity | None, owner: type | None = None) -> Any:
        return self if widget is None else self._field.__get__(widget.get_component(self._kind))

    def __set__(
        self, widget: Entity, value: Event[*Args] | Callable[[*Args], object] | None
    ) -> None:
        self._field.__set__(widget.get_component(self._kind), value)
