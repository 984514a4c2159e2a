"""The means to get the attention of a thread that is busy in a game's code."""

from __future__ import annotations

import atexit
import ctypes
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable
from types import FrameType

_SHORTEST_PULSE = 0.004
_errands: deque[Callable[[], object]] = deque()


def raise_in(thread: int, error: type[BaseException]) -> None:
    """Have a thread raise an exception, as soon as it runs Python code."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(error))


def listen(pulse: float) -> None:
    """Let signals break into the calling thread, if it is the main one and the system has them.

    SIGURG ends a sleep or a blocking read. SIGVTALRM comes after every `pulse` seconds of CPU time,
    and so never to an idle process. A regular expression keeps every other thread out, the
    watchdog's too, except while it runs a signal's handler.
    """
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        return
    if not signal.getsignal(signal.SIGURG):
        signal.signal(signal.SIGURG, _wake)
    if not signal.getsignal(signal.SIGVTALRM):
        signal.signal(signal.SIGVTALRM, _wake)
        signal.siginterrupt(signal.SIGVTALRM, False)
        # Python removes its handlers as it exits, and an unhandled pulse would kill the process.
        atexit.register(signal.setitimer, signal.ITIMER_VIRTUAL, 0)
    if signal.getsignal(signal.SIGVTALRM) is _wake:
        pulse = max(pulse, _SHORTEST_PULSE)
        signal.setitimer(signal.ITIMER_VIRTUAL, pulse, pulse)


def wake(thread: int, errand: Callable[[], object] | None = None) -> bool:
    """Break into a thread, which then runs `errand`. Returns False if signals cannot reach it."""
    if sys.platform == "win32" or thread != threading.main_thread().ident:
        return False
    if signal.getsignal(signal.SIGURG) is not _wake:
        return False
    if errand is not None:
        _errands.append(errand)
    signal.pthread_kill(thread, signal.SIGURG)
    return True


def _wake(number: int, frame: FrameType | None) -> None:
    """Running any Python code is enough for a pending exception to be raised."""
    while _errands:
        _errands.popleft()()
