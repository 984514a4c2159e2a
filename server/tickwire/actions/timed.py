"""Actions of a fixed duration, shaped by an easing curve."""

from __future__ import annotations

from typing import TypedDict, Unpack

from tickwire.actions.action import Action
from tickwire.actions.curves import EaseType
from tickwire.actions.ease import Ease, EaseLike
from tickwire.geometry import checks
from tickwire.scene import Entity, Scene


class TimedOptions(TypedDict, total=False):
    """The keyword arguments that every timed action takes."""

    name: str
    ease: EaseLike
    loop: bool
    ping_pong: bool
    speed: float


class TimedAction(Action):
    """Takes `time` from 0 to 1 over `duration` seconds, and `value` along its `ease`.

    With `ping_pong` it goes there and back in twice the duration. With `loop` it never ends, and
    fires no start or stop between laps. By itself it has no target, and serves as a timer.
    """

    def __init__(
        self,
        scene: Scene,
        target: Entity | int | None = None,
        *,
        duration: float = 1.0,
        **options: Unpack[TimedOptions],
    ) -> None:
        super().__init__(scene, name=options.pop("name", ""))
        self.loop = False
        self.ping_pong = False
        self._ease = Ease(guard=scene._guard)
        self._time = self._value = 0.0
        with self._building():
            self.target, self.duration = target, duration
            for option, value in options.items():
                if option not in TimedOptions.__annotations__:
                    raise TypeError(f"{type(self).__name__} takes no argument {option!r}.")
                setattr(self, option, value)

    @property
    def duration(self) -> float:
        return self._duration

    @duration.setter
    def duration(self, seconds: float) -> None:
        self._duration = self._not_negative("duration", seconds)

    @property
    def ease(self) -> Ease:
        """The curve. Assign an `EaseType`, its name or a function, or subscribe one."""
        return self._ease

    @ease.setter
    def ease(self, curve: EaseLike) -> None:
        self._require_alive()
        self._ease._use(curve)

    @property
    def function_type(self) -> EaseType:
        return self._ease.type

    @function_type.setter
    def function_type(self, kind: EaseType) -> None:
        self.ease = kind

    @property
    def time(self) -> float:
        """How far through the duration it is, from 0 to 1. It is 0 again after `on_stop`."""
        return self._time

    @property
    def value(self) -> float:
        """`ease(time)`, which some curves take below 0 or above 1."""
        return self._value

    def _lap(self) -> float:
        return self._duration * 2 if self.ping_pong else self._duration

    def _loops(self) -> bool:
        return self.loop

    def _sample(self, count: float) -> None:
        time = count / self._duration if self._duration else 1.0 + self.ping_pong
        self._time = time if time <= 1 else max(0.0, 2 - time)
        value = self._ease.call(self._time)
        if type(value) is not float or value - value:
            value = checks.checked(f"the curve of {self!r}", checks.number, value)
        self._value = value
        if self._target is not None:
            self._apply(self._target, value)

    def _apply(self, target: Entity, value: float) -> None:
        """Change the target to suit an eased value."""

    def _rewound(self) -> None:
        self._time = self._value = 0.0

    def _destroyed(self) -> None:
        super()._destroyed()
        self._ease.clear()
