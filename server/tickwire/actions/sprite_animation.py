"""Flip-book animation of a sprite's frames."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import Any, overload

from tickwire.actions.action import ROUNDING, Action
from tickwire.geometry import checks
from tickwire.scene import Entity, Scene, Sprite

Frames = Iterable[int | str]


class SpriteAnimation(Action):
    """Shows frames of its target, a `Sprite`, in turn. Without `loop` it ends on the last.

    The constructor takes frames per second. `set_animation` takes milliseconds, as Doriax does.
    """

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
        self._frames: tuple[int | str, ...] = ()
        super().__init__(scene, target, name=name)
        with self._building():
            keys = tuple(frames)
            interval = 1000 / checks.checked(f"fps of {self!r}", checks.positive, fps)
            self._set(keys, [interval] * len(keys), loop)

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
        (self._set_range if isinstance(frames, int) else self._set)(
            frames, second, *rest, **options
        )

    def _set_range(self, first: int, last: int, interval_ms: float, loop: bool = False) -> None:
        step = 1 if first <= last else -1
        frames = range(first, last + step, step)
        self._set(frames, [interval_ms] * len(frames), loop)

    def _set(self, frames: Frames, times_ms: Iterable[float], loop: bool = False) -> None:
        keys = tuple(frames)
        seconds = [self._not_negative("a frame's time", ms) / 1000 for ms in times_ms]
        if len(keys) != len(seconds):
            raise ValueError(f"{self!r} was given {len(keys)} frames but {len(seconds)} times.")
        if self._target is not None:
            _check_frames(self._target, keys)
        self._frames, self._frame_ends, self.loop = keys, list(accumulate(seconds)), loop
        self._count = 0.0

    def _check_target(self, target: Entity) -> None:
        _check_frames(target, self._frames)

    def _lap(self) -> float:
        return self._frame_ends[-1] if self._frames else 0.0

    def _loops(self) -> bool:
        return self.loop

    def _sample(self, count: float) -> None:
        if self._frames and isinstance(self._target, Sprite):
            index = bisect_right(self._frame_ends, count + ROUNDING)
            self._target.frame = self._frames[min(index, len(self._frames) - 1)]


def _check_frames(target: Entity, frames: Frames) -> None:
    if not isinstance(target, Sprite):
        raise TypeError(f"A SpriteAnimation needs a Sprite as its target, not {target!r}.")
    for key in frames:
        if key not in (target._frames or {}):
            raise LookupError(
                f"{target!r} has no frame {key!r}. Use slice_sheet or add_frame first."
            )
