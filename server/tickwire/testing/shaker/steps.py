"""A call of one of the test kit's verbs, as data that can be both played and printed."""

from __future__ import annotations

import json
from collections.abc import Iterable
from operator import attrgetter
from typing import Any, NamedTuple

PLAYER = "player"
"""The first visitor's name in every script."""


class Step(NamedTuple):
    """`gives = who.verb(*args, **options)`, where `who` and `gives` name visitors or fingers."""

    who: str
    verb: str
    args: tuple[Any, ...] = ()
    options: tuple[tuple[str, Any], ...] = ()
    gives: str = ""

    @property
    def frames(self) -> int:
        return int(self.args[0]) if self.verb == "step" else 0

    def play(self, names: dict[str, Any]) -> None:
        names[self.gives] = attrgetter(self.verb)(names[self.who])(*self.args, **dict(self.options))


Script = tuple[Step, ...]


def wait(frames: int) -> Script:
    return (Step(PLAYER, "step", (frames,)),) if frames else ()


def tidy(steps: Iterable[Step], given: Iterable[str] = ()) -> Script:
    """Join waits, and drop the steps of a finger or a visitor that is not made or given."""
    known, kept = {PLAYER, *given}, list[Step]()
    for step in steps:
        if step.frames and kept and kept[-1].frames:
            kept[-1:] = wait(kept[-1].frames + step.frames)
        elif step.who in known:
            known.add(step.gives)
            kept.append(step)
    return tuple(kept)


def source(steps: Script, later: Script = ()) -> list[str]:
    """Lines of Python. A result gets a name only if these steps or the `later` ones use it."""
    steps = _with_taps(steps)
    used = {step.who for step in (*steps, *later)}
    lines = []
    for step in steps:
        given = [*map(literal, step.args), *(f"{k}={literal(v)}" for k, v in step.options)]
        name = f"{step.gives} = " if step.gives in used else ""
        lines.append(f"{name}{step.who}.{step.verb}({', '.join(given)})")
    return lines


def _with_taps(steps: Script) -> Script:
    joined: list[Step] = []
    for step in steps:
        if step.verb == "lift" and joined and joined[-1].gives == step.who:
            joined[-1] = joined[-1]._replace(verb="tap", gives="")
        else:
            joined.append(step)
    return tuple(joined)


def literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)
