"""Plays a script in a new room, exactly as a test with the `play` fixture would."""

from __future__ import annotations

import logging
import os
import random
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tickwire.errors import ScriptError, format_trace, headline, locate
from tickwire.events import Failure, set_crash_handler
from tickwire.events.guard import FAILURES
from tickwire.game import Game
from tickwire.limits import Limits
from tickwire.replay import RecordingRoom
from tickwire.testing.failures import FailureWatch
from tickwire.testing.play import PlayLauncher
from tickwire.testing.shaker.steps import PLAYER, Script, Step
from tickwire.testing.visitor import Visitor

_BACKGROUND_SECONDS = 5.0


class Unplayable(Exception):
    """A verb refused, as when the button that it was to press is not there."""


@dataclass
class Crash(Exception):
    """The game raised, in the last of these steps."""

    steps: Script
    doing: str
    headline: str
    kind: str
    where: str
    trace: str
    recording: bytes

    @property
    def key(self) -> tuple[str, str]:
        """What two crashes share if they are one bug."""
        return self.kind, self.where or self.doing


class Session:
    """One room, and the visitors and fingers that the steps so far have named."""

    def __init__(self) -> None:
        self.names: dict[str, Any] = {}
        self.steps: list[Step] = []
        self.luck = 0
        """Unless 0, the game's generators are seeded afresh from this before every frame."""

    @property
    def player(self) -> Visitor:
        visitor: Visitor = self.names[PLAYER]
        return visitor

    def play(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self.steps.append(step)
            self.player.engine.__core__.services.background.wait(_BACKGROUND_SECONDS)
            try:
                if self.luck and step.frames:
                    for _ in range(step.frames):
                        self._reseed()
                        self.player.step()
                else:
                    step.play(self.names)
            except (LookupError, RuntimeError) as error:
                raise Unplayable from error

    def _reseed(self) -> None:
        engine = self.player.engine
        self.luck += 1
        random.seed(self.luck)
        engine.random.seed(self.luck)
        if engine.__core__.lua is not None:
            from tickwire.lua import eval_lua

            with suppress(ScriptError):  # The game has replaced the function.
                eval_lua(engine, f"math.randomseed({self.luck})")


class _Watch(FailureWatch):
    def __init__(self, *, record: bool) -> None:
        super().__init__()
        self.failures: list[Failure] = []
        self._record = record

    def watch(self, room: RecordingRoom) -> None:
        super().watch(room)
        room.engine.__core__.guard.listeners.append(self.failures.append)
        if not self._record:
            room.stopped = "it was not wanted"


@dataclass
class Rig:
    """What every room of one search is opened with."""

    game: Game | Path | str
    """A path is loaded again for each room, so that the game's globals start afresh too."""
    device: str
    seed: int
    limits: Limits
    frames: int = 0
    """How many frames have been played in all."""

    @contextmanager
    def open(self, *, record: bool = False) -> Iterator[Session]:
        """Whatever the game raises, in a handler or not, leaves the block as a Crash."""
        random.seed(self.seed)  # A game that uses Python's own generator then repeats too.
        session = Session()
        with closing(_Watch(record=record)) as watch:
            launcher = PlayLauncher(watch)
            try:
                session.names[PLAYER] = launcher(
                    self.game, device=self.device, seed=self.seed, limits=self.limits
                )
                yield session
            except FAILURES:
                if crash := _crash_of(watch, tuple(session.steps), record=record):
                    raise crash from None
                raise
            finally:
                self.frames += sum(room.engine.frame_count for room in watch.rooms)
                with suppress(*FAILURES):
                    launcher._cleanup.close()

    def crash(self, steps: Script, *, record: bool = False) -> Crash | None:
        """How the game raises in these steps, if it does."""
        try:
            with self.open(record=record) as session:
                session.play(steps)
        except Crash as crash:
            return crash
        except Unplayable:
            pass
        return None


def _crash_of(watch: _Watch, steps: Script, *, record: bool) -> Crash | None:
    room: Any = next(iter(watch.rooms), None)
    if watch.failures:
        failure = watch.failures[0]
        error, where, trace = failure.error, failure.where, failure.trace
        doing = f"{failure.tag!r} failed in {failure.event}"
    elif room is not None and room.crash is not None:
        error, where, trace = room.crash, locate(room.crash), format_trace(room.crash)
        doing = "The game stopped"
    else:
        return None
    recording = room.recording() if record else b""
    return Crash(steps, doing, headline(error), type(error).__name__, where, trace, recording)


@contextmanager
def hushed() -> Iterator[None]:
    """Keep hundreds of rooms from printing and logging, and from failing the caller's own test."""
    log, chance = logging.getLogger("tickwire"), random.getstate()
    drop = logging.Filter("no such logger")
    handler = set_crash_handler(None)
    log.addFilter(drop)
    try:
        with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
            yield
    finally:
        log.removeFilter(drop)
        set_crash_handler(handler)
        random.setstate(chance)
