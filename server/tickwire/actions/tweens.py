"""One-line animation of any properties, with nothing to clean up."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from tickwire.actions.action import ROUNDING, ActionState
from tickwire.actions.blend import Blend
from tickwire.actions.curves import EaseType
from tickwire.actions.ease import EaseLike
from tickwire.actions.timed import TimedAction, TimedNode
from tickwire.events import Event
from tickwire.model import Node
from tickwire.scene import Entity


class _Drivers(dict[tuple[str, int | None], "TweenNode"]):
    """Which tween drives each part of one entity."""

    def __init__(self, target: Node) -> None:
        pass


class TweenNode(TimedNode):
    ends: dict[str, Any]
    then: Event[()]
    delay = 0.0
    arrived = False
    blends: list[Blend] | None = None
    """What it drives. None until it first moves something."""

    def update(self, dt: float) -> None:
        super().update(dt)
        if self.state is ActionState.STOPPED and not self.wants_start and self.arrived:
            self.arrived = False
            self.then.call()
        if self.state is ActionState.STOPPED and not self.wants_start:
            self.handle.destroy()

    def step(self, advance: float) -> None:
        if self.delay > ROUNDING:
            self.delay -= advance
            self.count = max(0.0, -self.delay)
        else:
            super().step(advance)

    def sample(self, count: float) -> None:
        super().sample(count)
        self.arrived = not self.loop and count >= self.lap()

    def apply(self, target: Entity, value: float) -> None:
        if self.blends is None:
            self.blends = [Blend(target, name, None, end) for name, end in self.ends.items()]
            self._take_over(target, self.blends)
        for blend in tuple(self.blends):
            blend.apply(value)

    def destroyed(self) -> None:
        super().destroyed()
        self.then.clear()
        for blend in self.blends or ():
            drivers = blend.target.__core__.find(_Drivers) or _Drivers(self)
            for part in [part for part in drivers if drivers[part] is self]:
                del drivers[part]

    def _take_over(self, target: Entity, blends: list[Blend]) -> None:
        drivers = target.__core__.get(_Drivers)
        for part in [part for blend in blends for part in blend.parts]:
            rival, drivers[part] = drivers.get(part), self
            if rival is not None and rival is not self and rival.blends is not None:
                rival.blends = [blend for blend in rival.blends if blend.give_up(part)]
                if not rival.blends:
                    rival.handle.stop()


class Tween(TimedAction, node=TweenNode):
    """What `tween` returns. It destroys itself once it stops, and `stop()` is then harmless.

    Its own `then` or `on_stop` may call `start()` to run it again.
    """

    __core__: TweenNode

    def stop(self) -> None:
        if self.alive:
            super().stop()


def tween(
    target: Entity,
    duration: float,
    /,
    *,
    ease: EaseLike = EaseType.LINEAR,
    delay: float = 0.0,
    loop: bool = False,
    ping_pong: bool = False,
    then: Callable[[], object] | None = None,
    **properties: Any,
) -> Tween:
    """Move properties to new values, as in `tween(coin, 0.3, alpha=0, then=coin.destroy)`.

    It starts from the values that they have after `delay`, and takes them over from any earlier
    tween. `then` runs only if it reaches its end. With no properties it is a timer that dies with
    its target.
    """
    if not isinstance(target, Entity):
        raise TypeError(f"tween needs the object to change first, not {target!r}.")
    if then is not None and not callable(then):
        raise TypeError(f"then needs a function, without calling it, not {then!r}.")
    made = Tween(target.scene, target)
    node = made.__core__
    node.ends, node.then = (
        properties,
        Event(name="the end of a tween", guard=node.scene.context.guard),
    )
    with node.building():
        node.delay = node.not_negative("delay", delay)
        for name, end in properties.items():
            Blend(target, name, None, end)
        made.duration, made.ease, made.loop, made.ping_pong = duration, ease, loop, ping_pong
        if then is not None:
            node.then.add("then", then)
    made.start()
    return made
