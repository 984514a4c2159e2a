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
    action: Literal["begin", "done", "skip", "summary", "reset"]
    time: Time
    trial: Annotated[int, Meta(ge=0, lt=len(TRIALS))] = 0
    device: Device | None = None


class _PanelNode(Node2D):
    __slots__ = ()
    feature = "lab"


class _Panel(Object, node=_PanelNode, kind="lab"):
    """Carries the screen to the page, so that a page that comes back is shown the same one."""

    __slots__ = ()

    state: Field[dict[str, Any], dict[str, Any]] = Field({}, dict)
    touches: Field[int, int] = Field(0, int)


class _Lab:
    """One phone's visit. Finished trials are kept in its settings, so they outlast the seat."""

    def __init__(self, engine: Engine) -> None:
        engine.allow_events_out_canvas = True
        self._engine = engine
        self._witness = Witness(engine)
        self._marks = Marks(engine)
        self._panel = _Panel(engine.scene, name="panel")
        self._round_trips: deque[float] = deque(maxlen=_ROUND_TRIPS)
        self._progress = Progress(1, Report(attempts=[]))
        self._screen, self._trial = "welcome", 0
        self._verdict: Verdict | None = None
        self._ledger: list[dict[str, str]] = []
        self._saved = Saved()
        if stored := engine.settings.get(_PROGRESS, b""):
            self._progress = msgspec.json.decode(zlib.decompress(stored), type=Progress)
        engine.__core__.context.channels.on_note("lab.events", _Batch, self._hear, acts=False)
        engine.__core__.context.channels.on_note("lab.command", _Command, self._obey, acts=False)
        engine.__core__.context.channels.on_answer("lab.saved", Saved, self._note_saved)
        for event in (engine.on_touch_start, engine.on_touch_end, engine.on_touch_cancel):
            event.add("meter", self._count_touches)
        self._show()

    def _count_touches(self, pointer: int, x: float, y: float) -> None:
        self._panel.touches = self._engine.input.num_touches()

    def _hear(self, player: PlayerCore, batch: _Batch) -> None:
        self._round_trips += batch.round_trips
        self._witness.hear_browser(batch.first, batch.events)

    def _obey(self, player: PlayerCore, command: _Command) -> None:
        if (device := command.device) is not None:
            name = " ".join("".join(c if c.isprintable() else " " for c in device.name).split())
            self._progress.report.device = replace(device, name=name or name_device(device.agent))
        if self._screen == "trial":
            # A second tap that was already on its way must not act on the next trial.
            if command.action in ("done", "skip") and command.trial == self._trial:
                self._conclude(command)
        elif command.action == "begin":
            self._begin(command.trial, command.time)
        elif command.action == "summary":
            self._summarise()
        elif command.action == "reset" and self._screen == "summary":
            report = Report(device=self._progress.report.device, attempts=[])
            self._progress, self._saved = Progress(self._progress.run + 1, report), Saved()
            self._screen = "welcome"
        self._show()

    def _begin(self, trial: int, time: float) -> None:
        self._screen, self._trial = "trial", trial
        self._witness.begin(time)
        self._marks.clear()

    def _conclude(self, command: _Command) -> None:
        trial, trace = _ORDER[self._trial], self._witness.finish()
        self._screen, self._verdict = "verdict", judge(trial, trace)
        self._ledger = ledger(trace) if trace else []
        # Skipping is no way round a fault that has already happened.
        skipped = command.action == "skip" and self._verdict.outcome != "fail"
        verdict = judge(trial, None) if skipped else self._verdict
        attempt = Attempt(trial=trial, verdict=verdict, trace=None if skipped else trace)
        self._progress.report.add(attempt)
        if skipped and self._trial + 1 == len(_ORDER):
            self._summarise()
            return
        self._save()
        if skipped:
            self._begin(self._trial + 1, command.time)

    def _summarise(self) -> None:
        self._screen = "summary"
        self._marks.clear()
        self._save()

    def _save(self) -> None:
        engine, progress = self._engine, self._progress
        if self._round_trips:
            progress.report.round_trip = RoundTrip.of(list(self._round_trips))
        # Plain, a report of full traces would pass the limit on a player's settings.
        engine.settings[_PROGRESS] = zlib.compress(msgspec.json.encode(progress))
        engine.__core__.context.channels.request(
            engine.__core__.roster.current, "lab.save", msgspec.to_builtins(progress)
        )

    def _note_saved(self, player: PlayerCore, saved: Saved) -> None:
        self._saved = saved
        self._show()

    def _show(self) -> None:
        report = self._progress.report
        # Reversed, so that a failure wins over the retry that follows it.
        outcomes = {attempt.trial: attempt.verdict.outcome for attempt in report.attempts[::-1]}
        self._panel.state = {
            "screen": self._screen,
            "trial": self._trial,
            "trials": [
                {
                    "id": id,
                    "title": trial.title,
                    "instruction": trial.instruction,
                    "outcome": outcomes.get(id, ""),
                }
                for id, trial in TRIALS.items()
            ],
            "labels": LABELS,
            "verdict": msgspec.to_builtins(self._verdict),
            "ledger": self._ledger,
            "name": report.device.name,
            "saved": msgspec.to_builtins(self._saved),
        }


game = Game(_Lab, scaling=Scaling.NATIVE, title="Touch Lab", name="touch-lab")
