"""Multi-touch, and the cancelling of touches, on any Playwright page."""

from __future__ import annotations

import time
import warnings
from collections.abc import Iterator, Sized
from inspect import iscoroutinefunction
from typing import TYPE_CHECKING, Any

from tickwire.testing.calls import run
from tickwire.testing.finger import Finger, Hand, Phase
from tickwire.testing.synthetic import SyntheticTouch
from tickwire.testing.trusted import MOST_FINGERS, TrustedTouch

if TYPE_CHECKING:
    from playwright.sync_api import Page


class Fingers(Hand):
    """Touches on a `page`, in viewport pixels. Each verb returns once the page has its events.

    In Chromium they are trusted, as a real finger's are. In other engines, or with
    `trusted=False`, they are made in JavaScript, and so never scroll, zoom, focus or click.
    """

    def __init__(self, page: Page, *, trusted: bool | None = None) -> None:
        if iscoroutinefunction(page.evaluate):
            raise TypeError("This page is of Playwright's async API. Use AsyncFingers(page).")
        super().__init__()
        self._glass = choose_glass(page, trusted)
        self.trusted = isinstance(self._glass, TrustedTouch)
        """Whether the page takes the events for a real finger's."""
        run(self._glass.prepare())

    def press(self, x: float, y: float, *, name: str = "") -> Finger:
        """Put a new finger down at `x`, `y`. `name` is only for messages."""
        require_space(self._held)
        return self._press((x, y), name)

    def tap(self, x: float, y: float) -> None:
        """Press at `x`, `y`, and lift."""
        self.press(x, y).lift()

    def _touch(self, phase: Phase, finger: Finger) -> None:
        run(self._glass.change(phase, [finger], self.fingers))

    def _cancel_touches(self, fingers: list[Finger]) -> None:
        run(self._glass.change("cancel", fingers, ()))

    def _pace(self, moves: int, duration: float) -> Iterator[float]:
        for wait, share in real_pace(moves, duration):
            time.sleep(wait)
            yield share


def choose_glass(page: Any, trusted: bool | None) -> TrustedTouch | SyntheticTouch:
    """The most real touches that a page can be given, unless `trusted` says otherwise."""
    engine = "this browser"
    if hasattr(page, "context"):
        engine = page.context.browser.browser_type.name if page.context.browser else "chromium"
    if engine == "chromium":
        return SyntheticTouch(page) if trusted is False else TrustedTouch(page)
    if trusted:
        raise ValueError(f"Trusted touches need Chromium, and this page is in {engine}.")
    if trusted is None:
        warnings.warn(
            f"Fingers sends synthetic events in {engine}, as only Chromium takes trusted "
            "ones. Pass trusted=False to accept that.",
            stacklevel=3,
        )
    return SyntheticTouch(page)


def require_space(held: Sized) -> None:
    if len(held) >= MOST_FINGERS:
        raise ValueError(f"A browser takes at most {MOST_FINGERS} fingers at once.")


def real_pace(moves: int, duration: float) -> Iterator[tuple[float, float]]:
    """The seconds to wait before each move, and its share of the way.

    A page that falls behind gets fewer moves, as it would from a real finger.
    """
    began = time.monotonic()
    for move in range(1, moves + 1):
        wait = began + duration * move / moves - time.monotonic()
        if not duration or move == moves or wait > -duration / moves:
            yield max(0.0, wait), move / moves
