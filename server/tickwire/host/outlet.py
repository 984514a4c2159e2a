"""Writes to a websocket without ever waiting for it."""

from __future__ import annotations

import asyncio
import types
from collections import deque
from collections.abc import Callable, Coroutine, Generator
from typing import TYPE_CHECKING, Any

from tickwire.protocol.server import Goodbye, encode

if TYPE_CHECKING:
    from starlette.types import Message

    from tickwire.host.direct import DirectSocket
    from tickwire.host.host import Host

Sender = Callable[["Message"], Coroutine[Any, Any, None]]

# Unconfirmed frames stop a room's sending long before this. Only a client that confirms frames
# without reading them gets here.
_MOST_WAITING_BYTES = 4 * 1024 * 1024
_LONGEST_GOODBYE_SECONDS = 2.0
_POLICY_VIOLATIONS = ("malformed", "flood", "oversized", "guessing")
_LONGEST_CLOSE_REASON = 123


class Outlet:
    """The sending half of one connection.

    ASGI's `send` is a coroutine, but it suspends only while the socket's buffer is full. So it is
    run on the spot, and a task is started only for a send that did suspend.
    """

    def __init__(self, host: Host, send: Sender, direct: DirectSocket | None = None) -> None:
        self.open = True
        self.finished: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        """Done once nothing more will be written, so that the connection can be let go."""
        self._host = host
        self._send, self._direct = send, direct
        self._writer: asyncio.Task[None] | None = None
        self._waiting: deque[Message] = deque()
        self._waiting_bytes = 0

    def send(self, data: bytes) -> None:
        direct = None if self._writer else self._direct
        if self.open and not (direct and direct.write(data)):
            self._write({"type": "websocket.send", "bytes": data})

    def close(self, goodbye: Goodbye) -> None:
        """Say why, and close. A client that is not reading gets a moment to catch up."""
        if not self.open:
            return
        self._host.metrics.goodbyes.labels(goodbye.reason).inc()
        self.send(encode(goodbye))
        if self.open:
            code = 1008 if goodbye.reason in _POLICY_VIOLATIONS else 1000
            reason = goodbye.message.encode()[:_LONGEST_CLOSE_REASON].decode(errors="ignore")
            self._write({"type": "websocket.close", "code": code, "reason": reason})
        self.open = False
        if self._writer is None:
            self.abandon()
        else:
            asyncio.get_running_loop().call_later(_LONGEST_GOODBYE_SECONDS, self.abandon)

    def abandon(self) -> None:
        """Give up on whatever has not been written."""
        self.open = False
        self._waiting.clear()
        if self._writer is not None:
            self._writer.cancel()
        if not self.finished.done():
            self.finished.set_result(None)

    def _write(self, message: Message) -> None:
        if self._writer is not None:
            self._waiting.append(message)
            self._waiting_bytes += len(message.get("bytes", b""))
            if self._waiting_bytes > _MOST_WAITING_BYTES and len(self._waiting) > 1:
                self.abandon()
            return
        sending = self._send(message)
        try:
            awaited = sending.send(None)
        except StopIteration:
            return
        except (OSError, RuntimeError):  # how ASGI servers say that the socket has closed
            self.abandon()
        else:
            self._writer = self.finished.get_loop().create_task(self._catch_up(sending, awaited))

    async def _catch_up(self, sending: Coroutine[Any, Any, None], awaited: object) -> None:
        try:
            await _resume(sending, awaited)
            while self._waiting:
                message = self._waiting.popleft()
                self._waiting_bytes -= len(message.get("bytes", b""))
                await self._send(message)
        except (OSError, RuntimeError):
            self.open = False
        self._writer = None
        if not self.open:
            self.abandon()


@types.coroutine
def _resume(started: Coroutine[Any, Any, None], awaited: object) -> Generator[Any, None, None]:
    """Await a coroutine that has already run as far as yielding `awaited`."""
    try:
        while True:
            yield awaited
            awaited = started.send(None)
    except StopIteration:
        return
    finally:
        started.close()
