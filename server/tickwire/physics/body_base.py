"""What a 2D and a 3D body have in common."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, Protocol, Self, TypeVar, overload

from tickwire.errors import DestroyedError
from tickwire.geometry.checks import checked
from tickwire.physics.body_type import BodyType
from tickwire.scene import Component, Entity, Scene

T = TypeVar("T")


class Tunable(Protocol):
    _settings: dict[str, Any]

    def _require_alive(self) -> None: ...
    def _change(self, name: str, value: Any) -> None: ...


class Setting(Generic[T]):
    """Declares a checked property of a body or a shape, which is told when it changes."""

    def __init__(self, default: T, check: Callable[[T], T]) -> None:
        self.default = default
        self.check = check

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, owner: None, kind: type) -> Self: ...
    @overload
    def __get__(self, owner: Tunable, kind: type | None = None) -> T: ...
    def __get__(self, owner: Tunable | None, kind: type | None = None) -> Any:
        return self if owner is None else owner._settings.get(self.name, self.default)

    def __set__(self, owner: Tunable, value: T) -> None:
        owner._require_alive()
        clean = checked(f"{self.name} of {owner!r}", self.check, value)
        if clean != self.__get__(owner):
            owner._change(self.name, clean)


def _body_type(value: BodyType) -> BodyType:
    if value not in tuple(BodyType):
        raise ValueError(f"expected BodyType.STATIC, KINEMATIC or DYNAMIC, not {value!r}")
    return BodyType(value)


class BodyWorld(Protocol):
    @property
    def busy(self) -> bool: ...
    def remove(self, body: Any) -> None: ...


class Body(Component):
    """A component that can be destroyed on its own, while its object lives on."""

    __slots__ = ("_alive", "_settings", "_world")

    type = Setting(BodyType.STATIC, _body_type)
    """What can move it: nothing (`STATIC`), the game (`KINEMATIC`), or forces too (`DYNAMIC`)."""

    def __init__(self, owner: Entity, make_world: Callable[[], BodyWorld]) -> None:
        if owner.__core__.dying:
            raise DestroyedError(f"{owner!r} was destroyed, so it cannot be given a body.")
        self._world = make_world()
        super().__init__(owner)
        self._alive = True
        self._settings: dict[str, Any] = {}
        owner.__core__.on_destroy(self._leave)

    @property
    def alive(self) -> bool:
        """False once it has been destroyed. It can then be read, but not changed."""
        return self._alive

    @property
    def entity(self) -> int:
        """The id of its object."""
        return self.object.entity

    @property
    def scene(self) -> Scene:
        return self.object.scene

    def destroy(self) -> None:
        """Remove the body and end its contacts, but keep its object. Safe in any handler."""
        if self._alive:
            self.object.__core__.detach(self, self._leave)
            self._leave()

    def _leave(self) -> None:
        if self._alive:
            self._alive = False
            self._world.remove(self)

    def _change(self, name: str, value: Any) -> None:
        self._settings[name] = value

    def _require_readable(self) -> None:
        # An event may name a destroyed body, and its handlers need to know what that was.
        if not self._world.busy:
            self._require_alive()

    def _checked(self, what: str, check: Callable[[Any], T], value: object) -> T:
        self._require_alive()
        try:
            return check(value)
        except (TypeError, ValueError) as error:
            raise type(error)(f"{what} of {self!r}: {error}") from None

    def _require_alive(self) -> None:
        if not self._alive:
            raise DestroyedError(
                f"The body of {self.object!r} was destroyed. Check .alive before using it."
            )
