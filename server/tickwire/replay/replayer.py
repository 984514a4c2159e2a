"""Gives a recording to a new room, and compares what happens."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import Any

from tickwire.errors import TickwireError
from tickwire.events import Delegate, HandlerTimeout, Subscriber
from tickwire.replay.digest import PARTS, differences
from tickwire.replay.explanation import Explanation
from tickwire.replay.format import Call, Close, Drain, Failed, Receive, Recording, Step
from tickwire.replay.recorder import RecordingRoom


class Divergence(TickwireError):
    """A replay did not do what its recording did. `frame` counts from 1; 0 is before the first."""

    def __init__(self, message: str, frame: int, line: int) -> None:
        super().__init__(message)
        self.frame = frame
        self.line = line


class Replay:
    """Gives a recording to a new room, as made by `RecordingRoom(game, **recording.options)`.

    `watch(engine, call, *args)` makes each call into the room. Only a watchdog given here can
    interrupt a handler that never returns.
    """

    def __init__(
        self,
        recording: Recording,
        room: RecordingRoom,
        *,
        watch: Callable[..., object] = lambda engine, call, *args: call(*args),
    ) -> None:
        self.recording = recording
        self.room = room
        room.max_bytes = math.inf
        room.engine.__core__.services.background.replaying = True
        self._watch = watch
        self._calls = list(_calls(recording))
        self._numbers = {line: n for n, (line, _) in enumerate(recording.entries, 1)}
        self._done = 0
        self._hash = ""

    def run(
        self, *, frame: int | None = None, before_line: int | None = None, exact: bool = True
    ) -> None:
        """Go on to the end, or through a frame and the input after it, or up to a line.

        If `exact`, it raises Divergence at the first call that does not end as it did.
        """
        for line, call, _ in self._calls[self._done :]:
            if before_line is not None and line >= before_line:
                return
            if frame is not None and type(call) is Step and self.room.engine.frame_count >= frame:
                return
            self._advance(exact=exact)

    def _advance(self, *, exact: bool) -> None:
        room = self.room
        line, call, failed = self._calls[self._done]
        self._done += 1
        timeouts = [failure for failure in failed if failure.timed_out and exact]
        suspects = _Suspects(timeouts)
        guard = room.engine.__core__.guard
        tracer, guard.tracer = guard.tracer, suspects if timeouts else guard.tracer
        room._secrets.replaying = True
        try:
            match call:
                case Receive(seat, message):
                    self._watch(room.engine, room.receive, seat, message)
                case Step(dt):
                    self._watch(room.engine, room.step, dt)
                case Drain():
                    room.drain()
                case Close():
                    self._watch(room.engine, room.close)
        finally:
            guard.tracer = tracer
            room._secrets.replaying = False
        # One that was slow, and not endless, may have finished in time on this machine.
        for subscriber in suspects.last.values():
            guard.catch(subscriber, HandlerTimeout())
        if isinstance(call, Step | Drain):
            self._hash = call.hash or self._hash
        if exact:
            self._compare(line, failed)

    def _compare(self, line: int, failed: list[Failed]) -> None:
        now = self.room._failed
        causes = [f"{_name(f)} failed, which it had not" for f in now if f not in failed]
        causes += [f"{_name(f)} had failed, and now did not" for f in failed if f not in now]
        if parts := differences(self._hash, self.room._hash):
            causes.append(f"there is a change in {', and in '.join(parts)}")
        if causes:
            frame = self.room.engine.frame_count
            details = "".join(f"\n  {detail}" for detail in self._details(line, parts))
            hint = f"\n{self._hint()}" if details else f" {self._hint()}"
            raise Divergence(
                f"Frame {frame} differs, {self.room.time:.2f} s in ({self.recording.name}, line "
                f"{line}): {'; '.join(causes)}.{details}{hint}",
                frame,
                line,
            )

    def _details(self, line: int, parts: list[str]) -> list[str]:
        room, clues = self.room, self.recording._clues
        if PARTS[0] not in parts or not clues:
            return []
        explanation = Explanation(room._witness, list(room.engine.__core__.stack.everything))
        return explanation.lines(clues, self._numbers[line], room._digest.locator())

    def _hint(self) -> str:
        if self.room.game.name != self.recording.game:
            return f"The recording is of {self.recording.game!r}, not {self.room.game.name!r}."
        if any(f.timed_out for *_, failed in self._calls[: self._done] for f in failed):
            return "A handler had timed out, and may have got further or less far this time."
        return "If the game is unchanged, check that it uses only engine.random and engine.time."


class _Suspects:
    """A tracer that finds the subscribers that a recording says ran out of time."""

    def __init__(self, timeouts: list[Failed]) -> None:
        self._wanted = {(failure.event, failure.tag) for failure in timeouts}
        self.last: dict[tuple[str, str], Subscriber] = {}

    def called(self, event: Delegate[Any], args: tuple[Any, ...]) -> None:
        pass

    def run(self, subscriber: Subscriber, args: tuple[Any, ...]) -> Any:
        key = (subscriber.event.name, subscriber.tag)
        if key in self._wanted and not (key in self.last and self.last[key].failed):
            self.last[key] = subscriber
        return subscriber.fn(*args)


def _calls(recording: Recording) -> Iterator[tuple[int, Call, list[Failed]]]:
    """Each call with its line, and a list that the failures on the lines after it are added to."""
    failed: list[Failed] = []
    for line, entry in recording.entries:
        if isinstance(entry, Failed):
            failed.append(entry)
        else:
            failed = []
            yield line, entry, failed


def _name(failure: Failed) -> str:
    return f"{failure.tag!r} in {failure.event}" if failure.tag else failure.event
