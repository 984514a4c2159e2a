"""Interrupts game code that runs too long."""

from __future__ import annotations

import gc
import logging
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from time import monotonic
from types import CodeType, FrameType
from typing import Any, TypeVar

from tickwire.errors import is_authors
from tickwire.events import HandlerTimeout, Subscriber
from tickwire.events.running import CallStack, this_thread
from tickwire.host import interrupts

T = TypeVar("T")

log = logging.getLogger("tickwire")

WHOLE_CALL_FACTOR = 5
"""Code outside any handler, such as `setup`, gets this many times a handler's limit."""

# These are parts of a handler's limit.
_LOOK, _CLOSE_LOOK, _PULSE = 1 / 10, 1 / 200, 1 / 50
_AFTER_AN_OVERRUN = 1 / 4
_KNOWN_RUNAWAY, _LEAST_ALLOWED = 1 / 10, 1 / 100

_TRIES_BEFORE_INSISTING = 3
_STALL_SECONDS = 0.4
# A first import may be slow on a cold disk, and an interrupted one leaves a broken module.
_IMPORT_WEIGHT = 0.05
_NOBODY = object()

_Call = tuple[CallStack, int, object]
_Run = tuple[object, Subscriber]


class _Withdrawn(BaseException):
    pass


class _InsistentTimeout(HandlerTimeout):
    """For a loop whose bare `except:` has swallowed the earlier ones.

    Python makes it on the interrupted thread, where it sets a trace that raises again at the
    author's next line. That line is the `except:` itself, which its own `try` does not cover.
    """

    def __init__(self) -> None:
        sys.settrace(lambda *_: None)
        for frame in _handlers_frames(_stack(threading.get_ident())):
            frame.f_trace = _raise_at_next_line


def _raise_at_next_line(frame: FrameType, event: str, argument: object) -> Any:
    if event == "line":
        raise HandlerTimeout
    return _raise_at_next_line


class _Case:
    """What the watchdog has seen of one call. Times are parts of a handler's limit."""

    def __init__(self, call: _Call | None) -> None:
        self.call = call
        self.total = 0.0
        self.overran = False
        self._spent: dict[_Run, float] = {}
        self._tries: dict[_Run | None, tuple[int, float]] = {}
        """How often each run, or the whole call, was interrupted, and the `total` at the last."""

    def look(self, calls: CallStack, code: CodeType | None, time: float) -> tuple[object, int]:
        """Count `time` against all that is running, of which `code` is the innermost handler's.

        Returns whom to interrupt and for which time, or 0 for nobody.
        """
        self.total += time
        running = [run for run in calls.running() if not run[1].failed]
        # A run that is seen for the first time may only just have begun.
        self._spent = {run: self._spent.get(run, -time) + time for run in running}
        for run in running:
            own = code if run is running[0] else None
            runaways = run[1].guard.runaways
            if self._spent[run] >= self._allowed(runaways.get(own, 0) if own else 0):
                # Its callers start afresh. It does not, in case it swallows the exception.
                self._spent, self.overran = {run: self._spent[run]}, True
                if own and run not in self._tries:
                    runaways[own] = runaways.get(own, 0) + 1
                return run[1], self._try(run)
        return _NOBODY, self._try(None) if self.total > WHOLE_CALL_FACTOR else 0

    def _allowed(self, times_retired: int) -> float:
        """One looping script on many objects must not cost the full limit for each."""
        if times_retired:
            return max(_LEAST_ALLOWED, _KNOWN_RUNAWAY * 0.5 ** (times_retired - 1))
        return _AFTER_AN_OVERRUN if self.overran else 1.0

    def _try(self, run: _Run | None) -> int:
        """The number of this interruption, or 0 while the last may still be taking effect."""
        tries, last = self._tries.get(run, (0, -1.0))
        if self.total - last < _LOOK:
            return 0
        self._tries[run] = tries + 1, self.total
        return tries + 1


class Watchdog:
    """Raises `HandlerTimeout` inside a handler that has run for `seconds`, from another thread.

    That thread reads the record of running subscribers a few times a second, so handlers are not
    timed one by one. It counts its own looks, so time spent suspended is not held against
    anyone. While a debugger is attached it does nothing.

    While a call is taking long, `on_stall` is run once or twice a second. The call is then in the
    middle of the game's code, and cannot end until `on_stall` has returned.
    """

    def __init__(self, seconds: float, on_stall: Callable[[], object] | None = None) -> None:
        self._seconds = seconds
        self._on_stall = on_stall
        self._call: _Call | None = None
        self._unreported: _Call | None = None
        self._aiming = threading.Lock()
        self._armed = False
        self._closed = threading.Event()
        self._thread: threading.Thread | None = None

    def run(self, action: Callable[..., T], *args: Any) -> T:
        """Return `action(*args)`, which runs a game's code. One thread may call at a time.

        A handler that overruns is retired by the crash guard. If no one handler is to blame, or
        the guard is off, HandlerTimeout comes out of this call.
        """
        if self._thread is None:
            self._start()
        outer, tracer = self._call, sys.gettrace()
        try:
            self._call = (this_thread.calls, threading.get_ident(), tracer)
            return action(*args)
        finally:
            self._call = outer
            if self._armed:
                self._disarm()
                sys.settrace(tracer)

    def close(self) -> None:
        self._closed.set()

    def _start(self) -> None:
        interrupts.listen(min(self._seconds * _PULSE, _STALL_SECONDS / 4))
        self._thread = threading.Thread(target=self._watch, name="tickwire-watchdog", daemon=True)
        self._thread.start()

    def _disarm(self) -> None:
        """Withdraw an exception that is still on its way, now that the call is over."""
        with self._aiming:
            # It is replaced by one that is caught. Python 3.11 never finishes with one that is
            # only cleared: every call stays slower, and under a debugger the thread hangs.
            with suppress(_Withdrawn):
                interrupts.raise_in(threading.get_ident(), _Withdrawn)
                while True:
                    pass
            self._armed = False
            this_thread.calls.overrun = None

    def _watch(self) -> None:
        case, stalled = _Case(None), 0.0
        while True:
            look = min(_CLOSE_LOOK if case.overran else _LOOK, _STALL_SECONDS / self._seconds)
            if self._closed.wait(look * self._seconds):
                return
            call = self._call
            if call is not case.call:
                case, stalled = _Case(call), monotonic()
            if call is None:
                continue
            frames = _stack(call[1])
            if not _debugging(call[2], frames):
                if any(f.f_code.co_filename.startswith("<frozen importlib") for f in frames):
                    look *= _IMPORT_WEIGHT
                self._judge(case, call, frames, look)
                if self._on_stall and monotonic() - stalled >= _STALL_SECONDS:
                    stalled = monotonic()
                    self._announce_stall(call)
            del frames

    def _judge(self, case: _Case, call: _Call, frames: list[FrameType], time: float) -> None:
        calls, thread, _ = call
        handler = [frame.f_code for frame in _handlers_frames(frames)]
        culprit, tries = case.look(calls, handler[-1] if handler else None, time)
        if not tries:
            return
        with self._aiming:
            self._armed = True
            if self._call is call:
                calls.overrun = culprit
                insist = tries > _TRIES_BEFORE_INSISTING
                interrupts.raise_in(thread, _InsistentTimeout if insist else HandlerTimeout)
                interrupts.wake(thread)

    def _announce_stall(self, call: _Call) -> None:
        """The busy thread reports if it can, since this one must win the interpreter back from it
        after each system call. It cannot while it is in Lua, which leaves the interpreter free."""
        deaf, self._unreported = self._unreported is call, call
        if deaf or not interrupts.wake(call[1], partial(self._report_stall, call)):
            self._report_stall(call)

    def _report_stall(self, call: _Call) -> None:
        self._unreported = None
        # The lock keeps the call from ending, and any interruption from landing in `on_stall`.
        if self._call is call and not self._aiming.locked():
            with self._aiming:
                self._armed = True
                try:
                    if self._call is call and self._on_stall:
                        self._on_stall()
                except Exception:  # It would pass for the game's own.
                    log.exception("The report of a stall failed.")


def _handlers_frames(frames: Iterable[FrameType]) -> Iterator[FrameType]:
    """The author's frames in the innermost handler, out to the handler's own."""
    for frame in frames:
        if frame.f_globals.get("__package__") == "tickwire.events":
            return
        if is_authors(frame.f_code.co_filename):
            yield frame


def _stack(thread: int) -> list[FrameType]:
    """A thread's frames, from the innermost out to the watched call."""
    # Python 3.11 may collect garbage while it makes another thread's frame object. That thread can
    # then run, and free the frame.
    collecting, frames = gc.isenabled(), []
    gc.disable()
    try:
        frame = sys._current_frames().get(thread)
        while frame is not None and frame.f_code is not Watchdog.run.__code__:
            frames.append(frame)
            frame = frame.f_back
    finally:
        if collecting:
            gc.enable()
    return frames


def _debugging(tracer: object, frames: list[FrameType]) -> bool:
    if tracer is not None and "coverage" not in repr(tracer):
        return True
    stopped = any(frame.f_globals.get("__name__") in ("bdb", "pdb") for frame in frames)
    return stopped or "pydevd" in sys.modules
