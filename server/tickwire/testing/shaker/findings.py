"""What a search found, in words and as tests."""

from __future__ import annotations

import inspect
import os
import re
import textwrap
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from tickwire.errors import TickwireError
from tickwire.game import Game
from tickwire.replay import SUFFIX
from tickwire.testing.shaker.pictures import COUNT, GAME, Value
from tickwire.testing.shaker.rig import Crash, Rig
from tickwire.testing.shaker.steps import PLAYER, Script, literal, source, tidy
from tickwire.testing.shaker.symptoms import Symptom, is_number
from tickwire.testing.shaker.trial import Trial

_ADVICE = (
    "Whatever handles the lift must also handle the cancel: on_touch_cancel, a widget's\n"
    'on_cancel, on_pointer_cancel or on_stroke_cancel, or the "cancel" phase of a gesture.'
)
_NAMES = ("first", "second")


@dataclass
class Finding:
    """One fault that `shake` found."""

    kind: Literal["stuck", "error"]
    """Whether input stuck, or the game raised."""
    message: str
    """What happened, in a sentence."""
    steps: list[str]
    """The fewest lines of a test that lead to it."""
    label: str = ""
    """The stuck object's name, or else its class. It is empty for an error."""
    field: str = ""
    """What is stuck about that object, as `observe` takes it."""
    trace: str = ""
    """An error's traceback."""
    test: Path | None = None
    """A test that fails until the fault is mended, if `shake` was given a folder."""
    recording: Path | None = None
    """A recording of the fault, if `shake` was given a folder and could repeat it."""

    def __str__(self) -> str:
        lines = [self.message, "", *(f"    {step}" for step in self.steps), ""]
        lines.append(self.trace or _ADVICE)
        if self.test:
            lines.append(f"Test:      {self.test}")
        if self.recording:
            lines.append(f"Recording: {self.recording}")
        return "\n".join(lines)


@dataclass
class ShakeReport:
    """What `shake` found, and how much it tried."""

    findings: list[Finding] = field(default_factory=list)
    """The faults, in the order in which they were found."""
    trials: int = 0
    """How many fingers were pressed and then interrupted."""
    screens: int = 0
    """How many states of the game showed something new."""
    widgets: int = 0
    """How many different widgets were pressed."""
    frames: int = 0
    """How many frames were played in all."""
    unrepeatable: list[str] = field(default_factory=list)
    """The labels of objects that differed between two runs of the same steps."""

    def __str__(self) -> str:
        parts = [f"{n}. {finding}" for n, finding in enumerate(self.findings, 1)]
        if self.unrepeatable:
            parts.append(
                f"The same input gave different results for {', '.join(self.unrepeatable[:5])}, so "
                "stuck input there can be missed. Keep state inside setup, and use engine.random "
                "and engine.time."
            )
        verdict = _counted(len(self.findings), "finding") if self.findings else "Nothing stuck"
        parts.append(
            f"{verdict} in {_counted(self.trials, 'trial')}, on {_counted(self.screens, 'screen')} "
            f"and {_counted(self.widgets, 'widget')} ({_counted(self.frames, 'frame')})."
        )
        return "\n\n".join(parts)


class ShakeFailed(AssertionError):
    """`shake` found something. The message describes it, and `report` holds it."""

    def __init__(self, report: ShakeReport) -> None:
        super().__init__(str(report))
        self.report = report


class Writer:
    """Makes findings, and saves each one's test and recording if it has a folder."""

    def __init__(self, rig: Rig, given: Game | Path | str, folder: Path | None) -> None:
        self._rig = rig
        self._folder = folder
        self._path = Path(_source_of(given) if isinstance(given, Game) else given).expanduser()
        self._names: set[str] = set()

    def stuck(self, trial: Trial, symptom: Symptom, recording: bytes) -> Finding:
        spot = symptom.spot
        message = f"Stuck input: after {trial.interruption.words}, {_describe(trial, symptom)}"
        steps = trial.opening("interrupted") + (trial.legs()[1][:1] if trial.again else ())
        finding = Finding("stuck", message, source(steps), spot.label, spot.field)
        self._save(finding, f"stuck {spot.label}", _checking(trial, symptom), recording)
        return finding

    def error(self, crash: Crash) -> Finding:
        message = f"{crash.doing}: {crash.headline}"
        if not crash.recording:
            message += " (It depends on chance or on the clock, so these steps may not repeat it.)"
        finding = Finding("error", message, source(tidy(crash.steps)), trace=crash.trace)
        self._save(finding, f"raises {crash.kind}", finding.steps, crash.recording)
        return finding

    def _save(self, finding: Finding, title: str, body: list[str], recording: bytes) -> None:
        if self._folder is None:
            return
        name = re.sub(r"[^a-z0-9]+", "_", title.lower())[:60].strip("_")
        while name in self._names:
            name += "_too"
        self._names.add(name)
        finding.test = self._folder / f"test_{name}.py"
        finding.recording = self._folder / f"{name}{SUFFIX}" if recording else None
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            if finding.recording:
                finding.recording.write_bytes(recording)
            finding.test.write_text(self._test(finding, name, body, self._folder), "utf-8")
        except OSError as error:
            raise TickwireError(f"Cannot write to {self._folder}: {error.strerror}.") from None

    def _test(self, finding: Finding, name: str, body: list[str], folder: Path) -> str:
        try:
            path = Path(os.path.relpath(self._path.resolve(), folder.resolve())).as_posix()
        except ValueError:  # It is on another drive.
            path = self._path.resolve().as_posix()
        rig, text = self._rig, "\n".join(body)
        opening = f"phone(GAME, device={literal(rig.device)}, seed={rig.seed})"
        words = textwrap.wrap(f"Found by tickwire shake. {finding.message}", 98)
        printable = ("".join(filter(str.isprintable, line)) for line in words)
        blocks = [
            "\n".join(f"# {line}" for line in printable),
            "from pathlib import Path",
            "import pytest" * ("pytest.approx" in text),
            "from tickwire.testing import observe" * (finding.kind == "stuck"),
            f"GAME = Path(__file__).parent / {literal(path)}\n",
            f"def test_{name}(phone):\n"
            + "".join(f"    {line}\n" for line in (f"{PLAYER} = {opening}", *body)),
        ]
        return "\n\n".join(filter(None, blocks))


def _describe(trial: Trial, symptom: Symptom) -> str:
    (label, field, nth), kind = symptom.spot, symptom.measure.kind
    thing = label if label == GAME else repr(label) + f" number {nth + 1}" * bool(nth)
    what = f"the number of {thing} shown" if field == COUNT else f"{field} of {thing}"
    stuck, free = _shown(symptom.stuck), _shown(symptom.free)
    if trial.again and kind == "value":
        return f"the next touch leaves {what} at {stuck}. After a lift it leaves {free}."
    if trial.again:
        does = "changes" if symptom.stuck else "does not change"
        both = kind == "speed" and symptom.stuck and symptom.free
        how = f"{what} by {stuck}, and not by {free}" if both else what
        return f"the next touch {does} {how}, as if the first finger were still down."
    if kind == "value":
        return f"{what} stays {stuck}, as if the finger were still down. After a lift it is {free}."
    if kind == "speed":
        first, last = symptom.measure.at
        frames = sum(step.frames for leg in trial.legs()[first + 1 : last + 1] for step in leg)
        does = f"keeps changing, by {stuck} in {frames} frames" if symptom.stuck else "stands still"
        lifted = f"changes by {free}" if symptom.free else "stops"
        return f"{what} {does}, as if the finger were still down. After a lift it {lifted}."
    does = "keeps changing" if symptom.stuck else "stands still"
    does = "keeps changing speed" if kind == "acceleration" and symptom.stuck else does
    return f"{what} {does}, as if the finger were still down."


def _checking(trial: Trial, symptom: Symptom) -> list[str]:
    """A test's lines, which play the interrupted future and expect the lifted one's result."""
    (label, field, nth), (kind, at) = symptom.spot, symptom.measure
    look = f"observe({PLAYER}, {literal(label)}, {literal(field)}{f', {nth}' * bool(nth)})"
    legs = trial.legs()[: at[-1] + 1]
    runs: list[Script] = [trial.opening("interrupted")]
    for n, leg in enumerate(legs):
        runs[-1] += leg
        if n in at[:-1]:
            runs.append(())
    lines = []
    for n, run in enumerate(runs):
        lines += source(_joined(run), sum(runs[n + 1 :], ()))
        if n < len(runs) - 1:
            lines.append(f"{_NAMES[n]} = {look}")
    if kind == "activity":
        return [*lines, f"assert {look} {'!=' if symptom.free else '=='} first"]
    measured = {"speed": f"{look} - first", "acceleration": f"{look} - 2 * second + first"}
    stuck, free = symptom.stuck, symptom.free
    if not (is_number(stuck) and is_number(free)):
        unlike = "is not" if stuck is None or isinstance(stuck, bool) else "!="
        return [*lines, f"assert {look} {unlike} {literal(stuck)}"]
    gap = abs(stuck - free)
    exact = type(stuck) is type(free) is int and gap <= 2
    expected = free if exact else f"pytest.approx({round(free, 5) + 0}, abs={gap / 2:.3g})"
    return [*lines, f"assert {measured.get(kind, look)} == {expected}"]


def _joined(steps: Script) -> Script:
    return tidy(steps, given={step.who for step in steps})


def _source_of(game: Game) -> str | Path:
    setup = inspect.unwrap(getattr(game.setup, "func", game.setup))
    try:
        return getattr(setup, "path", None) or inspect.getfile(setup)
    except (TypeError, OSError):
        return game.__core__.folder


def _shown(value: Value) -> str:
    return f"{value:.4g}" if isinstance(value, float) else repr(value)


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
