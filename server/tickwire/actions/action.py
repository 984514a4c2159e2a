"""An action's states, and the system that moves actions through them."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING

from tickwire.actions.playback import ComponentEvent, PlaybackComponent
from tickwire.events import EventField
from tickwire.geometry import checks
from tickwire.scene import Entity, Scene, System

if TYPE_CHECKING:
    from tickwire.actions.tweens import Tween

# Sixty sixtieths must make a second, however the floats round.
ROUNDING = 1e-9


class ActionState(IntEnum):
    RUNNING = 0
    PAUSED = 1
    STOPPED = 2


class ActionComponent(PlaybackComponent):
    """An action's events."""

    __slots__ = ()

    on_step = EventField[()]()
    """Fires after each update but the one that finishes the action."""


class ActionSystem(System):
    """Updates the actions that run or have a request. A stopped one costs nothing."""

    _priority = 10

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.active: dict[Action, None] = {}
        self.tweened: dict[tuple[Entity, str], Tween] = {}
        """Which tween drives each property of each target."""

    def _update(self, dt: float) -> None:
        for action in tuple(self.active):
            if action._alive:
                action._update(dt)


class Action(Entity):
    """Something that runs over time. By itself it only counts time and fires its events.

    `start`, `pause` and `stop` are requests. They take effect, and their events fire, between the
    next `on_update` and `on_post_update`. One that does not apply by then is dropped.
    """

    on_start = ComponentEvent()
    on_pause = ComponentEvent()
    on_stop = ComponentEvent()
    on_step = ComponentEvent()

    def __init__(self, scene: Scene, target: Entity | int | None = None, *, name: str = "") -> None:
        super().__init__(scene, name=name)
        self._component = ActionComponent(self)
        self._system = scene.get_system(ActionSystem)
        self._state = ActionState.STOPPED
        self._count = 0.0
        self._speed = 1.0
        self._target: Entity | None = None
        self._wants_start = self._wants_pause = self._wants_stop = False
        self._timeline: Action | None = None
        """The animation that gives this action its time, in place of the system."""
        self.owned_target = False
        """Whether destroying this action destroys its target too."""
        with self._building():
            self.target = target

    def start(self) -> None:
        """Start from the beginning, or resume. After `stop()` in the same frame, it restarts."""
        self._require_alive()
        if self._target is not None:
            self._target._require_alive()
        self._wants_start, self._wants_pause = True, False
        self._system.active[self] = None

    def pause(self) -> None:
        self._require_alive()
        self._wants_pause = True
        self._system.active[self] = None

    def stop(self) -> None:
        """Stop and rewind. The target stays as it is."""
        self._require_alive()
        self._wants_stop, self._wants_start, self._wants_pause = True, False, False
        self._system.active[self] = None

    @property
    def state(self) -> ActionState:
        return self._state

    @property
    def is_running(self) -> bool:
        return self._state is ActionState.RUNNING

    @property
    def is_paused(self) -> bool:
        return self._state is ActionState.PAUSED

    @property
    def is_stopped(self) -> bool:
        return self._state is ActionState.STOPPED

    @property
    def time_count(self) -> float:
        """Seconds of its own time since it started, or since this lap did."""
        return self._count

    @property
    def speed(self) -> float:
        """How fast its time passes: 2 finishes in half the duration."""
        return self._speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._speed = self._not_negative("speed", speed)

    @property
    def target(self) -> Entity | None:
        """What the action changes. If that is destroyed, the action stops."""
        return self._target

    @target.setter
    def target(self, target: Entity | int | None) -> None:
        self._require_alive()
        self._target = self._accepted(target)

    def _accepted(self, target: Entity | int | None) -> Entity | None:
        if isinstance(target, int):
            target = self.scene.get(target)
        if target is not None:
            if not isinstance(target, Entity):
                raise TypeError(f"The target of {self!r} must be an entity, not {target!r}.")
            target._require_alive()
            self._check_target(target)
        return target

    def _check_target(self, target: Entity) -> None:
        """Raise TypeError if this kind of action cannot drive the target."""

    def _lap(self) -> float:
        """The seconds of its own time that one pass takes."""
        return 0.0

    def _loops(self) -> bool:
        return True

    def _sample(self, count: float) -> None:
        """Bring the target to where it is this far into a lap."""

    def _wrap(self) -> None:
        """A lap has ended, and another begins."""

    def _entered(self, state: ActionState) -> None:
        """React to a new state, just before its event."""

    def _rewound(self) -> None:
        """React to having stopped, just after `on_stop`."""

    def _update(self, dt: float) -> None:
        if self._wants_start or self._wants_pause or self._wants_stop:
            self._obey()
        if self._target is not None and not self._target._alive:
            self._enter(ActionState.STOPPED)
        if self._state is ActionState.RUNNING and self._timeline is None:
            self._step(dt * self._speed)
        if self._state is ActionState.STOPPED and not self._wants_start:
            self._wants_pause = self._wants_stop = False
            self._system.active.pop(self, None)

    def _obey(self) -> None:
        stop, start, pause = self._wants_stop, self._wants_start, self._wants_pause
        self._wants_start = self._wants_pause = self._wants_stop = False
        if stop:
            self._enter(ActionState.STOPPED)
        if start:
            self._enter(ActionState.RUNNING)
        if pause and self.is_running:
            self._enter(ActionState.PAUSED)

    def _enter(self, state: ActionState) -> None:
        if state is self._state or not self._alive:
            return
        self._state = state
        if state is ActionState.STOPPED:
            self._count, self._timeline = 0.0, None
        self._entered(state)
        component = self._component
        (component.on_start, component.on_pause, component.on_stop)[state].call()
        if state is ActionState.STOPPED:
            self._rewound()

    def _step(self, advance: float) -> None:
        """Show the present count, and then either finish or count on."""
        lap, loops = self._lap(), self._loops()
        finished = not loops and self._count >= lap - ROUNDING
        try:
            if loops and 0 < lap <= self._count + ROUNDING:
                self._count = max(0.0, (self._count + ROUNDING) % lap - ROUNDING)
                self._wrap()
            self._sample(lap if finished else self._count)
        except Exception as error:
            guard = self.scene._guard
            if not guard.enabled:
                raise
            guard._report("an action's update", repr(self), error)
            finished = True
        if finished:
            self._enter(ActionState.STOPPED)
        elif self._state is ActionState.RUNNING:
            self._count += advance
            if "on_step" in self._component._events:
                self._component.on_step.call()

    def _not_negative(self, field: str, value: float) -> float:
        self._require_alive()
        return checks.checked(f"{field} of {self!r}", checks.not_negative, value)

    def _destroyed(self) -> None:
        self._state = ActionState.STOPPED
        self._system.active.pop(self, None)
        self._entered(ActionState.STOPPED)
        if self.owned_target and self._target is not None:
            self._target.destroy()
