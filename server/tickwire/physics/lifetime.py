"""What a 2D and a 3D body have in common."""

from tickwire.errors import DestroyedError
from tickwire.scene import Component, Scene


class Body(Component):
    """A component that can be destroyed on its own, while its object lives on."""

    __slots__ = ("_alive",)

    _alive: bool

    @property
    def alive(self) -> bool:
        return self._alive

    @property
    def entity(self) -> int:
        """The id of its object."""
        return self.object.entity

    @property
    def scene(self) -> Scene:
        return self.object.scene

    def _require_alive(self) -> None:
        if not self._alive:
            raise DestroyedError(
                f"The body of {self.object!r} was destroyed. Check .alive before using it."
            )
