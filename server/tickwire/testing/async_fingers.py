"""`Fingers` for a page of Playwright's async API."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from inspect import iscoroutinefunction
from typing import TYPE_CHECKING

from tickwire.geometry import checks
from tickwire.testing.calls import run_async
from tickwire.testing.finger import Contact, Holder, Phase, between, count_moves
from tickwire.testing.fingers import choose_glass, real_pace, require_space
from tickwire.testing.trusted import TrustedTouch

if TYPE_CHECKING:
    from playwright.async_api import Page


class AsyncFinger(Contact):
    """A finger from `AsyncFingers.press`. It has the verbs of `Finger`, to be awaited."""

    _hand: AsyncFingers

    async def move_to(self, x: float, y: float, *, steps: int = 1, duration: float = 0.0) -> None:
        """Slide in a straight line to `x`, `y`, as `steps` moves or over `duration` seconds."""
        self._require_down()
        start, end = self._position, checks.point((x, y))
        for wait, share in real_pace(count_moves(steps, duration), duration):
            await asyncio.sleep(wait)
            async with self._hand._turn:
                self._require_down()
                self._position = between(start, end, share)
                await self._hand._change("move", [self])

    async def move_by(self, dx: float, dy: float, *, steps: int = 1, duration: float = 0.0) -> None:
        """Slide by an offset. `steps` and `duration` are those of `move_to`."""
        x, y = self._position + checks.point((dx, dy))
        await self.move_to(x, y, steps=steps, duration=duration)

    async def lift(self) -> None:
        """Take the finger off the glass."""
        await self._finish("end")

    async def cancel(self) -> None:
        """Have the system take this finger away, and leave the others down."""
        await self._finish("cancel")

    async def _finish(self, phase: Phase) -> None:
        async with self._hand._turn:
            self._let_go()
            await self._hand._change(phase, [self])


class AsyncFingers(Holder[AsyncFinger]):
    """Touches on a `page` of Playwright's async API. `trusted` is as for `Fingers`.

    Verbs may run side by side, so `asyncio.gather` of two moves makes a pinch.
    """

    def __init__(self, page: Page, *, trusted: bool | None = None) -> None:
        if not iscoroutinefunction(page.evaluate):
            raise TypeError("This page is of Playwright's sync API. Use Fingers(page).")
        super().__init__()
        self._glass = choose_glass(page, trusted)
        self.trusted = isinstance(self._glass, TrustedTouch)
        """Whether the page takes the events for a real finger's."""
        self._prepared = False
        # Cancelling one finger takes several commands, which no other finger's may come between.
        self._turn = asyncio.Lock()

    async def press(self, x: float, y: float, *, name: str = "") -> AsyncFinger:
        """Put a new finger down at `x`, `y`. `name` is only for messages."""
        async with self._turn:
            if not self._prepared:
                await run_async(self._glass.prepare())
                self._prepared = True
            require_space(self._held)
            finger = self._hold(AsyncFinger, (x, y), name)
            await self._change("start", [finger])
            return finger

    async def tap(self, x: float, y: float) -> None:
        """Press at `x`, `y`, and lift."""
        await (await self.press(x, y)).lift()

    async def cancel_all(self) -> None:
        """Have the system take every finger away at once, as an incoming call does."""
        async with self._turn:
            if fingers := self.fingers:
                self._held.clear()
                await self._change("cancel", fingers)

    async def _change(self, phase: Phase, changed: Sequence[AsyncFinger]) -> None:
        await run_async(self._glass.change(phase, changed, self.fingers))
