"""A device's report, and its JSON file."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Annotated, NamedTuple
from unicodedata import normalize
from zlib import crc32

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from tickwire.devtools.lab.lines import line_of
from tickwire.devtools.lab.trace import Trace
from tickwire.devtools.lab.trials import COMPLETED, TRIALS, Outcome, Verdict, judge
from tickwire.errors import TickwireError, suggest
from tickwire.protocol.client import Count

FORMAT = "tickwire-lab"
VERSION = 1
MAX_BYTES = 8 * 1024 * 1024

Milliseconds = Annotated[float, Meta(ge=0, le=1e9)]


class ReportError(TickwireError):
    """A file is not a report that this version can read."""


class Device(Struct, frozen=True, forbid_unknown_fields=True):
    """What the browser says of itself, and the name that its user gave it."""

    name: Annotated[str, Meta(max_length=60)] = ""
    agent: Annotated[str, Meta(max_length=400)] = ""
    width: Count = 0
    height: Count = 0
    ratio: Annotated[float, Meta(ge=0, le=100)] = 1.0
    touch_points: Count = 0
    secure: bool = False


class RoundTrip(Struct, frozen=True, forbid_unknown_fields=True):
    """From sending a message to receiving the frame that confirms it."""

    samples: Count = 0
    median: Milliseconds = 0.0
    p95: Milliseconds = 0.0
    worst: Milliseconds = 0.0

    @staticmethod
    def of(samples: list[float]) -> "RoundTrip":
        if not samples:
            return RoundTrip()
        ranked = sorted(samples)
        figures = median(ranked), ranked[int(len(ranked) * 0.95)], ranked[-1]
        return RoundTrip(len(ranked), *(round(figure, 1) for figure in figures))


class Attempt(Struct, kw_only=True, forbid_unknown_fields=True):
    trial: str
    verdict: Verdict
    checksum: str = ""
    trace: Trace | None

    @property
    def completed(self) -> bool:
        return self.verdict.outcome in COMPLETED


class Report(Struct, kw_only=True, forbid_unknown_fields=True):
    format: str = FORMAT
    version: Annotated[int, Meta(ge=1)] = VERSION
    saved: str = ""
    device: Device = Device()
    round_trip: RoundTrip = RoundTrip()
    checksum: str = ""
    attempts: list[Attempt]

    def add(self, attempt: Attempt) -> None:
        """Keep each trial's newest attempt, and its first failure, which no retry may hide.

        A skip replaces nothing, and an attempt that was not completed replaces no completed one.
        """
        others = [old for old in self.attempts if old.trial != attempt.trial]
        earlier = [old for old in self.attempts if old.trial == attempt.trial]
        if earlier and attempt.trace is None:
            return
        if not attempt.completed and any(old.completed for old in earlier):
            return
        failure = [old for old in earlier if old.verdict.outcome == "fail"][:1]
        order = list(TRIALS)
        self.attempts = sorted([*others, *failure, attempt], key=lambda a: order.index(a.trial))

    def by_trial(self) -> dict[str, list[Attempt]]:
        """The attempts at each trial that was reached, oldest first."""
        trials: dict[str, list[Attempt]] = {}
        for attempt in self.attempts:
            trials.setdefault(attempt.trial, []).append(attempt)
        return trials

    def outcomes(self) -> dict[str, Outcome]:
        """One outcome for each trial that was reached. A failure stands, whatever followed it."""
        return {
            trial: "fail"
            if any(attempt.verdict.outcome == "fail" for attempt in attempts)
            else attempts[-1].verdict.outcome
            for trial, attempts in self.by_trial().items()
        }

    def tally(self) -> Counter[Outcome]:
        """How many trials have each outcome. A trial that was tried twice counts once."""
        return Counter(self.outcomes().values())


class Reading(NamedTuple):
    report: Report
    """With every trace judged afresh."""
    edits: list[str]
    """A message, with its line, for each part that has changed since it was saved."""


def encode(report: Report) -> bytes:
    attempts = [replace(attempt, checksum=_checksum(attempt)) for attempt in report.attempts]
    sealed = replace(report, attempts=attempts)
    sealed.checksum = _checksum(_outline(sealed))
    return msgspec.json.format(msgspec.json.encode(sealed), indent=1) + b"\n"


def read(path: Path) -> Reading:
    """Load a report, trusting none of its verdicts. Raises ReportError."""
    text = _read_text(path)
    try:
        report = _parse(text)
    except _Problem as problem:
        raise ReportError(f"{path}:{problem.line}: {problem.message}") from None
    edits = [f"{path}:{line_of(text, where)}: {what}" for where, what in _find_edits(report)]
    for attempt in report.attempts:
        attempt.verdict = judge(attempt.trial, attempt.trace)
    return Reading(report, edits)


class _Problem(Exception):
    def __init__(self, line: int, message: str) -> None:
        self.line, self.message = line, message


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ReportError(f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise ReportError(f"{path} is over {MAX_BYTES:,} bytes, which no report is.")
    try:
        return normalize("NFC", data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ReportError(f"{path}:{line}: This is not UTF-8 text. Save it as UTF-8.") from None


def _parse(text: str) -> Report:
    if text.lstrip().startswith("<"):
        raise _Problem(1, "This looks like the readable report. Give its .json file instead.")
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        message = f"The report is cut short or is not valid JSON ({error.msg})."
        raise _Problem(error.lineno, message) from None
    except (RecursionError, ValueError):
        raise _Problem(1, "This is not a Touch Lab report.") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise _Problem(1, "This is not a Touch Lab report.")
    version = data.get("version")
    if isinstance(version, int) and version > VERSION:
        raise _Problem(
            line_of(text, ["version"]),
            f"The report has version {version!r:.20}, and this Tickwire reads "
            f"version {VERSION}. Upgrade Tickwire to check a newer report.",
        )
    try:
        report = msgspec.convert(data, Report)
        msgspec.json.encode(report)  # JSON's escapes can spell text that is not Unicode.
    except (msgspec.ValidationError, UnicodeError) as error:
        steps = re.findall(r"\.(\w+)|\[(\d+)]", str(error).partition(" - at `$")[2])
        line = line_of(text, [key or int(index) for key, index in steps])
        raise _Problem(line, f"The report has been edited: {error}.") from None
    for index, attempt in enumerate(report.attempts):
        if attempt.trial not in TRIALS:
            message = f"No trial is called {attempt.trial!r:.40}.{suggest(attempt.trial, TRIALS)}"
            raise _Problem(line_of(text, ["attempts", index, "trial"]), message)
    return report


def _find_edits(report: Report) -> Iterator[tuple[list[str | int], str]]:
    if report.checksum != _checksum(_outline(report)):
        yield ["checksum"], "The details or the list of trials were edited after saving."
    for index, attempt in enumerate(report.attempts):
        if attempt.checksum != _checksum(attempt):
            title = TRIALS[attempt.trial].title
            yield ["attempts", index], f"The trial {title!r} was edited after saving."


def _outline(report: Report) -> Report:
    """A report with only the name and checksum of each attempt, so that an edit is told once."""
    blank = Verdict("skipped", "")
    return replace(
        report, attempts=[replace(a, verdict=blank, trace=None) for a in report.attempts]
    )


def _checksum(part: Report | Attempt) -> str:
    # Of the values, so that a formatter or a change of line ends does not count as an edit.
    values = msgspec.convert(msgspec.to_builtins(replace(part, checksum="")), type(part))
    text = normalize("NFC", msgspec.json.encode(values).decode())
    return f"{crc32(text.encode()):08x}"
