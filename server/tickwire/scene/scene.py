"""A scene: entities, the systems that work on them, and a camera."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, TypeVar

from tickwire.errors import DestroyedError, suggest
from tickwire.events import EventSource
from tickwire.geometry import Color, ColorLike, checks
from tickwire.scene.camera import Camera, CameraType
from tickwire.scene.changes import Changes
from tickwire.scene.entity import Entity
from tickwire.scene.node import Node
from tickwire.scene.system import InputSystem, System

if TYPE_CHECKING:
    from tickwire.engine import Engine
    from tickwire.physics import PhysicsSystem

S = TypeVar("S", bound=System)


class UIEventState(IntEnum):
    """Whether a scene's widgets take input. With `NOT_SET` they do, except under `ORTHO`."""

    NOT_SET = 0
    ENABLED = 1
    DISABLED = 2


class Scene:
    """A world of entities. It runs and is seen once it is on the engine's or a player's stack."""

    __slots__ = (
        "__weakref__",
        "_alive",
        "_background",
        "_camera",
        "_changes",
        "_covered",
        "_entities",
        "_guard",
        "_has_depth",
        "_id",
        "_input_system",
        "_magnified",
        "_packed_background",
        "_systems",
        "engine",
        "name",
        "ui_events",
    )

    def __init__(self, engine: Engine, *, name: str = "") -> None:
        self.engine = engine
        self.name = name
        self.ui_events = UIEventState.NOT_SET
        self._id = next(engine._ids)
        self._guard = engine._guard
        self._alive = True
        self._entities: dict[int, Entity] = {}
        self._systems: tuple[System, ...] = ()
        self._input_system: InputSystem | None = None
        self._changes = Changes()
        self._camera: Node | None = None
        self._background: Color | None = None
        self._packed_background = 0
        # Whether a camera may have enlarged this scene so far that rounded poses would show.
        self._magnified = False
        # Whether any object has had a z. If not, Lua's moves need not look each one's up.
        self._has_depth = False
        # Whether a loading screen lies over this scene, so that its widgets take no new input.
        self._covered = False
        engine._all_scenes[self] = None

    def __repr__(self) -> str:
        return f"<Scene {self.name or self._id!r}>"

    @property
    def alive(self) -> bool:
        return self._alive

    @property
    def background(self) -> Color | None:
        """The colour behind this scene. With None, the layers below show through."""
        return self._background

    @background.setter
    def background(self, color: ColorLike | None) -> None:
        self._background = checks.checked("background", checks.optional(Color.of), color)
        self._packed_background = self._background.packed() if self._background else 0

    @property
    def camera(self) -> Node | None:
        """The camera. With None, scene coordinates are canvas coordinates."""
        return self._camera if self._camera is not None and self._camera._alive else None

    @camera.setter
    def camera(self, camera: Node | None) -> None:
        if camera is not None and getattr(camera, "scene", None) is not self:
            raise ValueError(f"The camera of {self!r} must be made in it, and {camera!r} was not.")
        self._camera = camera

    @property
    def entities(self) -> tuple[Entity, ...]:
        """Everything alive in this scene, oldest first."""
        return tuple(self._entities.values())

    @property
    def physics(self) -> PhysicsSystem:
        """This scene's gravity, ray casts and contact events."""
        return self.get_system(self.engine._physics_system)

    def get(self, entity: int) -> Entity:
        """The entity with this id. Raises LookupError if it is not alive here."""
        if entity not in self._entities:
            raise LookupError(f"{self!r} has no entity {entity!r}; it may have been destroyed.")
        return self._entities[entity]

    def find(self, name: str) -> Entity:
        """The oldest entity with this name. Raises LookupError if there is none."""
        for entity in self._entities.values():
            if entity._name == name:
                return entity
        names = (entity._name for entity in self._entities.values())
        raise LookupError(f"{self!r} has nothing named {name!r}.{suggest(name, names)}")

    def get_system(self, kind: type[S]) -> S:
        """This scene's system of that class, which is made on first use."""
        for system in self._systems:
            if type(system) is kind:
                return system
        self._require_alive()
        made = kind(self)
        self._systems = tuple(sorted((*self._systems, made), key=lambda s: s._priority))
        if isinstance(made, InputSystem):
            self._input_system = made
        return made

    def remove_subscriptions_by_tag(self, text: str) -> int:
        """Unsubscribe tags containing `text` from every component and system here."""
        return sum(source._remove_subscribers(text) for source in self._event_sources())

    def destroy(self) -> None:
        """Take this scene off every stack and destroy all that is in it, newest first."""
        if self not in self.engine._all_scenes:
            return
        del self.engine._all_scenes[self]
        self.engine.remove_scene(self)
        while doomed := [entity for entity in self._entities.values() if not entity._dying]:
            for entity in reversed(doomed):
                entity.destroy()
        self._alive = False
        for system in self._systems:
            system._close()
            system._remove_subscribers()
        self._systems, self._input_system, self._camera = (), None, None
        self._changes.clear()

    def _event_sources(self) -> list[EventSource]:
        components = (e._components.values() for e in self._entities.values() if e._components)
        return [*self._systems, *(component for group in components for component in group)]

    def _takes_ui_input(self) -> bool:
        if self._covered:
            return False
        if self.ui_events is not UIEventState.NOT_SET:
            return self.ui_events is UIEventState.ENABLED
        camera = self.camera
        return not isinstance(camera, Camera) or camera.type is CameraType.UI

    def _admit(self, entity: Entity) -> int:
        self._require_alive()
        number = next(self.engine._ids)
        self._entities[number] = entity
        return number

    def _require_alive(self) -> None:
        if not self._alive:
            raise DestroyedError(f"{self!r} was destroyed. Use engine.scene, or make a new Scene.")
