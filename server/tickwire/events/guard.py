"""What happens when a subscriber raises."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from tickwire.errors import format_trace, locate, locate_function
from tickwire.events.running import this_thread

if TYPE_CHECKING:
    from tickwire.events.delegate import Delegate, Subscriber

CrashHandler = Callable[[str, str], object]

log = logging.getLogger("tickwire")
_process_handler: CrashHandler | None = None


def set_crash_handler(handler: CrashHandler | None) -> CrashHandler | None:
    """Give `handler(tag, traceback)` every failure in this process. Returns the previous one."""
    global _process_handler
    previous, _process_handler = _process_handler, handler
    return previous


class HandlerTimeout(BaseException):
    """Raised inside a handler that has run too long. `except Exception` cannot swallow it."""

    def __str__(self) -> str:
        return "the handler ran past its time limit; look for a loop that never ends"


@dataclass(frozen=True, slots=True)
class Failure:
    """One retired subscriber."""

    event: str
    tag: str
    error: BaseException
    where: str
    trace: str


class Tracer(Protocol):
    """Watches an engine's events. The inspector installs one while it is open."""

    def called(self, event: Delegate[Any], args: tuple[Any, ...]) -> None:
        """Note that an enabled event is being called."""

    def run(self, subscriber: Subscriber, args: tuple[Any, ...]) -> Any:
        """Return `subscriber.fn(*args)`."""


class CrashGuard:
    """Retires a subscriber that raises, reports it, and lets the call go on.

    While `enabled` is false the exception leaves the call, and the subscriber stays.
    """

    __slots__ = ("enabled", "handler", "listeners", "runaways", "tracer")

    def __init__(self, *, enabled: bool = True, handler: CrashHandler | None = None) -> None:
        self.enabled = enabled
        self.handler = handler
        self.listeners: list[Callable[[Failure], None]] = []
        self.tracer: Tracer | None = None
        self.runaways: dict[object, int] = {}
        """How often each function's code has run out of time. The watchdog keeps this."""

    def catch(self, subscriber: Subscriber, error: BaseException) -> None:
        """Retire and report `subscriber`, or raise `error` again if that is not ours to do."""
        if not self.enabled:
            raise error
        if isinstance(error, HandlerTimeout):
            if this_thread.calls.overrun not in (None, subscriber):
                raise error
            this_thread.calls.overrun = None
        if not subscriber.failed:
            fn = subscriber.fn
            subscriber.retire()
            self.report(subscriber.event.name, subscriber.tag, error, fn)

    def report(self, event: str, tag: str, error: BaseException, fn: object = None) -> None:
        """Log a failure of the author's code, and tell everyone who asked to know."""
        where = locate(error) or locate_function(fn)  # A call with the wrong arguments has no line.
        failure = Failure(event, tag, error, where, format_trace(error))
        place = f" at {failure.where}" if failure.where else ""
        log.error("%r failed in %s%s and was retired.\n%s", tag, event, place, failure.trace)
        for listener in tuple(self.listeners):
            listener(failure)
        for handler in (self.handler, _process_handler):
            try:
                if handler is not None:
                    handler(tag, failure.trace)
            except Exception:
                log.exception("The crash handler failed while reporting %r.", tag)


# SystemExit is here so that one game's `sys.exit()` cannot end every room in the process.
FAILURES = (Exception, HandlerTimeout, SystemExit)
