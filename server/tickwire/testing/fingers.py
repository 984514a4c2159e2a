"""Multi-touch, and the cancelling of touches, on any Playwright page."""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING

from tickwire.testing.finger import Finger, Hand, Phase
from tickwire.testing.synthetic import SyntheticTouch
from tickwire.testing.trusted import MOST_FINGERS, TrustedTouch

if TYPE_CHECKING:
    from playwright.sync_api import Page


class Fingers(Hand):
    """Touches on a page, in viewport pixels. Each verb returns once the page has its events.

    In Chromium they are trusted, as a real finger's are. In other engines, or with
    `trusted=False`, they are made in JavaScript, and so never scroll, zoom, focus or click.
    """

    def __init__(self, page: Page, *, trusted: bool | None = None) -> None:
        super().__init__()
        browser = page.context.browser
        engine = browser.browser_type.name if browser else "chromium"
        if trusted and engine != "chromium":
            raise ValueError(f"Trusted touches need Chromium, and this page is in {engine}.")
        if trusted is None and engine != "chromium":
            warnings.warn(
                f"Fingers sends synthetic events in {engine}, as only Chromium takes trusted "
                "ones. Pass trusted=False to accept that.",
                stacklevel=2,
            )
        self.trusted = engine == "chromium" if trusted is None else trusted
        self._glass = TrustedTouch(page) if self.trusted else SyntheticTouch(page)

    def press(self, x: float, y: float, *, name: str = "") -> Finger:
        """Put a new finger down. `name` is only for messages."""
        if len(self._held) >= MOST_FINGERS:
            raise ValueError(f"A browser takes at most {MOST_FINGERS} fingers at once.")
        return self._press((x, y), name)

    def tap(self, x: float, y: float) -> None:
        self.press(x, y).lift()

    def _touch(self, phase: Phase, finger: Finger) -> None:
        self._glass.change(phase, [finger], self.fingers)

    def _cancel_touches(self, fingers: list[Finger]) -> None:
        self._glass.change("cancel", fingers, ())
