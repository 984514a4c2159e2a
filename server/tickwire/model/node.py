"""The tree of a scene. A node is what stands behind the `Entity` that a game holds."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar, cast

from tickwire.errors import DestroyedError
from tickwire.events import EventSource

if TYPE_CHECKING:
    from tickwire.model.scene import SceneCore

C = TypeVar("C")


class Node:
    """An entity's state. `handle` is the game's object, and `id` is its `entity`."""

    # fmt: off
    __slots__ = (
        "alive", "children", "cleanups", "components", "dying", "handle", "id", "name", "parent",
        "scene",
    )
    # fmt: on

    def __init__(self, handle: Any, scene: SceneCore, name: str) -> None:
        scene.require_alive()
        self.handle = handle
        self.scene = scene
        self.name = name
        self.alive, self.dying = True, False
        self.parent: Node | None = None
        # Most nodes have none of these three, and a room's memory is mostly nodes.
        self.children: dict[Node, None] | None = None
        self.components: dict[type, Any] | None = None
        self.cleanups: tuple[Callable[[], object], ...] = ()
        self.id = next(scene.context.ids)
        scene.nodes[self.id] = self

    def __repr__(self) -> str:
        return repr(self.handle)

    @property
    def __core__(self) -> Node:
        """Lets a node declare a `Field`, as its handle does."""
        return self

    def require_alive(self) -> None:
        if not self.alive:
            raise DestroyedError(f"{self!r} was destroyed. Check .alive before using it.")

    @contextmanager
    def building(self) -> Iterator[None]:
        """Wrap a constructor's checks, so that a refused entity is not left in the scene."""
        try:
            yield
        except Exception:
            self.destroy()
            raise

    def configure(self, **properties: object) -> None:
        """Set a new handle's properties in order. If one is refused, the entity is destroyed."""
        with self.building():
            for name, value in properties.items():
                setattr(self.handle, name, value)

    def set_parent(self, parent: Node | None) -> None:
        self.require_alive()
        if parent is not None:
            parent.require_alive()
            if parent.scene is not self.scene:
                raise ValueError(f"{self!r} cannot be a child of {parent!r} in another scene.")
            if parent is self or self in parent.ancestors():
                raise ValueError(f"{self!r} cannot be a child of itself or of its own child.")
        self._unlink()
        self.parent = parent
        if parent is not None:
            parent.children = parent.children or {}
            parent.children[self] = None
        self.reparented()

    def ancestors(self) -> Iterator[Node]:
        node = self.parent
        while node is not None:
            yield node
            node = node.parent

    def tree(self) -> Iterator[Node]:
        """This node and all below it, parents first."""
        yield self
        for child in tuple(self.children or ()):
            yield from child.tree()

    def find(self, kind: type[C]) -> C | None:
        """This node's component of that class, or None."""
        return self.components.get(kind) if self.components else None

    def get(self, kind: type[C]) -> C:
        """This node's component of a class, which is made as `kind(node)` on first use."""
        found, make = self.find(kind), cast("Callable[[Node], C]", kind)
        return self.attach(make(self)) if found is None else found

    def attach(self, component: C) -> C:
        self.require_alive()
        self.components = self.components or {}
        if self.components.setdefault(type(component), component) is not component:
            raise ValueError(f"{self!r} already has a {type(component).__name__}.")
        return component

    def detach(self, component: object, cleanup: Callable[[], object]) -> None:
        """Take off a component, and the cleanup that it had registered."""
        del (self.components or {})[type(component)]
        self.cleanups = tuple(other for other in self.cleanups if other != cleanup)

    def on_destroy(self, cleanup: Callable[[], object], *, last: bool = False) -> None:
        """Run this when the node is destroyed, while its events can still be fired.

        The newest runs first. One that is `last` still hears the events that the others fire.
        """
        self.cleanups = (*self.cleanups, cleanup) if last else (cleanup, *self.cleanups)

    def event_sources(self) -> list[EventSource]:
        return [c for c in (self.components or {}).values() if isinstance(c, EventSource)]

    def destroy(self) -> None:
        if self.dying:
            return
        self.dying = True
        self._destroy_children()
        sources = self.event_sources() if self.components else ()
        for cleanup in self.cleanups:
            cleanup()
        self._destroy_children()  # A handler of a component's last event may have added one.
        for source in sources:
            source.__events__.unsubscribe()
        self.alive, self.components, self.cleanups = False, None, ()
        self._unlink()
        del self.scene.nodes[self.id]
        self.destroyed()

    def reparented(self) -> None:
        """React to a new parent."""

    def destroyed(self) -> None:
        """React to having left the scene."""

    def _destroy_children(self) -> None:
        for child in reversed(tuple(self.children or ())):
            child.handle.destroy()  # Through the handle, since a game may override `destroy`.

    def _unlink(self) -> None:
        if self.parent is not None and self.parent.children is not None:
            del self.parent.children[self]
            if self.scene.input_system is not None:
                self.scene.input_system.unlinked(self)
        self.parent = None
