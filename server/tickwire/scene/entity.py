"""Entities, which form a tree in a scene, and the components that they carry."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from tickwire.errors import DestroyedError
from tickwire.events import EventSource

if TYPE_CHECKING:
    from tickwire.scene.scene import Scene

C = TypeVar("C", bound="Component")


class Component(EventSource):
    """State and events attached to one entity, which has at most one of each class."""

    __slots__ = ("object",)

    def __init__(self, owner: Entity) -> None:
        owner._require_alive()
        if owner._components is None:
            owner._components = {}
        if type(self) in owner._components:
            raise ValueError(f"{owner!r} already has a {type(self).__name__}.")
        super().__init__(owner.scene._guard)
        self.object = owner
        owner._components[type(self)] = self

    def _detach(self) -> None:
        """Let go of everything: the entity is being destroyed. Events can still be fired."""

    def _reframed(self) -> None:
        """React to the object's new parent or scale."""


class Entity:
    """Something in a scene. `entity` is its id, which its engine never uses again."""

    __slots__ = (
        "__weakref__",
        "_alive",
        "_children",
        "_components",
        "_dying",
        "_name",
        "_parent",
        "entity",
        "scene",
    )

    def __init__(self, scene: Scene, *, name: str = "", parent: Entity | None = None) -> None:
        if not hasattr(scene, "_admit"):
            kind = type(self).__name__
            raise TypeError(f"{kind} needs a scene first, such as engine.scene, not {scene!r}.")
        self.scene = scene
        self._name = name
        self._alive = True
        self._dying = False
        self._parent: Entity | None = None
        # Most entities have neither, and a room's memory is mostly entities.
        self._children: dict[Entity, None] | None = None
        self._components: dict[type, Component] | None = None
        self.entity = scene._admit(self)
        if parent is not None:
            self.parent = parent

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._name or self.entity!r}>"

    @property
    def name(self) -> str:
        """A label for `scene.find`, tests and error messages. It need not be unique."""
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        self._require_alive()
        self._name = name

    @property
    def alive(self) -> bool:
        return self._alive

    @property
    def parent(self) -> Entity | None:
        """The entity that this one moves, hides and dies with."""
        return self._parent

    @parent.setter
    def parent(self, parent: Entity | None) -> None:
        self._require_alive()
        if parent is not None:
            parent._require_alive()
            if parent.scene is not self.scene:
                raise ValueError(f"{self!r} cannot be a child of {parent!r} in another scene.")
            if parent is self or self in parent._ancestors():
                raise ValueError(f"{self!r} cannot be a child of itself or of its own child.")
        self._unlink()
        self._parent = parent
        if parent is not None:
            if parent._children is None:
                parent._children = {}
            parent._children[self] = None
        self._reparented()

    @property
    def children(self) -> tuple[Entity, ...]:
        return tuple(self._children or ())

    def add_child(self, child: Entity) -> None:
        child.parent = self

    def find_component(self, kind: type[C]) -> C | None:
        """This entity's component of that class, or None."""
        component: Any = self._components.get(kind) if self._components else None
        return component  # type: ignore[no-any-return]

    def get_component(self, kind: type[C]) -> C:
        """This entity's component of that class. Raises LookupError if it has none."""
        self._require_alive()
        component = self.find_component(kind)
        if component is None:
            raise LookupError(f"{self!r} has no {kind.__name__}.")
        return component

    def destroy(self) -> None:
        """Remove this entity and its children at once. Safe in any handler, and safe to repeat."""
        if self._dying:
            return
        self._dying = True
        self._destroy_children()
        components = list((self._components or {}).values())
        for component in reversed(components):
            component._detach()
        self._destroy_children()  # A handler of a component's last event may have added one.
        for component in components:
            component._remove_subscribers()
        self._alive = False
        self._components = None
        self._unlink()
        self.scene._entities.pop(self.entity)
        self._destroyed()

    @contextmanager
    def _building(self) -> Iterator[None]:
        """Wrap a constructor's checks, so that a refused entity is not left in the scene."""
        try:
            yield
        except Exception:
            self.destroy()
            raise

    def _destroy_children(self) -> None:
        for child in reversed(self.children):
            child.destroy()

    def _ancestors(self) -> Iterator[Entity]:
        entity = self._parent
        while entity is not None:
            yield entity
            entity = entity._parent

    def _unlink(self) -> None:
        if self._parent is not None and self._parent._children is not None:
            del self._parent._children[self]
        self._parent = None

    def _require_alive(self) -> None:
        if not self._alive:
            raise DestroyedError(f"{self!r} was destroyed. Check .alive before using it.")

    def _reparented(self) -> None:
        """React to a new parent."""

    def _destroyed(self) -> None:
        """React to having left the scene."""
