"""A bad network, on loopback."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from random import Random
from typing import Self

from tickwire.testing.loop import BackgroundLoop
from tickwire.testing.server import LOOPBACK

_CHUNK_BYTES = 16 * 1024
_CHUNKS_IN_FLIGHT = 256


class Proxy:
    """Forwards TCP from a free loopback port to another, until it is closed.

    `latency` is the real seconds added to a round trip, and `jitter` the most that is added to
    that at random. `bandwidth` is the bits a second that all connections share in each
    direction, or 0 for no limit. All may be changed at any time. Bytes keep their order.
    """

    def __init__(
        self, port: int, *, latency: float = 0.0, jitter: float = 0.0, bandwidth: float = 0.0
    ) -> None:
        self.bandwidth = bandwidth
        self._busy_until = [0.0, 0.0]
        self.latency = latency
        self.jitter = jitter
        self._target = port
        self._random = Random(0)
        self._refusing = False
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._links: set[asyncio.Task[None]] = set()
        self._loop = BackgroundLoop("tickwire-proxy")
        self._listener = self._loop.run(asyncio.start_server(self._accept, LOOPBACK, 0))
        self.port: int = self._listener.sockets[0].getsockname()[1]
        self.url = f"http://{LOOPBACK}:{self.port}/"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def drop(self) -> None:
        """Cut every connection, and every new one until `restore`."""
        self._loop.run(self._drop())

    def stall(self) -> None:
        """Hold all bytes, both ways, and tell neither end, even if the other one closes."""
        self._loop.call(self._flowing.clear)

    def restore(self) -> None:
        """Deliver what was held, and accept connections again."""
        self._refusing = False
        self._loop.call(self._flowing.set)

    def close(self) -> None:
        if self._listener.is_serving():
            self._loop.call(self._listener.close)
            self.drop()
            self._loop.close()

    async def _drop(self) -> None:
        self._refusing = True
        for link in self._links:
            link.cancel()
        await asyncio.gather(*self._links, return_exceptions=True)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if self._refusing:
            writer.transport.abort()
            return
        link = asyncio.create_task(self._link(reader, writer))
        self._links.add(link)
        link.add_done_callback(self._links.discard)
        link.add_done_callback(lambda _: writer.transport.abort())

    async def _link(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            far_reader, far_writer = await asyncio.open_connection(LOOPBACK, self._target)
            try:
                async with asyncio.TaskGroup() as group:
                    for way, (source, sink) in enumerate(
                        ((reader, far_writer), (far_reader, writer))
                    ):
                        chunks: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue(
                            _CHUNKS_IN_FLIGHT
                        )
                        group.create_task(self._take(source, chunks, way))
                        group.create_task(self._give(chunks, sink))
            finally:
                far_writer.transport.abort()

    async def _take(
        self, source: asyncio.StreamReader, chunks: asyncio.Queue[tuple[float, bytes]], way: int
    ) -> None:
        clock = asyncio.get_running_loop().time
        with suppress(OSError):
            while data := await source.read(_CHUNK_BYTES):
                delay = (self.latency + self._random.uniform(0, self.jitter)) / 2
                sent = clock()
                if self.bandwidth:
                    sent = max(sent, self._busy_until[way]) + 8 * len(data) / self.bandwidth
                    self._busy_until[way] = sent
                await chunks.put((sent + delay, data))
        await chunks.put((clock(), b""))

    async def _give(
        self, chunks: asyncio.Queue[tuple[float, bytes]], sink: asyncio.StreamWriter
    ) -> None:
        clock = asyncio.get_running_loop().time
        # With no buffer of its own, the sink holds nothing that closing it could lose.
        sink.transport.set_write_buffer_limits(0)
        while True:
            due, data = await chunks.get()
            await asyncio.sleep(due - clock())
            await self._flowing.wait()
            with suppress(OSError):
                if not data:
                    sink.write_eof()
                elif not sink.is_closing():
                    sink.write(data)
                    await sink.drain()
            if not data:
                return
