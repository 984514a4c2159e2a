"""Timelines: actions that start at set times."""

from __future__ import annotations

from dataclasses import dataclass

from tickwire.actions.action import ROUNDING, Action, ActionState
from tickwire.scene import Entity, Scene


@dataclass(eq=False)
class ActionFrame:
    """An action's place in a timeline.

    A `duration` other than None stretches the action to fit or, if it loops, cuts it off.
    """

    start_time: float
    action: Action
    target: Entity | None = None
    duration: float | None = None

    def _length(self) -> float:
        if self.duration is not None:
            return self.duration
        return self.action._lap() / self.action.speed if self.action.speed else 0.0

    def _count_at(self, elapsed: float) -> float:
        """The action's own time, this long after the frame began."""
        if self.duration is None or self.action._loops():
            return elapsed * self.action.speed
        return self.action._lap() * (elapsed / self.duration if self.duration else 1.0)


class Animation(Action):
    """Starts each of its actions when its time comes. It stops, or loops, once all have ended.

    Pausing, stopping and `speed` reach the actions, which fire their own events. One without a
    target is given the animation's.
    """

    def __init__(
        self,
        scene: Scene,
        target: Entity | int | None = None,
        *,
        loop: bool = False,
        name: str = "",
    ) -> None:
        self.loop = loop
        self.owned_actions = False
        """Whether destroying this animation destroys its actions too."""
        self._frames: list[ActionFrame] = []
        self._duration = 0.0
        self._given: dict[ActionFrame, float] = {}
        """The frames begun in this lap, and how much time each has given its action."""
        self._playing: dict[Action, ActionFrame] = {}
        super().__init__(scene, target, name=name)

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
        found._require_alive()
        if isinstance(found, Animation) and found._holds(self):
            raise ValueError(f"{self!r} cannot hold itself, or an animation that holds it.")
        frame = ActionFrame(
            self._not_negative("start_time", start_time),
            found,
            found._accepted(target),
            None if duration is None else self._not_negative("a frame's duration", duration),
        )
        self._frames.append(frame)
        return frame

    @property
    def action_frames(self) -> tuple[ActionFrame, ...]:
        return tuple(self._frames)

    def clear_action_frames(self) -> None:
        self._entered(ActionState.STOPPED)
        self._frames.clear()

    @property
    def duration(self) -> float:
        """Seconds until the last action ends. Set a longer one to add a rest."""
        return max([self._duration, *(f.start_time + f._length() for f in self._frames)])

    @duration.setter
    def duration(self, seconds: float) -> None:
        self._duration = self._not_negative("duration", seconds)

    def _holds(self, other: Animation) -> bool:
        inner = (frame.action for frame in self._frames)
        return self is other or any(isinstance(a, Animation) and a._holds(other) for a in inner)

    def _lap(self) -> float:
        return self.duration

    def _loops(self) -> bool:
        return self.loop

    def _wrap(self) -> None:
        self._sample(self._lap())
        self._given.clear()

    def _sample(self, count: float) -> None:
        # In order of start, so that an action lands on its end before a later one reads it.
        for frame in sorted(self._frames, key=lambda frame: frame.start_time):
            elapsed = count - frame.start_time
            if elapsed < -ROUNDING or not self.is_running:
                return
            if frame not in self._given:
                self._begin(frame)
            if self._playing.get(frame.action) is frame:
                self._drive(frame, max(0.0, elapsed))

    def _begin(self, frame: ActionFrame) -> None:
        self._given[frame] = 0.0
        action = frame.action
        target = frame.target or action._target or self._target
        if action._alive and (target is None or target._alive):
            action.target = target
            action._enter(ActionState.STOPPED)
            action._timeline, self._playing[action] = self, frame
            action._enter(ActionState.RUNNING)

    def _drive(self, frame: ActionFrame, elapsed: float) -> None:
        action, length = frame.action, frame._length()
        orphaned = action._target is not None and not action._target._alive
        if action._timeline is not self:
            del self._playing[action]
            return
        if action.is_running and not orphaned:
            # A looping action wraps its own count, so it is given only the time that is new.
            count = frame._count_at(min(elapsed, length))
            action._count += count - self._given[frame]
            self._given[frame] = count
            action._step(0.0)
        if orphaned or elapsed >= length - ROUNDING:
            self._playing.pop(action, None)
            action._enter(ActionState.STOPPED)

    def _entered(self, state: ActionState) -> None:
        for action in tuple(self._playing):
            if action._timeline is self:
                action._enter(state)
        if state is ActionState.STOPPED:
            self._given.clear()
            self._playing.clear()

    def _destroyed(self) -> None:
        super()._destroyed()
        if self.owned_actions:
            for frame in reversed(self._frames):
                frame.action.destroy()
