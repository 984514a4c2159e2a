"""Entities that the client keeps a copy of, and the fields that it is sent."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, overload

from tickwire.geometry import Color, ColorLike
from tickwire.scene.entity import Entity

if TYPE_CHECKING:
    from tickwire.scene.scene import Scene

Out = TypeVar("Out")
In = TypeVar("In")

_SHAPING = frozenset(("size", "pivot", "radius", "points", "visible", "parent", "z", "order"))
"""The fields that layout and hit testing keep conclusions about."""


class Drawn(Generic[Out, In]):
    """Declares a property that is checked when set, and sent to the client when it changes.

    The client knows it by the same name, less any leading underscore. `wire` turns a value
    other than None into what is sent.
    """

    def __init__(
        self, default: Out, check: Callable[[In], Out], wire: Callable[[Any], object] | None = None
    ) -> None:
        self.default = default
        self.check = check
        self.wire = wire

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name.lstrip("_")

    @overload
    def __get__(self, node: None, owner: type) -> Self: ...
    @overload
    def __get__(self, node: Node, owner: type | None = None) -> Out: ...
    def __get__(self, node: Node | None, owner: type | None = None) -> Any:
        return self if node is None else node._look.get(self.name, self.default)

    def __set__(self, node: Node, value: In) -> None:
        node._require_alive()
        try:
            clean = self.check(value)
        except (TypeError, ValueError) as error:
            raise type(error)(f"{self.name} of {node!r}: {error}") from None
        if clean != node._look.get(self.name, self.default):
            node._look[self.name] = clean
            node._restyled(self.name)

    def encode(self, value: Out) -> object:
        return value if self.wire is None or value is None else self.wire(value)


def drawn_color(default: ColorLike) -> Drawn[Color, ColorLike]:
    """Declare a colour property."""
    return Drawn(Color.of(default), Color.of, Color.packed)


def drawn_optional_color() -> Drawn[Color | None, ColorLike | None]:
    """Declare a colour property that starts as None."""
    return Drawn(None, lambda value: None if value is None else Color.of(value), Color.packed)


class Node(Entity):
    """An entity that is sent to every player who sees its scene.

    `_kind` names its painter in the client. If `_feature` is set, the client first loads the
    module `web/src/<feature>/index.js`, which provides that painter.
    """

    __slots__ = ("_look",)

    _kind: ClassVar[str]
    _feature: ClassVar[str] = ""
    _fields: ClassVar[dict[str, Drawn[Any, Any]]] = {}

    def __init_subclass__(cls) -> None:
        own = {field.name: field for field in vars(cls).values() if isinstance(field, Drawn)}
        cls._fields = cls._fields | own

    def __init__(self, scene: Scene, *, name: str = "", parent: Entity | None = None) -> None:
        self._look: dict[str, Any] = {}
        super().__init__(scene, name=name)
        scene._changes.created[self] = None
        if parent is not None:
            self.parent = parent

    def _restyled(self, field: str) -> None:
        """Note that a field must be sent again."""
        changes = self.scene._changes
        if self not in changes.created:
            changes.restyled.setdefault(self, {})[field] = None
        if field in _SHAPING:
            if field == "z":
                self.scene._has_depth = True
            if self.scene._input_system is not None:
                self.scene._input_system._reshaped(self, field)

    def _encode(self, field: str) -> object:
        """A field's value as the client gets it."""
        if field == "parent":
            return self._parent.entity if isinstance(self._parent, Node) else 0
        declared = self._fields[field]
        return declared.encode(self._look.get(field, declared.default))

    def _record(self) -> dict[str, Any]:
        """Everything that the client needs to make its copy, less the defaults of the kind."""
        record = {"kind": self._kind} | {field: self._encode(field) for field in self._look}
        if self._parent is not None:
            record["parent"] = self._encode("parent")
        return record

    @classmethod
    def _defaults(cls) -> dict[str, Any]:
        fields = {name: field.encode(field.default) for name, field in cls._fields.items()}
        return fields | {"feature": cls._feature}

    def _reparented(self) -> None:
        self._restyled("parent")

    def _destroyed(self) -> None:
        changes = self.scene._changes
        changes.restyled.pop(self, None)
        if self in changes.created:
            del changes.created[self]
        else:
            changes.gone.append(self.entity)
