"""Timelines: actions that start at set times."""

from __future__ import annotations

from dataclasses import dataclass

from tickwire.actions.action import ROUNDING, Action, ActionNode, ActionState
from tickwire.model import Exposed, SceneCore
from tickwire.scene import Entity, Scene
from tickwire.scene.entity import handle_of


@dataclass(eq=False)
class ActionFrame:
    """An action's place in a timeline.

    A `duration` other than None stretches the action to fit or, if it loops, cuts it off.
    """

    start_time: float
    """Seconds from the start of the timeline."""
    action: Action
    target: Entity | None = None
    duration: float | None = None
    """Seconds to stretch the action to or, if it loops, to cut it off at."""


def length_of(frame: ActionFrame) -> float:
    action = frame.action.__core__
    if frame.duration is not None:
        return frame.duration
    return action.lap() / action.speed if action.speed else 0.0


def _count_at(frame: ActionFrame, elapsed: float) -> float:
    """The action's own time, this long after the frame began."""
    action = frame.action.__core__
    if frame.duration is None or action.loops():
        return elapsed * action.speed
    return action.lap() * (elapsed / frame.duration if frame.duration else 1.0)


class AnimationNode(ActionNode):
    loop = owned_actions = False
    least = 0.0
    """The duration that the game has set."""

    def __init__(self, handle: Animation, scene: SceneCore, name: str) -> None:
        super().__init__(handle, scene, name)
        self.frames: list[ActionFrame] = []
        self.given: dict[ActionFrame, float] = {}
        """The frames begun in this lap, and how much time each has given its action."""
        self.playing: dict[ActionNode, ActionFrame] = {}

    def holds(self, other: ActionNode) -> bool:
        inner = (frame.action.__core__ for frame in self.frames)
        return self is other or any(isinstance(a, AnimationNode) and a.holds(other) for a in inner)

    def lap(self) -> float:
        return max([self.least, *(f.start_time + length_of(f) for f in self.frames)])

    def loops(self) -> bool:
        return self.loop

    def wrap(self) -> None:
        self.sample(self.lap())
        self.given.clear()

    def sample(self, count: float) -> None:
        # In order of start, so that an action lands on its end before a later one reads it.
        for frame in sorted(self.frames, key=lambda frame: frame.start_time):
            elapsed = count - frame.start_time
            if elapsed < -ROUNDING or self.state is not ActionState.RUNNING:
                return
            if frame not in self.given:
                self.begin(frame)
            if self.playing.get(frame.action.__core__) is frame:
                self.drive(frame, max(0.0, elapsed))

    def begin(self, frame: ActionFrame) -> None:
        self.given[frame] = 0.0
        action = frame.action.__core__
        target = frame.target.__core__ if frame.target else action.target or self.target
        if action.alive and (target is None or target.alive):
            action.target = action.accepted(handle_of(target))
            action.enter(ActionState.STOPPED)
            action.timeline, self.playing[action] = self, frame
            action.enter(ActionState.RUNNING)

    def drive(self, frame: ActionFrame, elapsed: float) -> None:
        action, length = frame.action.__core__, length_of(frame)
        orphaned = action.target is not None and not action.target.alive
        if action.timeline is not self:
            del self.playing[action]
            return
        if action.state is ActionState.RUNNING and not orphaned:
            # A looping action wraps its own count, so it is given only the time that is new.
            count = _count_at(frame, min(elapsed, length))
            action.count += count - self.given[frame]
            self.given[frame] = count
            action.step(0.0)
        if orphaned or elapsed >= length - ROUNDING:
            self.playing.pop(action, None)
            action.enter(ActionState.STOPPED)

    def entered(self, state: ActionState) -> None:
        for action in tuple(self.playing):
            if action.timeline is self:
                action.enter(state)
        if state is ActionState.STOPPED:
            self.given.clear()
            self.playing.clear()

    def destroyed(self) -> None:
        super().destroyed()
        if self.owned_actions:
            for frame in reversed(self.frames):
                frame.action.destroy()


class Animation(Action, node=AnimationNode):
    """Starts each of its actions when its time comes. It stops, or loops, once all have ended.

    Pausing, stopping and `speed` reach the actions, which fire their own events. One without a
    target is given the animation's.
    """

    __core__: AnimationNode

    loop = Exposed[bool](writable=True)
    owned_actions = Exposed[bool](writable=True)
    """Whether destroying this animation destroys its actions too."""

    def __init__(
        self,
        scene: Scene,
        target: Entity | int | None = None,
        *,
        loop: bool = False,
        name: str = "",
    ) -> None:
        super().__init__(scene, target, name=name)
        self.loop = loop

    def add_action_frame(
        self,
        start_time: float,
        action: Action | int,
        target: Entity | int | None = None,
        *,
        duration: float | None = None,
    ) -> ActionFrame:
        """Run an action `start_time` seconds in. It may appear again once it has ended."""
        found = self.scene.get(action) if isinstance(action, int) else action
        if not isinstance(found, Action):
            raise TypeError(f"{self!r} can only hold actions, and {found!r} is not one.")
        found.__core__.require_alive()
        if isinstance(found, Animation) and found.__core__.holds(self.__core__):
            raise ValueError(f"{self!r} cannot hold itself, or an animation that holds it.")
        frame = ActionFrame(
            self.__core__.not_negative("start_time", start_time),
            found,
            handle_of(found.__core__.accepted(target)),
            None
            if duration is None
            else self.__core__.not_negative("a frame's duration", duration),
        )
        self.__core__.frames.append(frame)
        return frame

    @property
    def action_frames(self) -> tuple[ActionFrame, ...]:
        return tuple(self.__core__.frames)

    def clear_action_frames(self) -> None:
        self.__core__.entered(ActionState.STOPPED)
        self.__core__.frames.clear()

    @property
    def duration(self) -> float:
        """Seconds until the last action ends. Set a longer one to add a rest."""
        return self.__core__.lap()

    @duration.setter
    def duration(self, seconds: float) -> None:
        self.__core__.least = self.__core__.not_negative("duration", seconds)
