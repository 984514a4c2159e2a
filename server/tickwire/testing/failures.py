"""Turns what the crash guard catches into test failures."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from tickwire.events import set_crash_handler
from tickwire.replay import RecordingRoom

if TYPE_CHECKING:
    from playwright.sync_api import Page


class HandlerFailed(AssertionError):
    """A handler raised, or a page had an uncaught error. The message holds the traceback."""


class FailureWatch:
    """Collects every failure in the process until it is closed. The crash guard stays on."""

    def __init__(self) -> None:
        self.rooms: list[RecordingRoom] = []
        self.pages: list[Page] = []
        self.traces: list[Path] = []
        self._pending: list[str] = []
        self._last_trace: str | None = None
        self._expected: list[tuple[str, list[str]]] = []
        self._previous = set_crash_handler(self._hear_process)

    def watch(self, room: RecordingRoom) -> None:
        """Hear a room directly too, as its game may replace the process's crash handler."""
        self.rooms.append(room)
        room.engine.__core__.guard.listeners.append(
            lambda failure: self._hear(failure.tag, failure.trace)
        )

    def watch_page(self, page: Page) -> None:
        self.pages.append(page)
        page.on(
            "pageerror",
            lambda error: self.add(f"The page had an uncaught error:\n{error.stack or error}"),
        )

    def add(self, report: str) -> None:
        for pattern, caught in reversed(self._expected):
            if re.search(pattern, report):
                caught.append(report)
                return
        self._pending.append(report)

    def check(self) -> None:
        """Raise HandlerFailed, once, for what has failed since the last check."""
        __tracebackhide__ = True
        if self._pending:
            reports, self._pending = self._pending, []
            raise HandlerFailed("\n\n".join(reports))

    @contextmanager
    def expect(self, match: str) -> Iterator[list[str]]:
        __tracebackhide__ = True
        self.check()
        caught: list[str] = []
        self._expected.append((match, caught))
        try:
            yield caught
        finally:
            self._expected.pop()
        self.check()
        if not caught:
            raise AssertionError(f"Expected a failure matching {match!r}, but nothing failed.")

    def close(self) -> None:
        set_crash_handler(self._previous)

    def _hear_process(self, tag: str, trace: str) -> None:
        self._hear(tag, trace)
        if self._previous is not None:
            self._previous(tag, trace)

    def _hear(self, tag: str, trace: str) -> None:
        # An engine's failure arrives by both routes, as the very same string.
        if trace is not self._last_trace:
            self._last_trace = trace
            self.add(f"The handler {tag!r} failed:\n{trace}")
