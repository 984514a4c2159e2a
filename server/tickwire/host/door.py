"""Lets pages in one at a time, since seating one runs the game's code."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from time import perf_counter

_LONGEST_PAUSE = 0.5


class Door:
    """While `others_playing()`, a crowd at the door gets about half of the core."""

    def __init__(self, others_playing: Callable[[], bool]) -> None:
        self._others_playing = others_playing
        self._lock = asyncio.Lock()
        self._opens_at = 0.0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Wait for a turn. The block must not await anything."""
        async with self._lock:
            await asyncio.sleep(max(0.0, self._opens_at - perf_counter()))
            began, crowded = perf_counter(), self._others_playing()
            try:
                yield
            finally:
                ended = perf_counter()
                self._opens_at = ended + min(ended - began, _LONGEST_PAUSE) if crowded else 0.0
