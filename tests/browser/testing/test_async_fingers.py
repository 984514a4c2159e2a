import asyncio

import pytest
from playwright.async_api import async_playwright

from tests.browser.testing.test_fingers import URL
from tickwire.testing import AsyncFingers, Fingers
from tickwire.testing.chromium import launch_chromium


def test_async_fingers_move_side_by_side_and_are_cancelled_one_by_one():
    async def check(page, trusted):
        await page.goto(URL)
        with pytest.raises(TypeError, match="Use AsyncFingers"):
            Fingers(page)
        fingers = AsyncFingers(page, trusted=trusted)
        a, b, c = [await fingers.press(x, 100) for x in (50, 150, 250)]
        await asyncio.gather(a.move_by(0, 40, steps=2), b.cancel(), c.move_to(250, 20, steps=2))
        await c.lift()
        await fingers.cancel_all()
        with pytest.raises(RuntimeError, match="already lifted"):
            await a.lift()
        log = await page.evaluate("log")
        assert all(event.endswith("synthetic") != trusted for event in log)
        log = [event.removesuffix(" synthetic") for event in log]
        assert log[:3] + log[-2:] == ["down 0", "down 1", "down 2", "up 2", "cancel 0"]
        assert log[3:-2] == ["cancel 1", "move 0", "move 2", "move 0", "move 2"]

    async def main():
        async with async_playwright() as playwright, await launch_chromium(playwright) as browser:
            page = await browser.new_page()
            for trusted in (True, False):
                await check(page, trusted)

    asyncio.run(main())
