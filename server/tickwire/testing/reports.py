"""Acts out what a device's browser sent in Touch Lab, with a visitor's verbs."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tickwire.errors import suggest
from tickwire.geometry import Point, Vector2, checks
from tickwire.scene import Entity
from tickwire.testing.finger import FRAME, Finger
from tickwire.testing.onlooker import Target

if TYPE_CHECKING:
    from tickwire.devtools.lab.trace import BrowserEvent
    from tickwire.testing.visitor import Visitor

# A person may leave a trial for minutes, and the game's seat would not wait as long.
_LONGEST_GAP_MS = 60_000


def replay(visitor: Visitor, path: Path, trial: str | None, on: Target | Point) -> None:
    """Raises ReportError for a file that is no report, and LookupError if it lacks the trial."""
    __tracebackhide__ = True
    from tickwire.devtools.lab.report import read

    report = read(path).report
    # Of two attempts at one trial, the later is the device's last word.
    traces = {
        attempt.trial: attempt.trace.browser
        for attempt in report.attempts
        if attempt.trace and any(event.kind == "down" for event in attempt.trace.browser)
    }
    if not traces:
        raise LookupError(f"No trial in {path} has a touch. Go through Touch Lab again.")
    if trial is not None and trial not in traces:
        raise LookupError(
            f"{path} has no touches for a trial called {trial!r}.{suggest(trial, traces)} "
            f"It has them for: {', '.join(traces)}."
        )
    screen = Vector2(report.device.width, report.device.height)
    for name in traces if trial is None else [trial]:
        _Performance(visitor, screen, on).run(traces[name])


class _Performance:
    """One trial. It leaves no finger of its own down, and the page shown and connected."""

    def __init__(self, visitor: Visitor, screen: Vector2, on: Target | Point) -> None:
        self._visitor = visitor
        self._screen = screen
        self._on = on
        self._shift: Vector2 | None = None
        self._fingers: dict[int, Finger] = {}
        self._hidden = self._offline = self._turned = False

    def run(self, events: Sequence[BrowserEvent]) -> None:
        __tracebackhide__ = True
        first = next(n for n, event in enumerate(events) if event.kind == "down")
        clock, frames, last, previous = 0.0, 0, events[first].time, ""
        for index, event in enumerate(events[first:], first):
            # A finger's last move is logged when it ends, so times can go back.
            clock += min(max(0.0, event.time - last), _LONGEST_GAP_MS) / 1000
            last = max(last, event.time)
            if (due := round(clock / FRAME)) > frames:
                self._visitor.step(due - frames)
                frames = due
            if event.kind == "cancel" and self._cancels_all(events[index:]):
                self._cancel_all()
            # A browser tells of one turn twice: by its orientation, and by its size.
            elif not event.kind == previous == "rotate":
                self._act(event)
            previous = event.kind
        self._cancel_all()
        self._come_back()
        if self._turned:
            self._visitor.rotate()

    def _act(self, event: BrowserEvent) -> None:
        __tracebackhide__ = True
        visitor, finger = self._visitor, self._fingers.get(event.id)
        match event.kind:
            case "down":
                self._come_back()
                if finger:
                    finger.cancel()
                self._fingers[event.id] = visitor.press(at=self._place(event))
            case "move" | "up" if finger:
                if (place := self._place(event)) != finger.position:
                    finger.move_to(*place)
                if event.kind == "up":
                    self._fingers.pop(event.id).lift()
            case "cancel" if finger:
                self._fingers.pop(event.id).cancel()
            case "empty":
                self._cancel_all()
            case "blur":
                visitor.blur()
            case "hidden" | "pagehide":
                visitor.background()
                self._hidden = True
            case "rotate":
                visitor.rotate()
                self._turned = not self._turned
                self._screen = Vector2(self._screen.y, self._screen.x)
            case "offline" if not self._offline:
                visitor.drop()
                self._offline = True
            case "load":
                visitor.reload()
                self._fingers.clear()
                self._hidden = self._offline = False

    def _cancels_all(self, events: Sequence[BrowserEvent]) -> bool:
        """Whether these start with a cancel of every finger, which a browser sends one by one."""
        burst = {
            event.id
            for event in events
            if event.kind == "cancel" and event.time - events[0].time < 1000 * FRAME
        }
        return burst >= self._fingers.keys()

    def _cancel_all(self) -> None:
        __tracebackhide__ = True
        if set(self._visitor.fingers) == set(self._fingers.values()):
            self._visitor.cancel_all()
        else:  # The test holds fingers of its own.
            for finger in self._fingers.values():
                finger.cancel()
        self._fingers.clear()

    def _come_back(self) -> None:
        __tracebackhide__ = True
        if self._offline:
            self._visitor.restore()
        if self._hidden:
            self._visitor.foreground()
        self._hidden = self._offline = False

    def _place(self, event: BrowserEvent) -> Vector2:
        __tracebackhide__ = True
        canvas, screen = self._visitor.player.view.canvas, self._screen
        point = Vector2(event.x, event.y)
        if screen.x and screen.y:
            point = Vector2(point.x * canvas[0] / screen.x, point.y * canvas[1] / screen.y)
        if self._shift is None:
            on = self._visitor.locate(self._on) if isinstance(self._on, str | Entity) else self._on
            self._shift = Vector2() if on is None else checks.point(on) - point
        return point + self._shift
