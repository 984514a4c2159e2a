"""Keeps both logs of the trial that is under way."""

from functools import partial
from typing import Literal

from msgspec.structs import replace

from tickwire.devtools.lab.trace import MAX_EVENTS, BrowserEvent, EngineEvent, Trace
from tickwire.engine import Engine

# The lab's page speaks four times a second. This share of the server's patience is a real gap.
_QUIET_SHARE = 0.7

_Touch = Literal["start", "move", "end", "cancel"]


class Witness:
    """Hears the engine as any game does, through its four touch events."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._trace: Trace | None = None
        self._moves: dict[int, EngineEvent] = {}
        self._began = self._browser_began = 0.0
        self._heard_at: float | None = None
        self._next_number = 0
        engine.on_touch_start.add("trace", partial(self._touch, "start"))
        engine.on_touch_move.add("trace", partial(self._touch, "move"))
        engine.on_touch_end.add("trace", partial(self._touch, "end"))
        engine.on_touch_cancel.add("trace", partial(self._touch, "cancel"))
        engine.on_update.add("trace", self._notice_silence)

    def begin(self, browser_time: float) -> None:
        self._trace = None
        self._engine.current_player.release_input()
        self._moves.clear()
        self._trace = Trace([], [], self._engine.__core__.context.limits.fingers_per_player)
        self._began, self._browser_began = self._engine.time, browser_time

    def finish(self) -> Trace | None:
        trace, self._trace = self._trace, None
        return trace

    def hear_browser(self, first: int, events: list[BrowserEvent]) -> None:
        """Take events that are numbered from `first`. A page repeats those that it is unsure of."""
        self._heard_at = self._engine.time
        fresh = events[max(0, self._next_number - first) :]
        self._next_number = max(self._next_number, first + len(events))
        for event in fresh:
            if trace := self._with_space():
                time = round(event.time - self._browser_began, 1)
                trace.browser.append(replace(event, time=time, arrived=len(trace.engine)))

    def _touch(self, kind: _Touch, pointer: int, x: float, y: float) -> None:
        touches = self._engine.input.num_touches()
        event = EngineEvent(kind, self._now(), pointer, round(x, 1), round(y, 1), touches)
        if kind == "move":
            self._moves[pointer] = event
            return
        if last_move := self._moves.pop(pointer, None):
            self._write(last_move)
        self._write(event)

    def _notice_silence(self) -> None:
        limit = self._engine.__core__.context.limits.silence_seconds * _QUIET_SHARE
        if self._heard_at is not None and self._engine.time - self._heard_at > limit:
            self._heard_at = None
            self._write(EngineEvent("quiet", self._now()))

    def _write(self, event: EngineEvent) -> None:
        if trace := self._with_space():
            trace.engine.append(event)

    def _with_space(self) -> Trace | None:
        trace = self._trace
        if trace is not None and max(len(trace.browser), len(trace.engine)) >= MAX_EVENTS:
            trace.overflowed = True
            return None
        return trace

    def _now(self) -> float:
        return round((self._engine.time - self._began) * 1000, 1)
