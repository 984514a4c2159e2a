"""The record of which subscribers each thread is running, which the watchdog reads."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from operator import length_hint
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tickwire.events.delegate import Subscriber

Call = tuple["tuple[Subscriber, ...]", "Iterator[Subscriber]", "Call | None"]
"""An event's subscribers, the iterator that is going through them, and the call outside it.

The iterator shows whose turn it is, so the record costs nothing for each subscriber.
"""


class CallStack:
    __slots__ = ("innermost", "overrun")

    def __init__(self) -> None:
        self.innermost: Call | None = None
        self.overrun: object = None
        """The subscriber that a `HandlerTimeout` is meant for. Events that it calls pass it on."""

    def running(self) -> Iterator[tuple[object, Subscriber]]:
        """Each running subscriber, innermost first, after a value that identifies its call."""
        call = self.innermost
        while call is not None:
            order, waiting, call = call
            if begun := len(order) - length_hint(waiting):
                yield waiting, order[begun - 1]


class _Thread(threading.local):
    def __init__(self) -> None:
        self.calls = CallStack()


this_thread = _Thread()
