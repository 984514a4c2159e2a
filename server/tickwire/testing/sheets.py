"""What `web/src/services/index.js` does with tasks, for a page with no browser."""

from collections.abc import Callable

from tickwire.protocol.client import Note
from tickwire.testing.wires import Wire


class SimulatedSheets:
    """Keeps the last outcome of each task that this page has been given."""

    def __init__(self, wire: Wire, send: Callable[[Note], object]) -> None:
        self._wire = wire
        self._send = send
        self._read = len(wire.cues)
        self._outcomes: dict[int, str] = {}

    def read_cues(self) -> None:
        cues, self._read = self._wire.cues[self._read :], len(self._wire.cues)
        for cue in cues:
            if cue.topic == "services.task":
                self._outcomes[cue.body["task"]] = ""
            elif cue.topic == "services.recall":
                for task in cue.body:
                    self._report(task, self._outcomes.get(task, "lost"))

    def choose(self, outcome: str) -> None:
        if (task := max(self._outcomes, default=None)) is not None:
            self._outcomes[task] = outcome
            self._report(task, outcome)

    def forget(self) -> None:
        self._outcomes.clear()

    def _report(self, task: int, outcome: str) -> None:
        if outcome:
            self._send(Note("services.report", {"task": task, "outcome": outcome}))
