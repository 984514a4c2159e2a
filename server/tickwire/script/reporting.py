"""How the author's hooks and factories fail, and how their slips are pointed out."""

from __future__ import annotations

import logging
import traceback
from collections.abc import Callable
from typing import TYPE_CHECKING

from tickwire.errors import is_authors
from tickwire.events import CrashGuard, Event

if TYPE_CHECKING:
    from tickwire.engine import Engine

log = logging.getLogger("tickwire")


def guarded(guard: CrashGuard, phase: str, tag: str, hook: Callable[[], object]) -> bool:
    """Run a hook as a subscriber would be run, and return whether it got to its end."""
    once: Event[()] = Event(name=phase, guard=guard)
    subscriber = once._subscribe(tag, hook, None)
    once.call()
    once.clear()
    return not subscriber.failed


def warn(engine: Engine, message: str) -> None:
    """Report a call that did nothing, with the author's line that made it."""
    frames = (frame for frame in reversed(traceback.extract_stack()) if is_authors(frame.filename))
    frame = next(frames, None)
    where = f"{frame.filename}:{frame.lineno}" if frame else ""
    log.warning("%s%s", message, where and f" ({where})")
    if engine._show_problem is not None:
        engine._show_problem(message, where, "")
