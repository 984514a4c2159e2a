"""How the author's hooks and factories fail, and how their slips are pointed out."""

import logging
import traceback
from collections.abc import Callable

from tickwire.errors import is_authors
from tickwire.events import CrashGuard, Event

log = logging.getLogger("tickwire")


def guarded(guard: CrashGuard, phase: str, tag: str, hook: Callable[[], object]) -> bool:
    """Run a hook as a subscriber would be run, and return whether it got to its end."""
    once: Event[()] = Event(name=phase, guard=guard)
    subscriber = once._subscribe(tag, hook, None)
    once.call()
    once.clear()
    return not subscriber.failed


def warn(message: str) -> None:
    """Log a call that did nothing, with the author's line that made it."""
    frames = (frame for frame in reversed(traceback.extract_stack()) if is_authors(frame.filename))
    frame = next(frames, None)
    log.warning("%s%s", message, f" ({frame.filename}:{frame.lineno})" if frame else "")
