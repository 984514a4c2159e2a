"""One-line animation of any properties, with nothing to clean up."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from tickwire.actions.action import ROUNDING, ActionState
from tickwire.actions.blend import Blend
from tickwire.actions.curves import EaseType
from tickwire.actions.ease import EaseLike
from tickwire.actions.timed import TimedAction
from tickwire.events import Event
from tickwire.scene import Entity


class Tween(TimedAction):
    """What `tween` returns. It destroys itself once it stops, and `stop()` is then harmless."""

    def __init__(self, target: Entity, delay: float, ends: dict[str, Any]) -> None:
        super().__init__(target.scene, target)
        self._ends = ends
        self._blends: dict[str, Blend] | None = None
        self._then: Event[()] = Event(name="the end of a tween", guard=target.scene._guard)
        self._arrived = False
        with self._building():
            self._delay = self._not_negative("delay", delay)
            for name, end in ends.items():
                Blend(target, name, None, end)

    def stop(self) -> None:
        if self._alive:
            super().stop()

    def _update(self, dt: float) -> None:
        super()._update(dt)
        if self._state is not ActionState.STOPPED or self._wants_start:
            return
        if self._arrived:
            self._then.call()
        self.destroy()

    def _step(self, advance: float) -> None:
        if self._delay > ROUNDING:
            self._delay -= advance
            self._count = max(0.0, -self._delay)
        else:
            super()._step(advance)

    def _sample(self, count: float) -> None:
        super()._sample(count)
        self._arrived = not self.loop and count >= self._lap()

    def _apply(self, target: Entity, value: float) -> None:
        if self._blends is None:
            self._blends = {name: Blend(target, name, None, v) for name, v in self._ends.items()}
            for name in self._blends:
                self._claim(target, name)
        for blend in tuple(self._blends.values()):
            blend.apply(value)

    def _claim(self, target: Entity, name: str) -> None:
        rival = self._system.tweened.get((target, name))
        self._system.tweened[target, name] = self
        if rival is not None and rival._blends is not None:
            del rival._blends[name]
            if not rival._blends:
                rival.stop()

    def _destroyed(self) -> None:
        super()._destroyed()
        self._then.clear()
        for name, blend in (self._blends or {}).items():
            del self._system.tweened[blend.target, name]
        self._blends = {}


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
    made = Tween(target, delay, properties)
    with made._building():
        made.duration, made.ease, made.loop, made.ping_pong = duration, ease, loop, ping_pong
        if then is not None:
            made._then.add("then", then)
    made.start()
    return made
