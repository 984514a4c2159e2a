"""Interrupts game code that runs too long."""

from __future__ import annotations

import ctypes
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import FrameType
from typing import Any, TypeVar

from tickwire.errors import is_authors
from tickwire.events import HandlerTimeout, Subscriber
from tickwire.events.running import CallStack, this_thread

T = TypeVar("T")

WHOLE_CALL_FACTOR = 5
"""Code outside any handler, such as `setup`, gets this many times a handler's limit."""

_LOOKS_PER_LIMIT = 10
_LOOKS_BEFORE_INSISTING = 3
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
        for frame in _stack(threading.get_ident()):
            if frame.f_globals.get("__package__") == "tickwire.events":  # The handler's caller.
                break
            if is_authors(frame.f_code.co_filename):
                frame.f_trace = _raise_at_next_line


def _raise_at_next_line(frame: FrameType, event: str, argument: object) -> Any:
    if event == "line":
        raise HandlerTimeout
    return _raise_at_next_line


class Watchdog:
    """Raises `HandlerTimeout` inside a handler that has run for `seconds`, from another thread.

    That thread reads the record of running subscribers a few times a second, so handlers are not
    timed one by one. It counts its own looks, so time spent suspended is not held against
    anyone. While a debugger is attached it does nothing.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._call: _Call | None = None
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
        # A handled signal breaks a sleep or a blocking read, which lets the exception in.
        on_main = threading.current_thread() is threading.main_thread()
        if sys.platform != "win32" and on_main and not signal.getsignal(signal.SIGURG):
            signal.signal(signal.SIGURG, _wake)
        self._thread = threading.Thread(target=self._watch, name="tickwire-watchdog", daemon=True)
        self._thread.start()

    def _disarm(self) -> None:
        """Withdraw an exception that is still on its way, now that the call is over."""
        with self._aiming:
            # It is replaced by one that is caught. Python 3.11 never finishes with one that is
            # only cleared: every call stays slower, and under a debugger the thread hangs.
            with suppress(_Withdrawn):
                _raise_in(threading.get_ident(), _Withdrawn)
                while True:
                    pass
            self._armed = False
            this_thread.calls.overrun = None

    def _watch(self) -> None:
        seen: _Call | None = None
        looks: dict[_Run, float] = {}
        total = 0.0
        while not self._closed.wait(self._seconds / _LOOKS_PER_LIMIT):
            call = self._call
            if call is None or call is not seen:
                seen, looks, total = call, {}, 0.0
            if call is None:
                continue
            frames = list(_stack(call[1]))
            if _debugging(call[2], frames):
                continue
            importing = any(f.f_code.co_filename.startswith("<frozen importlib") for f in frames)
            weight = _IMPORT_WEIGHT if importing else 1.0
            total += weight
            looks = {
                run: looks.get(run, 0) + weight for run in call[0].running() if not run[1].failed
            }
            if late := next((run for run in looks if looks[run] > _LOOKS_PER_LIMIT), None):
                self._interrupt(call, late[1], looks[late] - _LOOKS_PER_LIMIT)
                # Its callers start afresh. It does not, in case it swallows the exception.
                looks, total = {late: looks[late]}, 0.0
            elif total > _LOOKS_PER_LIMIT * WHOLE_CALL_FACTOR:
                self._interrupt(call, _NOBODY, total - _LOOKS_PER_LIMIT * WHOLE_CALL_FACTOR)
            del frames, late

    def _interrupt(self, call: _Call, culprit: object, looks_late: float) -> None:
        calls, thread, _ = call
        with self._aiming:
            self._armed = True
            if self._call is not call:
                return
            calls.overrun = culprit
            insist = looks_late > _LOOKS_BEFORE_INSISTING
            _raise_in(thread, _InsistentTimeout if insist else HandlerTimeout)
            if sys.platform != "win32" and signal.getsignal(signal.SIGURG) is _wake:
                signal.pthread_kill(thread, signal.SIGURG)


def _wake(number: int, frame: FrameType | None) -> None:
    """Running any Python code is enough for a pending exception to be raised."""


def _raise_in(thread: int, error: type[BaseException]) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(error))


def _stack(thread: int) -> Iterator[FrameType]:
    """A thread's frames, from the innermost out to the watched call."""
    frame = sys._current_frames().get(thread)
    while frame is not None and frame.f_code is not Watchdog.run.__code__:
        yield frame
        frame = frame.f_back


def _debugging(tracer: object, frames: list[FrameType]) -> bool:
    if tracer is not None and "coverage" not in repr(tracer):
        return True
    stopped = any(frame.f_globals.get("__name__") in ("bdb", "pdb") for frame in frames)
    return stopped or "pydevd" in sys.modules
