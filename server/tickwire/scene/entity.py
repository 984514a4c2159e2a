"""Entities, which form a tree in a scene, and the components that they carry."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, TypeVarTuple, overload

from tickwire.errors import unknown_argument
from tickwire.events import Event, EventField, EventSource
from tickwire.model import Drawable, Exposed, Node, SceneCore

if TYPE_CHECKING:
    from tickwire.scene.scene import Scene

C = TypeVar("C", bound="Component")
Args = TypeVarTuple("Args")


class Component(EventSource):
    """State and events attached to one entity, which has at most one of each class."""

    __slots__ = ("object",)

    def __init__(self, owner: Entity) -> None:
        super().__init__(owner.__core__.scene.context.guard)
        self.object = owner
        owner.__core__.attach(self)


class Entity:
    """Something in a scene. `entity` is its id, which its engine never uses again."""

    __slots__ = ("__core__", "__weakref__", "entity", "scene")
    __node__: ClassVar[type[Node]] = Node

    alive = Exposed[bool]()
    """False once it has been destroyed."""
    name = Exposed[str](check=lambda name: name)
    """A label for `scene.find`, tests and error messages. It need not be unique."""

    def __init_subclass__(
        cls, *, node: type[Node] | None = None, kind: str = "", **options: Any
    ) -> None:
        """Tickwire's own classes name the `node` behind them and, if drawn, their `kind`."""
        super().__init_subclass__(**options)
        if node or kind:
            cls.__node__ = node or type(f"{cls.__name__}Node", (cls.__node__,), {"__slots__": ()})
            if issubclass(cls.__node__, Drawable):
                cls.__node__.kind = kind or cls.__node__.kind
                cls.__node__.declare(cls.__node__, cls)

    def __init__(self, scene: Scene, *, name: str = "", parent: Entity | None = None) -> None:
        if not isinstance(getattr(scene, "__core__", None), SceneCore):
            kind = type(self).__name__
            raise TypeError(f"{kind} needs a scene first, such as engine.scene, not {scene!r}.")
        self.__core__ = self.__node__(self, scene.__core__, name)
        self.scene, self.entity = scene, self.__core__.id
        if parent is not None:
            self.parent = parent

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.__core__.name or self.__core__.id!r}>"

    @property
    def parent(self) -> Entity | None:
        """The entity that this one moves, hides and dies with."""
        return handle_of(self.__core__.parent)

    @parent.setter
    def parent(self, parent: Entity | None) -> None:
        if not isinstance(parent, Entity | None):
            raise TypeError(f"The parent of {self!r} must be an entity or None, not {parent!r}.")
        self.__core__.set_parent(None if parent is None else parent.__core__)

    @property
    def children(self) -> tuple[Entity, ...]:
        return tuple([child.handle for child in self.__core__.children or ()])

    def add_child(self, child: Entity) -> None:
        """Make this the parent of `child`."""
        child.parent = self

    def find_component(self, kind: type[C]) -> C | None:
        """This entity's component of that class, or None."""
        return self.__core__.find(kind)

    def get_component(self, kind: type[C]) -> C:
        """This entity's component of that class. Raises LookupError if it has none."""
        self.__core__.require_alive()
        component = self.__core__.find(kind)
        if component is None:
            raise LookupError(f"{self!r} has no {kind.__name__}.")
        return component

    def destroy(self) -> None:
        """Remove this entity and its children at once. Safe in any handler, and safe to repeat."""
        self.__core__.destroy()


def handle_of(node: Node | None) -> Entity | None:
    return None if node is None else node.handle


def component_named(entity: Entity, name: str, **options: Any) -> Any:
    """An entity's component of a class from a higher layer, which is made on first use."""
    kind = entity.__core__.scene.context.classes[name]
    return entity.__core__.find(kind) or kind(entity, **options)


def set_options(entity: Entity, known: type, options: Mapping[str, object]) -> None:
    """Set a constructor's keyword arguments, which must be keys of the TypedDict `known`."""
    if options:
        with entity.__core__.building():
            for option, value in options.items():
                if option not in known.__annotations__:
                    raise unknown_argument(type(entity), option)
                setattr(entity, option, value)


class ComponentEvent(Generic[*Args]):
    """Shows a component's event on its entity: `button.on_press` is the component's own."""

    def __init__(self, kind: type[Component], field: EventField[*Args]) -> None:
        self._kind = kind
        self._field = field

    @overload
    def __get__(self, entity: None, owner: type) -> Self: ...
    @overload
    def __get__(self, entity: Entity, owner: type | None = None) -> Event[*Args]: ...
    def __get__(self, entity: Entity | None, owner: type | None = None) -> Any:
        return self if entity is None else self._field.__get__(entity.get_component(self._kind))

    def __set__(
        self, entity: Entity, value: Event[*Args] | Callable[[*Args], object] | None
    ) -> None:
        self._field.__set__(entity.get_component(self._kind), value)
