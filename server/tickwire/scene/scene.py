"""A scene: entities, the systems that work on them, and a camera."""

from __future__ import annotations

from typing import Any, TypeVar

from tickwire.errors import suggest
from tickwire.geometry import Color, ColorLike, checks
from tickwire.model import Exposed, SceneCore, UIEventState
from tickwire.scene.entity import Entity

S = TypeVar("S")


class Scene:
    """A world of entities. It runs and is seen once it is on the engine's or a player's stack."""

    __slots__ = ("__core__", "__weakref__", "engine")

    alive = Exposed[bool]()
    """False once it has been destroyed."""
    name = Exposed[str](writable=True)
    ui_events = Exposed[UIEventState](writable=True)
    """Whether its widgets take input. By default they do not under a game camera."""

    def __init__(self, engine: Any, *, name: str = "") -> None:
        if not hasattr(getattr(engine, "__core__", None), "context"):
            raise TypeError(f"Scene needs the engine first, as in Scene(engine), not {engine!r}.")
        self.__core__ = SceneCore(self, engine.__core__.context, name)
        self.engine = engine

    def __repr__(self) -> str:
        return f"<Scene {self.__core__.name or self.__core__.id!r}>"

    @property
    def background(self) -> Color | None:
        """The colour behind this scene. With None, the layers below show through."""
        return self.__core__.background

    @background.setter
    def background(self, color: ColorLike | None) -> None:
        core = self.__core__
        core.background = checks.checked("background", checks.optional(Color.of), color)
        core.packed_background = core.background.packed() if core.background else 0
        core.context.stir()

    @property
    def camera(self) -> Any:
        """The `Camera` or `Camera3D`. With None, scene coordinates are canvas coordinates."""
        return self.__core__.camera and self.__core__.camera.handle

    @camera.setter
    def camera(self, camera: Entity | None) -> None:
        if camera is not None and getattr(camera, "scene", None) is not self:
            raise ValueError(f"The camera of {self!r} must be made in it, and {camera!r} was not.")
        self.__core__.chosen_camera = None if camera is None else camera.__core__
        self.__core__.context.stir()

    @property
    def entities(self) -> tuple[Entity, ...]:
        """Everything alive in this scene, oldest first."""
        return tuple([node.handle for node in self.__core__.nodes.values()])

    @property
    def physics(self) -> Any:
        """This scene's `PhysicsSystem`: its gravity, ray casts and contact events."""
        return self.get_system(self.__core__.context.classes["physics"])

    def get(self, entity: int) -> Entity:
        """The entity with this id. Raises LookupError if it is not alive here."""
        if entity not in self.__core__.nodes:
            raise LookupError(f"{self!r} has no entity {entity!r}; it may have been destroyed.")
        found: Entity = self.__core__.nodes[entity].handle
        return found

    def find(self, name: str) -> Entity:
        """The oldest entity with this name. Raises LookupError if there is none."""
        nodes = self.__core__.nodes.values()
        for node in nodes:
            if node.name == name:
                return self.get(node.id)
        hint = suggest(name, (node.name for node in nodes))
        raise LookupError(f"{self!r} has nothing named {name!r}.{hint}")

    def get_system(self, kind: type[S]) -> S:
        """This scene's system of that class, which is made on first use."""
        return self.__core__.get(kind)

    def remove_subscriptions_by_tag(self, text: str) -> int:
        """Unsubscribe tags containing `text` from every component and system here."""
        return sum(s.__events__.unsubscribe(text) for s in self.__core__.event_sources())

    def destroy(self) -> None:
        """Take this scene off every stack and destroy all that is in it, newest first."""
        self.__core__.destroy()
