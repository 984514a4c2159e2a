"""The test's end of the line to an agent in a page. `pages/agent.js` is the other end."""

from __future__ import annotations

import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from threading import Condition
from typing import TYPE_CHECKING, Any

from tickwire.errors import TickwireError
from tickwire.testing.browsers.window import PATIENCE_SECONDS

Message = dict[str, Any]

_POLL_SECONDS = 0.01
# A script that gives up after `PATIENCE_SECONDS` has the better explanation, so it goes first.
_GRACE_SECONDS = 2.0


class Line:
    """Outlasts any one socket: a phone's dies whenever it locks, and at each page load.

    The gateway's thread calls `attach`, `hear` and `detach`, and the test's thread the rest.
    """

    def __init__(self, on_error: Callable[[str], object] = lambda report: None) -> None:
        self.load = ""
        """The name that the page gave itself when it last loaded."""
        self._on_error = on_error
        self._send: Callable[[Message], object] | None = None
        self._changed = Condition()
        self._numbers = count(1)
        self._asked: Message | None = None
        self._answer: Message | None = None
        self._going: Message | None = None

    @property
    def connected(self) -> bool:
        return self._send is not None

    def attach(self, send: Callable[[Message], object], load: str) -> None:
        with self._changed:
            if self._going and load == self.load:
                send(self._going)
                return
            self._send, self.load, self._going = send, load, None
            if self._asked:
                send(self._asked)
            self._changed.notify_all()

    def detach(self, send: Callable[[Message], object]) -> None:
        with self._changed:
            if self._send is send:
                self._send = None

    def hear(self, message: Message) -> None:
        with self._changed:
            if "uncaught" in message:
                self._on_error(f"The page had an uncaught error:\n{message['uncaught']}")
            elif self._asked and message.get("id") == self._asked["id"]:
                self._asked, self._answer = None, message
                self._changed.notify_all()

    def go(self, url: str) -> None:
        """Have the page load another. It is told again if it comes back without having heard."""
        with self._changed:
            self._going = {"go": url}
            if self._send:
                self._send(self._going)
                self._send = None

    def await_load(self, after: str) -> None:
        """Wait for any page but the one whose `load` was `after`."""
        __tracebackhide__ = True
        with self._changed:
            self._wait(lambda: self.load != after, PATIENCE_SECONDS, "load")

    def evaluate(self, script: str, argument: object, seconds: float) -> Any:
        __tracebackhide__ = True
        with self._changed:
            self._asked = {"id": next(self._numbers), "script": script, "argument": argument}
            if self._send:
                self._send(self._asked)
            try:
                self._wait(lambda: self._asked is None, seconds, "answer")
            finally:
                self._asked = None
            answer = self._answer or {}
        if "error" in answer:
            raise RuntimeError(f"A script failed in the page: {answer['error']}")
        return answer.get("value")

    def _wait(self, done: Callable[[], bool], seconds: float, verb: str) -> None:
        __tracebackhide__ = True
        if not self._changed.wait_for(done, seconds):
            raise TimeoutError(
                f"The page did not {verb} in {seconds:.0f} seconds. If it is on a phone, keep "
                "the screen on and the browser in front."
            )


class AgentPage:
    """The few methods of Playwright's `Page` that a page can carry out by itself."""

    def __init__(self, line: Line, capture: Callable[[], bytes], close: Callable[[], None]) -> None:
        self._line = line
        self._capture = capture
        self._close = close
        self._closed = False

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            raise AttributeError(
                f"Playwright does not drive this browser, so its page has no {name}. It has "
                "evaluate, wait_for_function, wait_for_selector and screenshot."
            )

    def evaluate(self, expression: str, arg: object = None) -> Any:
        """The value of an expression, or of a function given `arg`. Both travel as JSON."""
        __tracebackhide__ = True
        self._require_open()
        return self._line.evaluate(expression, arg, PATIENCE_SECONDS + _GRACE_SECONDS)

    def wait_for_function(
        self, expression: str, *, arg: object = None, timeout: float = PATIENCE_SECONDS * 1000
    ) -> None:
        """Evaluate until the value is true, for at most `timeout` milliseconds."""
        __tracebackhide__ = True
        self._require_open()
        deadline = time.monotonic() + timeout / 1000
        test = (
            f"async (arg) => {{ const v = ({expression}); return !!await (v?.call ? v(arg) : v) }}"
        )
        while not self._line.evaluate(test, arg, deadline - time.monotonic() + _GRACE_SECONDS):
            if time.monotonic() > deadline:
                raise TimeoutError(f"Gave up waiting for the page to have: {expression}")
            time.sleep(_POLL_SECONDS)

    def wait_for_selector(self, selector: str) -> None:
        """Wait until an element that matches a CSS selector is laid out."""
        __tracebackhide__ = True
        shown = "(selector) => document.querySelector(selector)?.getClientRects().length"
        self.wait_for_function(shown, arg=selector)

    def screenshot(self, *, path: Path | str | None = None, timeout: float = 0) -> bytes:
        """The page as a PNG, which is also written to `path` if there is one."""
        __tracebackhide__ = True
        self._require_open()
        if timeout:  # A phone that has gone is then found out quickly.
            self._line.evaluate("0", None, timeout / 1000)
        picture = self._capture()
        if path is not None:
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            Path(path).write_bytes(picture)
        return picture

    def is_closed(self) -> bool:
        return self._closed

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._close()

    def _require_open(self) -> None:
        __tracebackhide__ = True
        if self._closed:
            raise TickwireError(
                "This player's page is closed. A real phone shows one game at a time, so there "
                "a second phone(game) closes the first."
            )
