"""Scripts written in Python."""

from __future__ import annotations

from abc import ABCMeta
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Self

from tickwire.engine.scripts import ScriptCore, scripts_on
from tickwire.scene import Entity, Scene
from tickwire.script.properties import Reference, assign, declared
from tickwire.script.registration import Registering

_GIVEN = ("engine", "scene", "entity", "object")


class _StartsOnceBuilt(ABCMeta):
    """Lets a subclass's own `__init__` finish before its `init` runs."""

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        new: Callable[[type], Script] = cls.__new__  # type: ignore[assignment]
        script = new(cls)
        try:
            script.__init__(*args, **kwargs)  # type: ignore[misc]
        except BaseException:
            if "__core__" in vars(script):
                script.__core__.stop()
            raise
        if "__core__" not in vars(script):
            raise TypeError(f"{cls.__name__}.__init__ must call super().__init__(scene, entity).")
        script.__core__.schedule()
        return script


class _PythonScript(ScriptCore):
    def link(self) -> None:
        for name, default in self.handle.__properties__.items():
            if isinstance(default, Reference):
                getattr(self.handle, name)

    def begin(self) -> None:
        self.handle.init()

    def end(self) -> None:
        if self.started:
            self.handle.teardown()


class Script(Registering, metaclass=_StartsOnceBuilt):
    """Behaviour attached to an entity. What it registers ends when that entity does.

    `Spin(ship, speed=90)` attaches a `Spin` to `ship`, as do `Spin(scene, ship)` and
    `Spin(scene, ship.entity)`. `Spin(scene)` makes an entity for it. Keywords set properties,
    which are the class's attributes. It has `engine`, `scene`, `object`, and the id `entity`.
    """

    __properties__: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.__properties__ = {k: v for k, v in declared(cls).items() if k not in _GIVEN}

    def __init__(
        self, scene: Scene | Entity, entity: Entity | int | None = None, **properties: Any
    ) -> None:
        name = type(self).__name__
        owner = _owner_of(name, scene, entity)
        super().__init__(_PythonScript(self, owner, name))
        assign(self, self.__properties__, properties)

    def init(self) -> None:
        """Override this to register for events.

        It runs as the script is attached. Inside `setup` or a factory it runs when that returns,
        so that everything built there exists by then.
        """

    def teardown(self) -> None:
        """Override this to undo `init`. It runs once, while the entity is still alive."""

    @classmethod
    def of(cls, entity: Entity) -> Self | None:
        """The entity's first script of this class, or None."""
        return next((script for script in scripts_on(entity) if isinstance(script, cls)), None)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if hasattr(type(self), name):
                return object.__getattribute__(self, name)  # A property's own error.
            message = f"{type(self).__name__!r} object has no attribute {name!r}"
            if "__core__" not in vars(self):
                message += "; call super().__init__(scene, entity) first"
            elif not self.__core__.started:
                message += "; its init() has not run yet, and will when setup or the factory ends"
            raise AttributeError(message, name=name, obj=self)


def _owner_of(name: str, scene: Scene | Entity, entity: Entity | int | None) -> Entity:
    if isinstance(scene, Entity) and entity is None:
        return scene
    if not isinstance(scene, Scene) or not isinstance(entity, (Entity, int, type(None))):
        raise TypeError(
            f"Attach a script as {name}(object), {name}(scene, entity) or {name}(scene), "
            f"not with {scene!r} and {entity!r}."
        )
    if entity is None:
        return Entity(scene, name=name)
    if isinstance(entity, Entity) and entity.scene is not scene:
        raise ValueError(f"{name} was given {scene!r}, but {entity!r} is in {entity.scene!r}.")
    return scene.get(entity) if isinstance(entity, int) else entity
