"""Remembers what went wrong in a game's rooms, so that saving the file does not erase it."""

from collections import deque
from dataclasses import dataclass, field
from itertools import count
from weakref import WeakKeyDictionary

from tickwire.errors import headline
from tickwire.events import Failure
from tickwire.host.live import LiveRoom
from tickwire.room import Room

_KEPT_FAILURES = 50
_LONGEST_TEXT = 4000

Described = dict[str, str]


@dataclass(slots=True)
class _Failures:
    newest: deque[Described] = field(default_factory=lambda: deque(maxlen=_KEPT_FAILURES))
    first: Described | None = None
    """Later failures often only follow from this one."""
    turn: int = 0
    """Where its latest failure stands among those of all rooms."""


@dataclass(frozen=True, slots=True)
class Crash:
    """A room that has closed, and what had failed in it, the first failure first."""

    live: LiveRoom
    errors: list[Described]
    turn: int


class Crashes:
    """Each open room's retired subscribers, and the closed room that failed last."""

    def __init__(self) -> None:
        self.last: Crash | None = None
        self._rooms: WeakKeyDictionary[Room, _Failures] = WeakKeyDictionary()
        self._turns = count(1)

    def retired(self, room: Room) -> list[Described]:
        return list(self._rooms[room].newest) if room in self._rooms else []

    def watch(self, room: Room) -> None:
        failures = self._rooms[room] = _Failures()

        def note(failure: Failure) -> None:
            error = _describe(headline(failure.error), failure.where, failure.trace)
            failures.newest.append(error | {"event": failure.event, "tag": failure.tag})
            failures.first = failures.first or failures.newest[-1]
            failures.turn = next(self._turns)

        room.engine.__core__.guard.listeners.append(note)

    def note_closed(self, live: LiveRoom) -> None:
        failures = self._rooms.pop(live.room, _Failures())
        errors = list(failures.newest)
        if failures.first is not None and failures.first is not errors[0]:
            errors.insert(0, failures.first)
        if (problem := live.problem) is not None:
            errors.append(_describe(problem.title, problem.where, problem.trace))
            failures.turn = next(self._turns)
        if errors and (self.last is None or self.last.turn < failures.turn):
            self.last = Crash(live, errors, failures.turn)


def _describe(title: str, where: str, trace: str) -> Described:
    # Only text, since the exception would keep the room alive through its traceback.
    return {"title": title[:_LONGEST_TEXT], "where": where, "trace": trace[-_LONGEST_TEXT:]}
