"""Actions of a fixed duration, shaped by an easing curve."""

from __future__ import annotations

from typing import TypedDict, Unpack

from tickwire.actions.action import Action, ActionNode
from tickwire.actions.curves import EaseType
from tickwire.actions.ease import Ease, EaseLike
from tickwire.geometry import checks
from tickwire.model import Exposed, SceneCore
from tickwire.scene import Entity, Scene, set_options


class TimedOptions(TypedDict, total=False):
    """The keyword arguments that every timed action takes."""

    name: str
    ease: EaseLike
    loop: bool
    ping_pong: bool
    speed: float


class TimedNode(ActionNode):
    duration = time = value = 0.0
    loop = ping_pong = False

    def __init__(self, handle: TimedAction, scene: SceneCore, name: str) -> None:
        super().__init__(handle, scene, name)
        self.ease = Ease(guard=scene.context.guard)

    def lap(self) -> float:
        return self.duration * 2 if self.ping_pong else self.duration

    def loops(self) -> bool:
        return self.loop

    def sample(self, count: float) -> None:
        time = count / self.duration if self.duration else 1.0 + self.ping_pong
        self.time = time if time <= 1 else max(0.0, 2 - time)
        value = self.ease.call(self.time)
        if type(value) is not float or value - value:
            value = checks.checked(f"the curve of {self!r}", checks.number, value)
        self.value = value
        if self.target is not None:
            self.apply(self.target.handle, value)

    def apply(self, target: Entity, value: float) -> None:
        """Change the target to suit an eased value."""

    def rewound(self) -> None:
        self.time = self.value = 0.0

    def destroyed(self) -> None:
        super().destroyed()
        self.ease.clear()


class TimedAction(Action, node=TimedNode):
    """Takes `time` from 0 to 1 over `duration` seconds, and `value` along its `ease`.

    With `ping_pong` it goes there and back in twice the duration. With `loop` it never ends, and
    fires no start or stop between laps. By itself it has no target, and serves as a timer.
    """

    __core__: TimedNode

    duration = Exposed(check=checks.not_negative)
    """In seconds."""
    loop = Exposed[bool](writable=True)
    ping_pong = Exposed[bool](writable=True)
    function_type = Exposed[EaseType]("ease.type", writable=True)
    """The built-in easing curve that it uses."""
    time = Exposed[float]()
    """How far through the duration it is, from 0 to 1. It is 0 again after `on_stop`."""
    value = Exposed[float]()
    """`ease(time)`, which some curves take below 0 or above 1."""

    def __init__(
        self,
        scene: Scene,
        target: Entity | int | None = None,
        *,
        duration: float = 1.0,
        **options: Unpack[TimedOptions],
    ) -> None:
        super().__init__(scene, name=options.pop("name", ""))
        self.__core__.configure(target=target, duration=duration)
        set_options(self, TimedOptions, options)

    @property
    def ease(self) -> Ease:
        """The curve. Assign an `EaseType`, its name or a function, or subscribe one."""
        return self.__core__.ease

    @ease.setter
    def ease(self, curve: EaseLike) -> None:
        self.__core__.require_alive()
        self.__core__.ease._use(curve)
