"""Tagged multicast delegates, and the guard that retires a failing subscriber."""

from tickwire.events.calls import Event, Filter, FunctionSubscribe
from tickwire.events.delegate import Delegate, Owner, Subscriber
from tickwire.events.guard import CrashGuard, Failure, HandlerTimeout, set_crash_handler
from tickwire.events.source import EventField, EventSource, FilterField

__all__ = [
    "CrashGuard",
    "Delegate",
    "Event",
    "EventField",
    "EventSource",
    "Failure",
    "Filter",
    "FilterField",
    "FunctionSubscribe",
    "HandlerTimeout",
    "Owner",
    "Subscriber",
    "set_crash_handler",
]
