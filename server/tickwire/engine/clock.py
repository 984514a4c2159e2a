"""Turns elapsed time into a frame's delta and its fixed steps."""

import logging
import math

from tickwire.engine.platform import Platform

MAX_FIXED_STEPS = 100
# Sixty sixtieths must make sixty steps, however the floats round.
ROUNDING = 1e-9

log = logging.getLogger("tickwire")


class Clock(Platform):
    """The part of `Engine` that keeps game time. All times are in seconds."""

    _deltatime = 0.0
    _elapsed = 0.0
    _time = 0.0
    _real_time = 0.0
    """All the time that frames were given, paused or not."""
    _frame_count = 0
    _max_deltatime = 0.25
    _update_time = 1 / 60
    _accumulator = 0.0
    _steps_left = 1

    @property
    def deltatime(self) -> float:
        """This frame's length, also inside `on_fixed_update`, where a step is `update_time`."""
        return self._deltatime

    @property
    def time(self) -> float:
        """The sum of every frame's `deltatime`, less those during `system_pause`."""
        return self._time

    @property
    def frame_count(self) -> int:
        """How many frames have begun."""
        return self._frame_count

    @property
    def framerate(self) -> float:
        return 1 / self._elapsed if self._elapsed else 0.0

    @property
    def max_deltatime(self) -> float:
        """The longest `deltatime`; time past it is lost. A value of 0 or less is ignored."""
        return self._max_deltatime

    @max_deltatime.setter
    def max_deltatime(self, seconds: float) -> None:
        if seconds > 0:
            self._max_deltatime = seconds

    @property
    def update_time(self) -> float:
        """The length of a fixed step. A value that is not finite and positive is ignored."""
        return self._update_time

    @update_time.setter
    def update_time(self, seconds: float) -> None:
        if 0 < seconds < math.inf:
            self._update_time = seconds
        else:
            log.warning("update_time must be above 0 and finite, so %r was ignored.", seconds)

    @property
    def fixed_steps_left(self) -> int:
        """This frame's remaining fixed steps, counting the current one; 1 outside them."""
        return self._steps_left

    @property
    def interpolation_alpha(self) -> float:
        """How far time has run into the next fixed step, from 0 to 1."""
        return min(1.0, max(0.0, self._accumulator / self._update_time))

    def _measure(self, elapsed: float) -> None:
        if not 0 <= elapsed < math.inf:
            raise ValueError(f"A frame lasts 0 seconds or more, not {elapsed!r}.")
        self._elapsed = elapsed
        self._real_time += elapsed
        self._deltatime = elapsed if elapsed < self._max_deltatime else self._max_deltatime
        self._frame_count += 1
