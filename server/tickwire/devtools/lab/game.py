"""The lab as a game: which screen the phone shows, and what its buttons do."""

import zlib
from collections import deque
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from tickwire.devtools.agents import name_device
from tickwire.devtools.lab.ledger import ledger
from tickwire.devtools.lab.marks import Marks
from tickwire.devtools.lab.pages import summarise
from tickwire.devtools.lab.report import VERSION, Attempt, Device, Milliseconds, Report, RoundTrip
from tickwire.devtools.lab.trace import BrowserEvent, Time
from tickwire.devtools.lab.trials import LABELS, TRIALS, Verdict, judge
from tickwire.devtools.lab.witness import Witness
from tickwire.engine import Engine
from tickwire.game import Game
from tickwire.geometry import Scaling
from tickwire.model import Field, PlayerCore
from tickwire.protocol.client import Count
from tickwire.scene import Node2D, Object

_ORDER = list(TRIALS)
_PROGRESS = f"progress {VERSION}"
_ROUND_TRIPS = 1200


class Progress(Struct):
    """A device's report so far. `run` rises when it starts over, which keeps the old report."""

    run: int
    report: Report


class Saved(Struct):
    id: str = ""
    error: str = ""


class _Batch(Struct):
    first: Count
    events: list[BrowserEvent]
    round_trips: list[Milliseconds]


class _Command(Struct):
    action: Literal["begin", "done", "skip", "summary", "reset", "confirm"]
    time: Time
    trial: Annotated[int, Meta(ge=0, lt=len(TRIALS))] = 0
    device: Device | None = None
    step: Count | None = None
    """Which screen the button was on, counting from the first that this room showed."""


class _PanelNode(Node2D):
    __slots__ = ()
    feature = "lab"


class _Panel(Object, node=_PanelNode, kind="lab"):
    """Carries the screen to the page, so that a page that comes back is shown the same one."""

    __slots__ = ()

    state: Field[dict[str, Any], dict[str, Any]] = Field({}, dict)
    touches: Field[int, int] = Field(0, int)


class _Lab:
    """One tab's visit. Finished trials are kept in the device's settings, which its tabs share."""

    def __init__(self, engine: Engine) -> None:
        engine.allow_events_out_canvas = True
        self._engine = engine
        self._witness = Witness(engine)
        self._marks = Marks(engine)
        self._panel = _Panel(engine.scene, name="panel")
        self._round_trips: deque[float] = deque(maxlen=_ROUND_TRIPS)
        self._progress = Progress(1, Report(attempts=[]))
        self._screen, self._trial, self._step = "welcome", 0, 0
        self._from_summary = False
        self._verdict: Verdict | None = None
        self._ledger: list[dict[str, str]] = []
        self._saved = Saved()
        engine.on_setting_changed.add("progress", lambda key: self._load())
        engine.__core__.context.channels.on_note("lab.events", _Batch, self._hear, acts=False)
        engine.__core__.context.channels.on_note("lab.command", _Command, self._obey, acts=False)
        engine.__core__.context.channels.on_answer("lab.saved", Saved, self._note_saved)
        for event in (engine.on_touch_start, engine.on_touch_end, engine.on_touch_cancel):
            event.add("meter", self._count_touches)
        self._load()

    def _load(self) -> None:
        """Take up what an earlier visit or another tab has finished."""
        if stored := self._engine.settings.get(_PROGRESS, b""):
            run = self._progress.run
            self._progress = msgspec.json.decode(zlib.decompress(stored), type=Progress)
            if self._progress.run != run:
                self._saved = Saved()
                if self._screen in ("summary", "confirm"):
                    self._turn_to("welcome")
        self._show()

    def _count_touches(self, pointer: int, x: float, y: float) -> None:
        self._panel.touches = self._engine.input.num_touches()

    def _hear(self, player: PlayerCore, batch: _Batch) -> None:
        self._round_trips += batch.round_trips
        self._witness.hear_browser(batch.first, batch.events)

    def _obey(self, player: PlayerCore, command: _Command) -> None:
        # A second tap that was already on its way must not act on the next screen.
        if command.step not in (None, self._step):
            return
        if command.device is not None:
            self._describe(command.device)
        match self._screen, command.action:
            case "trial", "done" | "skip" if command.trial == self._trial:
                self._conclude(command)
            case "welcome" | "verdict" | "summary", "begin":
                self._begin(command.trial, command.time)
            case "welcome" | "verdict" | "confirm", "summary":
                self._summarise()
            case "summary", "reset":
                self._turn_to("confirm")
            case "confirm", "confirm":
                self._start_over()
        self._show()

    def _describe(self, device: Device) -> None:
        report = self._progress.report
        name = " ".join("".join(c if c.isprintable() else " " for c in device.name).split())
        name = name or report.device.name or name_device(device.agent)
        report.device = replace(device, name=name)

    def _turn_to(self, screen: str) -> None:
        self._screen = screen
        self._step += 1

    def _begin(self, trial: int, time: float) -> None:
        if self._screen in ("welcome", "summary"):
            self._from_summary = self._screen == "summary"
        self._trial = trial
        self._turn_to("trial")
        self._witness.begin(time)
        self._marks.clear()

    def _conclude(self, command: _Command) -> None:
        trial, trace = _ORDER[self._trial], self._witness.finish()
        report, verdict = self._progress.report, judge(trial, trace)
        # Skipping is no way round a fault that has already happened.
        if command.action == "done" or verdict.outcome == "fail":
            report.add(Attempt(trial=trial, verdict=verdict, trace=trace))
            self._verdict, self._ledger = verdict, ledger(trace) if trace else []
            self._turn_to("verdict")
            self._save()
            return
        if not self._from_summary:
            report.add(Attempt(trial=trial, verdict=judge(trial, None), trace=None))
        if (following := self._following()) is None:
            self._summarise()
        else:
            self._save()
            self._begin(following, command.time)

    def _following(self) -> int | None:
        """The next trial that has no result, or None if the summary comes next."""
        reached = self._progress.report.by_trial()
        later = range(self._trial + 1, 0 if self._from_summary else len(_ORDER))
        return next((index for index in later if _ORDER[index] not in reached), None)

    def _summarise(self) -> None:
        self._turn_to("summary")
        self._marks.clear()
        self._save()

    def _start_over(self) -> None:
        report = Report(device=self._progress.report.device, attempts=[])
        self._progress, self._saved = Progress(self._progress.run + 1, report), Saved()
        self._store()
        self._turn_to("welcome")

    def _store(self) -> None:
        # Plain, a report of full traces would pass the limit on a player's settings.
        self._engine.settings[_PROGRESS] = zlib.compress(msgspec.json.encode(self._progress))

    def _save(self) -> None:
        core, report = self._engine.__core__, self._progress.report
        # A tab that has just opened knows less of the link than the one that did the trials.
        if len(self._round_trips) >= report.round_trip.samples:
            report.round_trip = RoundTrip.of(list(self._round_trips))
        self._store()
        progress = msgspec.to_builtins(self._progress)
        core.context.channels.request(core.roster.current, "lab.save", progress)

    def _note_saved(self, player: PlayerCore, saved: Saved) -> None:
        self._saved = saved
        self._show()

    def _show(self) -> None:
        report = self._progress.report
        outcomes, attempts = report.outcomes(), report.by_trial()
        self._panel.state = {
            "screen": self._screen,
            "step": self._step,
            "trial": self._trial,
            "following": self._following(),
            "trials": [
                {
                    "id": id,
                    "title": trial.title,
                    "instruction": trial.instruction,
                    "outcome": outcomes.get(id, ""),
                    "attempts": [attempt.verdict.outcome for attempt in attempts.get(id, ())],
                }
                for id, trial in TRIALS.items()
            ],
            "totals": summarise(report),
            "labels": LABELS,
            "verdict": msgspec.to_builtins(self._verdict),
            "ledger": self._ledger,
            "name": report.device.name,
            "saved": msgspec.to_builtins(self._saved),
        }


game = Game(_Lab, scaling=Scaling.NATIVE, title="Touch Lab", name="touch-lab")
