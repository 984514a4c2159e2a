"""Lets one function drive a page of either Playwright API, the sync one or the async one.

Such a function is a generator that yields whatever each Playwright call returns, and is sent the
call's result. The sync API has returned the result already, and the async API an awaitable.
"""

from collections.abc import Generator
from contextlib import suppress
from typing import Any

Calls = Generator[Any, Any, None]


def run(calls: Calls) -> None:
    result = None
    with suppress(StopIteration):
        while True:
            result = calls.send(result)


async def run_async(calls: Calls) -> None:
    with suppress(StopIteration):
        call = next(calls)
        while True:
            try:
                result = await call
            except Exception as error:
                call = calls.throw(error)
            else:
                call = calls.send(result)
