"""Turns elapsed time into a frame's delta and its fixed steps. All times are in seconds."""

import logging
import math
from collections.abc import Iterator
from functools import reduce
from itertools import repeat
from operator import add

from tickwire.model import Advice

_MAX_FIXED_STEPS = 100
# Sixty sixtieths must make sixty steps, however the floats round.
_ROUNDING = 1e-9

log = logging.getLogger("tickwire")


class Clock:
    def __init__(self, advice: Advice) -> None:
        self.deltatime = self.elapsed = self.time = 0.0
        self.real_time = 0.0
        """All the time that frames were given, paused or not."""
        self.room_time = 0.0
        """The clock that stamps what pages are sent. It also runs while the room has no frames."""
        self.opened_at = 0
        """The Unix time at which the room opened, as its recording has it."""
        self.frame_count, self.steps_left = 0, 1
        self._max_deltatime, self._update_time, self._accumulator = 0.25, 1 / 60, 0.0
        self.slowed_to: float | None = None
        """The server's own limit on `deltatime`, while the room is over its share."""
        self._advice = advice

    @property
    def framerate(self) -> float:
        return 1 / self.elapsed if self.elapsed else 0.0

    @property
    def max_deltatime(self) -> float:
        return self._max_deltatime

    @max_deltatime.setter
    def max_deltatime(self, seconds: float) -> None:
        if seconds > 0:
            self._max_deltatime = seconds

    @property
    def update_time(self) -> float:
        return self._update_time

    @update_time.setter
    def update_time(self, seconds: float) -> None:
        if 0 < seconds < math.inf:
            self._update_time = seconds
        else:
            log.warning("update_time must be above 0 and finite, so %r was ignored.", seconds)

    @property
    def interpolation_alpha(self) -> float:
        return min(1.0, max(0.0, self._accumulator / self._update_time))

    def begin_frame(self, elapsed: float) -> None:
        if not 0 <= elapsed < math.inf:
            raise ValueError(f"A frame lasts 0 seconds or more, not {elapsed!r}.")
        self.elapsed = elapsed
        self.real_time += elapsed
        self.deltatime = elapsed if elapsed < self._max_deltatime else self._max_deltatime
        if self.slowed_to is not None:
            self.deltatime = min(self.deltatime, self.slowed_to)
        self.frame_count += 1

    def advance(self) -> Iterator[float]:
        """Let this frame's game time pass, and yield the length of each fixed step in it."""
        step = self._update_time
        self.time += self.deltatime
        self._accumulator += self.deltatime
        steps = int(min(_MAX_FIXED_STEPS, (self._accumulator + _ROUNDING) / step))
        try:
            for self.steps_left in range(steps, 0, -1):
                yield step
                self._accumulator -= step
        finally:
            self.steps_left = 1
        if steps == _MAX_FIXED_STEPS:
            self._accumulator = 0.0
            self._advice.once(
                f"A frame reached {_MAX_FIXED_STEPS} fixed steps, so the rest of its time was "
                "dropped. Raise update_time.",
                always=True,
            )

    def advance_unobserved(self) -> None:
        """`advance`, when nothing happens in the fixed steps."""
        owed = self._accumulator + self.deltatime
        if 1 <= (owed + _ROUNDING) / self._update_time < 2:
            self.time += self.deltatime
            self._accumulator = owed - self._update_time
        else:
            for _ in self.advance():
                pass

    def skip(self, frames: int, elapsed: float, *, paused: bool) -> None:
        """Come to the very numbers that this many empty frames would give."""
        self.begin_frame(elapsed)
        self.frame_count += frames - 1
        self.real_time = add_up(self.real_time, elapsed, frames - 1)
        for done in range(1, 1 if paused else frames + 1):
            before = self._accumulator
            self.advance_unobserved()
            if self._accumulator == before:
                self.time = add_up(self.time, self.deltatime, frames - done)
                return


def add_up(start: float, step: float, times: int) -> float:
    """Add `step` again and again, which rounds differently from multiplying it."""
    total: float = reduce(add, repeat(step, times), start)
    return total
