"""The search: propose a trial, judge it, and confirm and shrink what looks wrong."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from tickwire.errors import TickwireError
from tickwire.game import Game
from tickwire.limits import Limits
from tickwire.testing.devices import choose_device
from tickwire.testing.server import choose_game
from tickwire.testing.shaker import symptoms
from tickwire.testing.shaker.explorer import Explorer, rehearsed
from tickwire.testing.shaker.findings import ShakeFailed, ShakeReport, Writer
from tickwire.testing.shaker.pictures import Picture
from tickwire.testing.shaker.rig import Crash, Rig, Unplayable, hushed
from tickwire.testing.shaker.shrinking import shrink, simpler_scripts, simpler_trials
from tickwire.testing.shaker.steps import Script, Step, tidy, wait
from tickwire.testing.shaker.symptoms import Symptom
from tickwire.testing.shaker.trial import CANCEL, DROP, Future, Trial

MOST_FINDINGS = 5

_FUTURES: tuple[Future, ...] = ("interrupted", "held", "lifted", "unpressed")
_VARIATIONS = ((3, 11, 1_000_000), (7, 29, 2_000_000))
"""Frames added to the hold and to the wait, and the luck. A coincidence does not survive them."""
_RESTED = (20, 0, 3_000_000)
"""A hold that is long enough for a sliding finger to lose its speed."""
_SHRINKING_SECONDS = 10.0
_QUICK_LOAD_SECONDS = 0.1
# A busy machine must not make a sound handler look like an endless loop.
_LIMITS = Limits(handler_seconds=2.0)


def shake(
    game: Game | Path | str,
    *,
    seconds: float = 10.0,
    trials: int | None = None,
    seed: int = 0,
    device: str | None = None,
    out: Path | str | None = None,
    check: bool = True,
) -> ShakeReport:
    """Play a game with no browser, interrupt its fingers, and look for input that sticks.

    `game` is a Game or its path. The search runs for about `seconds` or, if given, for `trials`,
    which is the same on every machine. `seed` decides the game's chances and the fingers' moves.
    `device` names a phone; by default it is one that suits the canvas. With `out`, each finding
    leaves a test and a recording in that folder. Findings raise ShakeFailed, unless `check` is
    false. A game that cannot start raises TickwireError.
    """
    __tracebackhide__ = True
    if not 0 < seconds < math.inf:
        raise ValueError(f"seconds must be a number above 0, not {seconds!r}.")
    if trials is not None and trials < 1:
        raise ValueError(f"trials must be 1 or more, not {trials!r}.")
    deadline = time.monotonic() + seconds if trials is None else math.inf
    with hushed():
        rig = _rig(game, seed, device)
        writer = Writer(rig, game, None if out is None else Path(out))
        search = _Search(rig, writer, _SHRINKING_SECONDS if trials is None else math.inf)
        report = search.run(trials or math.inf, deadline)
    if check and report.findings:
        raise ShakeFailed(report)
    return report


def _rig(game: Game | Path | str, seed: int, device: str | None) -> Rig:
    """Unless a device is named, the phone is held the way that suits the game's canvas."""
    choose_device(device or "phone")
    rig = Rig(_freshest(game), device or "phone", seed, _LIMITS)
    try:
        with rig.open() as session:
            width, height = session.player.engine.__core__.canvas.preferred
    except Crash as crash:
        raise TickwireError(f"The game cannot start.\n{crash.trace}") from None
    return replace(rig, device="landscape") if device is None and width > height else rig


def _freshest(given: Game | Path | str) -> Game | Path | str:
    """The path of a Python game that is quick enough to load for every room; else the game."""
    from tickwire.host.loading import find_entry

    game = choose_game(given)  # The first load also pays for its imports.
    if isinstance(given, Game) or find_entry(given).suffix.lower() != ".py":
        return game
    start = time.thread_time()
    game = choose_game(given)
    return given if time.thread_time() - start < _QUICK_LOAD_SECONDS else game


class _Search:
    def __init__(self, rig: Rig, writer: Writer, shrinking_seconds: float) -> None:
        self._shrinking_seconds = shrinking_seconds
        self._rig = rig
        self._writer = writer
        self._explorer = Explorer(rig.seed)
        self._report = ShakeReport()
        self._errors: set[tuple[str, str]] = set()
        self._blamed: set[str] = set()
        """The widgets, or the canvas, that already have a finding."""
        self._rehearsed: set[str] = set()
        """Those on which a cancel left a mark, and that were then tried after a whole gesture."""

    def run(self, trials: float, deadline: float) -> ShakeReport:
        report, explorer = self._report, self._explorer
        for opening in explorer.openings(choose_game(self._rig.game).max_players):
            self._attempt(partial(self._walk, opening))
        while explorer.screens and report.trials < trials and len(report.findings) < MOST_FINDINGS:
            for way in explorer.strolls():
                self._attempt(partial(self._walk, way))
            self._attempt(self._try_one)
            report.trials += 1
            if time.monotonic() >= deadline:
                break
        if not report.trials and not report.findings:
            raise TickwireError("The game closed its room before anything could be pressed.")
        report.screens, report.widgets = len(explorer.screens), len(explorer.widgets)
        report.frames = self._rig.frames
        return report

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            with suppress(Unplayable):
                action()
            return
        except Crash as caught:
            crash = caught
        # Inside the except block, the game's next traceback would be chained to the Crash.
        self._report_error(crash)

    def _walk(self, way: Script) -> None:
        with self._rig.open() as session:
            session.play(way)
            self._explorer.visit(session)

    def _try_one(self) -> None:
        screen, target, trial = self._explorer.propose()
        others = trial.other_fingers()
        with self._rig.open() as session:
            lifted = trial.play(session, "lifted")
            if not others and not trial.again:
                self._explorer.visit(session, screen)
        with self._rig.open() as session:
            interrupted = trial.play(session, "interrupted")
            # A cancel that forgets the wrong finger raises when one of the others goes on.
            for name in others if trial.interruption is CANCEL else ():
                session.play((Step(name, "move_by", (0, 2)), Step(name, "lift"), *wait(2)))
        if self._report.trials % 16 == 0:
            noisy = symptoms.may_differ(lifted, self._play(trial, "lifted"))
            self._report.unrepeatable = sorted({*self._report.unrepeatable, *noisy})
        if target.owner in self._blamed or not symptoms.may_differ(interrupted, lifted):
            return
        unpressed = self._play(trial, "unpressed")
        if not symptoms.may_differ(interrupted, unpressed):
            return
        futures = [interrupted, self._play(trial, "held"), lifted, unpressed]
        confirmed = self._confirm(trial, symptoms.find(futures, again=trial.again))
        if not confirmed and target.owner not in self._rehearsed:
            self._rehearsed.add(target.owner)
            trial = rehearsed(trial)
            confirmed = self._confirm(trial, self._judge(trial))
        if confirmed:
            self._blamed.add(target.owner)
            self._report_stuck(trial, confirmed[0])

    def _play(self, trial: Trial, future: Future) -> list[Picture]:
        with self._rig.open() as session:
            return trial.play(session, future)

    def _judge(self, trial: Trial, order: int = 1) -> list[Symptom]:
        futures = [self._play(trial, future) for future in _FUTURES[::order]]
        return symptoms.find(futures[::order], again=trial.again)

    def _confirm(self, trial: Trial, suspects: list[Symptom]) -> list[Symptom]:
        """The symptoms that other timings and other luck show too.

        One of them plays its futures in reverse order, in case a game keeps state between rooms.
        """
        if suspects and trial.interruption.late:
            # The lifted future is interrupted later, so a pause that starts then differs too.
            # A drop after as long a hold comes at one moment in every future.
            spots = {found.spot for found in self._judge(trial.held_until(DROP))}
            suspects = [suspect for suspect in suspects if suspect.spot in spots]
        # A second fling is like a first that was never caught, and a cancel rightly flings nothing.
        variations = _VARIATIONS + (_RESTED,) * trial.slides_again
        for order, (hold, patience, luck) in zip((-1, 1, 1), variations, strict=False):
            if suspects:
                varied = replace(trial, hold=trial.hold + wait(hold), patience=patience, luck=luck)
                shown = {(s.spot, s.measure.kind) for s in self._judge(varied, order)}
                suspects = [s for s in suspects if (s.spot, s.measure.kind) in shown]
        return suspects

    def _report_stuck(self, trial: Trial, symptom: Symptom) -> None:
        deadline, spot = time.monotonic() + self._shrinking_seconds, symptom.spot
        shown = {trial: symptom}

        def still_sticks(simpler: Trial) -> bool:
            if time.monotonic() < deadline:
                with suppress(Crash, Unplayable):
                    same = [found for found in self._judge(simpler) if found.spot == spot]
                    if same and (simpler.again or same[0].measure.at[-1] >= symptom.measure.at[-1]):
                        shown[simpler] = same[0]
            return simpler in shown

        trial = shrink(trial, simpler_trials, still_sticks)
        with self._rig.open(record=True) as session:
            trial.play(session, "interrupted")
            recording = session.player.room.recording()
        self._report.findings.append(self._writer.stuck(trial, shown[trial], recording))

    def _report_error(self, crash: Crash) -> None:
        if crash.key in self._errors:
            return
        self._errors.add(crash.key)
        deadline = time.monotonic() + self._shrinking_seconds

        def still_raises(steps: Script) -> bool:
            again = self._rig.crash(steps) if time.monotonic() < deadline else None
            return again is not None and again.key == crash.key

        steps = shrink(tidy(crash.steps), simpler_scripts, still_raises)
        # With no second crash, the game depends on more than its input, and the first must do.
        self._report.findings.append(
            self._writer.error(self._rig.crash(steps, record=True) or crash)
        )
