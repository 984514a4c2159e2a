"""Flip-book animation of a sprite's frames."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import Any, overload

from tickwire.actions.action import ROUNDING, Action, ActionNode
from tickwire.geometry import checks
from tickwire.model import Exposed
from tickwire.scene import Entity, Scene, Sprite

Frames = Iterable[int | str]


class SpriteAnimationNode(ActionNode):
    frames: tuple[int | str, ...] = ()
    loop = False
    source: object = None
    """What an atlas made the frames from, so that it can tell a request for the same."""

    def set_range(self, first: int, last: int, interval_ms: float, loop: bool = False) -> None:
        step = 1 if first <= last else -1
        frames = range(first, last + step, step)
        self.set(frames, [interval_ms] * len(frames), loop)

    def set(self, frames: Frames, times_ms: Iterable[float], loop: bool = False) -> None:
        keys = tuple(frames)
        seconds = [self.not_negative("a frame's time", ms) / 1000 for ms in times_ms]
        if len(keys) != len(seconds):
            raise ValueError(f"{self!r} was given {len(keys)} frames but {len(seconds)} times.")
        if self.target is not None:
            _check_frames(self.target.handle, keys)
        self.frames, self.frame_ends, self.loop = keys, list(accumulate(seconds)), loop
        self.count, self.source = 0.0, None

    def check_target(self, target: Entity) -> None:
        _check_frames(target, self.frames)

    def lap(self) -> float:
        return self.frame_ends[-1] if self.frames else 0.0

    def loops(self) -> bool:
        return self.loop

    def sample(self, count: float) -> None:
        if self.frames and self.target is not None:
            index = bisect_right(self.frame_ends, count + ROUNDING)
            self.target.handle.frame = self.frames[min(index, len(self.frames) - 1)]


class SpriteAnimation(Action, node=SpriteAnimationNode):
    """Shows frames of its target, a `Sprite`, in turn. Without `loop` it ends on the last.

    The constructor takes frames per second. `set_animation` takes milliseconds, as Doriax does.
    """

    __core__: SpriteAnimationNode

    loop = Exposed[bool](writable=True)

    def __init__(
        self,
        scene: Scene,
        target: Entity | int | None = None,
        frames: Frames = (),
        *,
        fps: float = 10.0,
        loop: bool = False,
        name: str = "",
    ) -> None:
        super().__init__(scene, target, name=name)
        with self.__core__.building():
            keys = tuple(frames)
            interval = 1000 / checks.checked(f"fps of {self!r}", checks.positive, fps)
            self.__core__.set(keys, [interval] * len(keys), loop)

    @overload
    def set_animation(
        self, frames: Frames, times_ms: Iterable[float], /, loop: bool = False
    ) -> None: ...
    @overload
    def set_animation(
        self, first: int, last: int, interval_ms: float, /, loop: bool = False
    ) -> None: ...
    def set_animation(self, frames: Any, second: Any, /, *rest: Any, **options: Any) -> None:
        """Give each frame its own time, or run from `first` to `last`, either way, evenly."""
        make = self.__core__.set_range if isinstance(frames, int) else self.__core__.set
        make(frames, second, *rest, **options)


class OwnAnimation(SpriteAnimation):
    """The child that plays what an atlas, or Lua's `startAnimation`, asks of a sprite."""

    @classmethod
    def of(cls, sprite: Sprite) -> OwnAnimation | None:
        return next((child for child in sprite.children if isinstance(child, cls)), None)

    @classmethod
    def give(cls, sprite: Sprite) -> OwnAnimation:
        own = cls(sprite.scene, sprite)
        own.parent = sprite
        return own


def _check_frames(target: Entity, frames: Frames) -> None:
    if not isinstance(target, Sprite):
        raise TypeError(f"A SpriteAnimation needs a Sprite as its target, not {target!r}.")
    for key in frames:
        if key not in target.__core__.sheet.frames:
            raise LookupError(
                f"{target!r} has no frame {key!r}. Use slice_sheet or add_frame first."
            )
