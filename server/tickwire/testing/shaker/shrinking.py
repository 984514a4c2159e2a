"""Drops the steps that a finding does not need."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar

from tickwire.testing.shaker.steps import PLAYER, Script, tidy, wait
from tickwire.testing.shaker.trial import CANCEL, CANCEL_ALL, Trial

T = TypeVar("T")


def shrink(start: T, simpler: Callable[[T], Iterator[T]], still_fails: Callable[[T], bool]) -> T:
    """Take the first simpler form that still fails, until none does."""
    tried = {start}
    while True:
        for candidate in simpler(start):
            if candidate not in tried:
                tried.add(candidate)
                if still_fails(candidate):
                    start = candidate
                    break
        else:
            return start


def simpler_scripts(steps: Script) -> Iterator[Script]:
    """Without all of it, a half, a quarter and so on to each step; then with shorter waits."""
    size = len(steps)
    while size:
        for start in range(0, len(steps), size):
            yield tidy(steps[:start] + steps[start + size :])
        size = (size + 1) // 2 if size > 1 else 0
    for n, step in enumerate(steps):
        if step.frames > 1:
            for frames in (1, step.frames // 2):
                yield steps[:n] + wait(frames) + steps[n + 1 :]
        elif step.verb in ("cancel_all", "blur", "background", "rotate", "drop", "reload"):
            presses = [s for s in steps[:n] if s.verb == "press"]
            for press in presses[-1:]:
                cancel = step._replace(who=press.gives, verb="cancel")
                yield (*steps[:n], cancel, *steps[n + 1 :])
            yield (*steps[:n], step._replace(verb="cancel_all"), *steps[n + 1 :])


def simpler_trials(trial: Trial) -> Iterator[Trial]:
    """The two plain cancels come first, as every browser can send them."""
    if trial.interruption is not CANCEL:
        yield replace(trial, interruption=CANCEL)
        yield replace(trial, interruption=CANCEL_ALL)
        yield trial.held_until(CANCEL)
    for before in simpler_scripts(trial.before):
        if trial.press.who in {PLAYER, *(step.gives for step in before)}:
            yield replace(trial, before=before)
    for n, step in enumerate(trial.hold):
        for frames in (1, step.frames // 2) if step.frames > 1 else (0,):
            yield replace(trial, hold=trial.hold[:n] + wait(frames) + trial.hold[n + 1 :])
