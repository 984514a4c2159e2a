"""A comparison, and how its samples are taken."""

import gc
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from statistics import median
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Figure:
    """Samples of ours beside samples of something else. A target is an upper bound."""

    name: str
    unit: str
    ours: list[float]
    versus: str = ""
    theirs: list[float] | None = None
    target: float | None = None
    """The highest ratio that passes."""

    @property
    def ratio(self) -> float | None:
        return median(self.ours) / median(self.theirs) if self.theirs else None


def interleave(rounds: int, runs: Mapping[str, Callable[[], T]]) -> dict[str, list[T]]:
    """Take turns, in alternating order, so that a machine's drift falls on every side alike."""
    samples: dict[str, list[T]] = {name: [] for name in runs}
    for turn in range(rounds):
        for name in reversed(list(runs)) if turn % 2 else runs:
            samples[name].append(runs[name]())
    return samples


def seconds_each(action: Callable[[], object], times: int) -> float:
    """The CPU time of one call."""
    gc.collect()
    began = time.process_time()
    for _ in range(times):
        action()
    return (time.process_time() - began) / times
