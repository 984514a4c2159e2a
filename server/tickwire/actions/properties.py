"""The timed actions that each drive one property of their target, in 2D or 3D."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar, Unpack

from tickwire.actions.action import ActionState
from tickwire.actions.blend import Blend
from tickwire.actions.timed import TimedAction, TimedOptions
from tickwire.geometry import ColorLike
from tickwire.scene import Entity, Scene

V = TypeVar("V")


class PropertyAction(TimedAction, Generic[V]):
    """Moves a property from `start` to `end`. None stands for its value as the action starts."""

    _property: ClassVar[str]

    def __init__(
        self,
        scene: Scene,
        target: Entity | int | None = None,
        start: V | None = None,
        end: V | None = None,
        duration: float = 1.0,
        **options: Unpack[TimedOptions],
    ) -> None:
        self._ends = (start, end)
        self._blend: Blend | None = None
        super().__init__(scene, target, duration=duration, **options)

    def set_action(
        self, start: V | None, end: V | None, duration: float, loop: bool = False
    ) -> None:
        if self._target is not None:
            Blend(self._target, self._property, start, end)
        self.duration = duration
        self.loop = loop
        self._ends, self._blend = (start, end), None

    def _check_target(self, target: Entity) -> None:
        Blend(target, self._property, *self._ends)

    def _apply(self, target: Entity, value: float) -> None:
        if self._blend is None or self._blend.target is not target:
            self._blend = Blend(target, self._property, *self._ends)
        self._blend.apply(value)

    def _entered(self, state: ActionState) -> None:
        if state is ActionState.STOPPED:
            self._blend = None


class PositionAction(PropertyAction[Sequence[float]]):
    _property = "position"


class RotationAction(PropertyAction[float | Sequence[float]]):
    """In 2D it counts degrees, so 0 to 720 is two turns. In 3D it takes the shortest arc."""

    _property = "rotation"


class ScaleAction(PropertyAction[float | Sequence[float]]):
    _property = "scale"


class ColorAction(PropertyAction[ColorLike]):
    _property = "color"


class AlphaAction(PropertyAction[float]):
    _property = "alpha"
