"""The timed actions that each drive one property of their target, in 2D or 3D."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar, Unpack

from tickwire.actions.action import ActionState
from tickwire.actions.blend import Blend
from tickwire.actions.timed import TimedAction, TimedNode, TimedOptions
from tickwire.geometry import ColorLike
from tickwire.scene import Entity, Scene

V = TypeVar("V")


class PropertyNode(TimedNode):
    ends: tuple[object, object] = (None, None)
    blend: Blend | None = None

    def check_target(self, target: Entity) -> None:
        Blend(target, self.handle.__property__, *self.ends)

    def apply(self, target: Entity, value: float) -> None:
        if self.blend is None or self.blend.target is not target:
            self.blend = Blend(target, self.handle.__property__, *self.ends)
        self.blend.apply(value)

    def entered(self, state: ActionState) -> None:
        if state is ActionState.STOPPED:
            self.blend = None


class PropertyAction(TimedAction, Generic[V], node=PropertyNode):
    """Moves a property from `start` to `end`. None stands for its value as the action starts."""

    __core__: PropertyNode
    __property__: ClassVar[str]

    def __init__(
        self,
        scene: Scene,
        target: Entity | int | None = None,
        start: V | None = None,
        end: V | None = None,
        duration: float = 1.0,
        **options: Unpack[TimedOptions],
    ) -> None:
        super().__init__(scene, duration=duration, **options)
        self.__core__.ends = (start, end)
        self.__core__.configure(target=target)

    def set_action(
        self, start: V | None, end: V | None, duration: float, loop: bool = False
    ) -> None:
        """Go from `start` to `end` in `duration` seconds. None is the value that it starts with."""
        if self.target is not None:
            Blend(self.target, self.__property__, start, end)
        self.duration = duration
        self.loop = loop
        self.__core__.ends, self.__core__.blend = (start, end), None


class PositionAction(PropertyAction[Sequence[float]]):
    __property__ = "position"


class RotationAction(PropertyAction[float | Sequence[float]]):
    """In 2D it counts degrees, so 0 to 720 is two turns. In 3D it takes the shortest arc."""

    __property__ = "rotation"


class ScaleAction(PropertyAction[float | Sequence[float]]):
    __property__ = "scale"


class ColorAction(PropertyAction[ColorLike]):
    __property__ = "color"


class AlphaAction(PropertyAction[float]):
    __property__ = "alpha"
