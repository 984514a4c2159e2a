"""Tagged multicast delegates, and the guard that retires a failing subscriber."""

from tickwire.events.calls import Event, Filter, FunctionSubscribe, deliver, guarded
from tickwire.events.delegate import (
    Delegate,
    Owner,
    Subscriber,
    answers,
    roll,
    share,
    subscribe,
    subscribers,
)
from tickwire.events.guard import CrashGuard, Failure, HandlerTimeout, set_crash_handler
from tickwire.events.source import EventField, EventSource, FilterField

# fmt: off
__all__ = [
    "CrashGuard", "Delegate", "Event", "EventField", "EventSource", "Failure", "Filter",
    "FilterField", "FunctionSubscribe", "HandlerTimeout", "Owner", "Subscriber", "answers",
    "deliver", "guarded", "roll", "set_crash_handler", "share", "subscribe", "subscribers",
]
# fmt: on
