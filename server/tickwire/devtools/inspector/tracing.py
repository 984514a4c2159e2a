"""Watches one engine's events while someone is looking."""

from collections import deque
from dataclasses import dataclass
from enum import Enum
from itertools import islice
from time import perf_counter
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from tickwire.engine import Engine, Player
from tickwire.events import Event
from tickwire.events.delegate import Delegate, Subscriber
from tickwire.scene import Component, Entity

_KEPT_CALLS = 2000
_LONGEST_ARGUMENT = 80
_EVERY_FRAME = ("on_fixed_update", "on_update", "on_post_update", "on_draw", "on_step")
_FOLLOW_MOVES = ("on_pinch", "on_pan")


class Call(NamedTuple):
    frame: int
    time: float
    player: int | None
    event: Delegate[Any]
    arguments: str
    subscribers: int


@dataclass(slots=True)
class Cost:
    """A subscriber's runs, in seconds. They include any events that it fired in turn."""

    calls: int = 0
    total: float = 0.0
    worst: float = 0.0


class EventTracer:
    """The `Tracer` that keeps the timeline and the subscribers' costs."""

    def __init__(self, engine: Engine) -> None:
        self.count = 0
        """How many calls have been noted."""
        self.frame_events = False
        """Whether to note filters, curves and each frame's events, which push out all others."""
        self.costs: WeakKeyDictionary[Subscriber, Cost] = WeakKeyDictionary()
        self._engine = engine
        self._calls: deque[Call] = deque(maxlen=_KEPT_CALLS)

    def since(self, count: int) -> list[Call]:
        """The calls after the first `count`, as far as they are still kept."""
        return list(islice(reversed(self._calls), self.count - count))[::-1]

    def called(self, event: Delegate[Any], args: tuple[Any, ...]) -> None:
        engine = self._engine
        # Input that nobody heard is worth showing. Each tween's start and stop is not.
        if not len(event) and engine.__core__.roster.actor is None:
            return
        # These follow every move of a finger, and would bury the touches that the game does use.
        if not len(event) and event.name in _FOLLOW_MOVES:
            return
        if not self.frame_events and (event.name in _EVERY_FRAME or not isinstance(event, Event)):
            return
        if event.name == "on_char_input" and args and type(args[0]) is int:
            args = (args[0], chr(args[0])) if 0 <= args[0] <= 0x10FFFF else args
        player = engine.__core__.roster.actor.id if engine.__core__.roster.actor else None
        arguments = ", ".join(map(_describe, args))
        call = Call(engine.frame_count, engine.time, player, event, arguments, len(event))
        self._calls.append(call)
        self.count += 1

    def run(self, subscriber: Subscriber, args: tuple[Any, ...]) -> Any:
        started = perf_counter()
        try:
            return subscriber.fn(*args)
        finally:
            spent = perf_counter() - started
            cost = self.costs.get(subscriber) or self.costs.setdefault(subscriber, Cost())
            cost.calls += 1
            cost.total += spent
            cost.worst = max(cost.worst, spent)


def name_of(entity: Entity) -> str:
    return f"{type(entity).__name__} {entity.name or entity.entity!r}"


def _describe(value: object) -> str:
    """An argument as short text. No `__repr__` of the game's is run, as it could do anything."""
    if type(value) is float:
        return f"{round(value, 2):g}"
    if type(value) is str:
        return repr(value[:_LONGEST_ARGUMENT])
    if value is None or type(value) is bool or (type(value) is int and value.bit_length() <= 64):
        return repr(value)
    if isinstance(value, Entity):
        return name_of(value)
    if isinstance(value, Component):
        return name_of(value.object)
    if isinstance(value, Player):
        return f"Player {value.id}"
    if isinstance(value, Enum):
        return value.name
    return type(value).__name__
