"""An action's states, and the system that moves actions through them."""

from __future__ import annotations

from collections.abc import Sequence, Sized
from enum import IntEnum

from tickwire.actions.playback import PlaybackComponent
from tickwire.events import EventField
from tickwire.geometry import checks
from tickwire.model import Exposed, Node, SceneCore, System
from tickwire.scene import ComponentEvent, Entity, Scene
from tickwire.scene.entity import handle_of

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

    priority = 10

    def __init__(self, scene: SceneCore) -> None:
        super().__init__(scene)
        self.active: dict[ActionNode, None] = {}

    def work(self) -> Sequence[Sized]:
        return [self.active]

    def update(self, dt: float) -> None:
        for action in tuple(self.active):
            if action.alive:
                action.update(dt)


class ActionNode(Node):
    """An action's state machine. A kind of action fills in `lap`, `loops` and `sample`."""

    component: ActionComponent
    state = ActionState.STOPPED
    count, speed = 0.0, 1.0
    target: Node | None = None
    owned_target = wants_start = wants_pause = wants_stop = False
    timeline: ActionNode | None = None
    """The animation that gives this action its time, in place of the system."""

    def __init__(self, handle: Action, scene: SceneCore, name: str) -> None:
        super().__init__(handle, scene, name)
        self.system = scene.get(ActionSystem)

    def ask(self, *, start: bool, pause: bool, stop: bool) -> None:
        self.require_alive()
        self.wants_start, self.wants_pause, self.wants_stop = start, pause, stop
        self.system.active[self] = None

    def accepted(self, target: Entity | int | None) -> Node | None:
        if target is None:
            return None
        found = self.scene.handle.get(target) if isinstance(target, int) else target
        if not isinstance(found, Entity):
            raise TypeError(f"The target of {self!r} must be an entity, not {target!r}.")
        found.__core__.require_alive()
        self.check_target(found)
        return found.__core__

    def check_target(self, target: Entity) -> None:
        """Raise TypeError if this kind of action cannot drive the target."""

    def lap(self) -> float:
        """The seconds of its own time that one pass takes."""
        return 0.0

    def loops(self) -> bool:
        return True

    def sample(self, count: float) -> None:
        """Bring the target to where it is this far into a lap."""

    def wrap(self) -> None:
        """A lap has ended, and another begins."""

    def entered(self, state: ActionState) -> None:
        """React to a new state, just before its event."""

    def rewound(self) -> None:
        """React to having stopped, just after `on_stop`."""

    def update(self, dt: float) -> None:
        if self.wants_start or self.wants_pause or self.wants_stop:
            self.obey()
        if self.target is not None and not self.target.alive:
            self.enter(ActionState.STOPPED)
        if self.state is ActionState.RUNNING and self.timeline is None:
            self.step(dt * self.speed)
        if self.state is ActionState.STOPPED and not self.wants_start:
            self.wants_pause = self.wants_stop = False
            self.system.active.pop(self, None)

    def obey(self) -> None:
        stop, start, pause = self.wants_stop, self.wants_start, self.wants_pause
        self.wants_start = self.wants_pause = self.wants_stop = False
        if stop:
            self.enter(ActionState.STOPPED)
        if start:
            self.enter(ActionState.RUNNING)
        if pause and self.state is ActionState.RUNNING:
            self.enter(ActionState.PAUSED)

    def enter(self, state: ActionState) -> None:
        if state is self.state or not self.alive:
            return
        self.state = state
        if state is ActionState.STOPPED:
            self.count, self.timeline = 0.0, None
        self.entered(state)
        component = self.component
        (component.on_start, component.on_pause, component.on_stop)[state].call()
        if state is ActionState.STOPPED:
            self.rewound()

    def step(self, advance: float) -> None:
        """Show the present count, and then either finish or count on."""
        lap, loops = self.lap(), self.loops()
        finished = not loops and self.count >= lap - ROUNDING
        try:
            if loops and 0 < lap <= self.count + ROUNDING:
                self.count = max(0.0, (self.count + ROUNDING) % lap - ROUNDING)
                self.wrap()
            self.sample(lap if finished else self.count)
        except Exception as error:
            guard = self.scene.context.guard
            if not guard.enabled:
                raise
            guard.report("an action's update", repr(self), error)
            finished = True
        if finished:
            self.enter(ActionState.STOPPED)
        elif self.state is ActionState.RUNNING:
            self.count += advance
            if "on_step" in self.component.__events__:
                self.component.on_step.call()

    def not_negative(self, field: str, value: float) -> float:
        self.require_alive()
        return checks.checked(f"{field} of {self!r}", checks.not_negative, value)

    def destroyed(self) -> None:
        self.state = ActionState.STOPPED
        self.system.active.pop(self, None)
        self.entered(ActionState.STOPPED)
        if self.owned_target and self.target is not None:
            self.target.handle.destroy()


class Action(Entity, node=ActionNode):
    """Something that runs over time. By itself it only counts time and fires its events.

    `start`, `pause` and `stop` are requests. They take effect, and their events fire, between the
    next `on_update` and `on_post_update`. One that does not apply by then is dropped.
    """

    on_start = ComponentEvent(ActionComponent, ActionComponent.on_start)
    """It started or resumed."""
    on_pause = ComponentEvent(ActionComponent, ActionComponent.on_pause)
    on_stop = ComponentEvent(ActionComponent, ActionComponent.on_stop)
    """It was stopped, reached its end, or lost its target. It never fires between laps."""
    on_step = ComponentEvent(ActionComponent, ActionComponent.on_step)
    """Fires after each of its updates but the last."""

    __core__: ActionNode

    state = Exposed[ActionState]()
    time_count = Exposed[float]("count")
    """Seconds of its own time since it started, or since this lap did."""
    speed = Exposed(check=checks.not_negative)
    """How fast its time passes: 2 finishes in half the duration."""
    owned_target = Exposed[bool](writable=True)
    """Whether destroying this action destroys its target too."""

    def __init__(self, scene: Scene, target: Entity | int | None = None, *, name: str = "") -> None:
        super().__init__(scene, name=name)
        self.__core__.component = ActionComponent(self)
        self.__core__.configure(target=target)

    def start(self) -> None:
        """Start from the beginning, or resume. After `stop()` in the same frame, it restarts."""
        node = self.__core__
        if node.alive and node.target is not None:
            node.target.require_alive()
        node.ask(start=True, pause=False, stop=node.wants_stop)

    def pause(self) -> None:
        """Ask it to hold where it is, after the next `on_update`. `start` resumes it."""
        node = self.__core__
        node.ask(start=node.wants_start, pause=True, stop=node.wants_stop)

    def stop(self) -> None:
        """Stop and rewind. The target stays as it is."""
        self.__core__.ask(start=False, pause=False, stop=True)

    @property
    def is_running(self) -> bool:
        return self.state is ActionState.RUNNING

    @property
    def is_paused(self) -> bool:
        return self.state is ActionState.PAUSED

    @property
    def is_stopped(self) -> bool:
        return self.state is ActionState.STOPPED

    @property
    def target(self) -> Entity | None:
        """What the action changes. If that is destroyed, the action stops."""
        return handle_of(self.__core__.target)

    @target.setter
    def target(self, target: Entity | int | None) -> None:
        self.__core__.require_alive()
        self.__core__.target = self.__core__.accepted(target)
