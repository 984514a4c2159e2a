"""A short path between a game's connection and uvicorn's socket.

ASGI costs a queue, a task switch and two changes of the socket's polling for each message. This is
the only module that knows uvicorn's insides. Under any other server, a game uses plain ASGI.
"""

from collections.abc import Callable
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import apply_mask  # type: ignore[attr-defined]
from websockets.http11 import Request
from websockets.protocol import State

EXTENSION = "tickwire.direct"
"""The key of the `DirectSocket` in an ASGI scope's extensions."""

_WHOLE_TEXT, _WHOLE_BINARY, _MASKED = 0x81, 0x82, 0x80
_LONGEST_SHORT = 125
_SHORT_HEADERS = [bytes((_WHOLE_BINARY, size)) for size in range(_LONGEST_SHORT + 1)]
_SIZE_BYTES = {126: 2, 127: 8}


class DirectSocket(WebSocketsSansIOProtocol):
    """uvicorn's websocket, which can also be written to and listened to with plain calls.

    It reads short, unfragmented messages itself. `websockets` gets every other frame.
    """

    listener: Callable[[bytes], bool] | None = None
    """Is offered short messages when none is queued. What it returns false for goes by ASGI."""
    _unread = b""
    """The start of a header, or of a short frame."""
    _passing = 0
    """How many more bytes belong to the frame that `websockets` is reading."""

    def write(self, data: bytes) -> bool:
        """Send a binary message at once, or return false if ASGI's `send` must wait or fail."""
        if self.conn.state is not State.OPEN or self.disconnected or not self.writable.is_set():
            return False
        if (size := len(data)) <= _LONGEST_SHORT:
            self.transport.write(_SHORT_HEADERS[size] + data)
        elif size <= 0xFFFF:
            self.transport.write(b"\x82\x7e" + size.to_bytes(2) + data)
        else:
            return False
        return True

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            extensions: Any = self.scope["extensions"]
            extensions[EXTENSION] = self

    def data_received(self, data: bytes) -> None:
        if not self.handshake_initiated:
            super().data_received(data)
            return
        data, start = self._unread + data, 0
        while start < len(data) and not self.transport.is_closing():
            if self._passing:
                piece = data[start : start + self._passing]
                start, self._passing = start + len(piece), self._passing - len(piece)
                super().data_received(piece)
            elif start + 2 > len(data):
                break
            elif self._is_short(data[start], size := data[start + 1] - _MASKED):
                if (end := start + 6 + size) > len(data):
                    break
                self._deliver(data[start:end])
                start = end
            elif (length := _frame_length(data, start)) is None:
                break
            else:
                self._passing = length
        self._unread = data[start:]

    def _is_short(self, first_byte: int, size: int) -> bool:
        """Whether a frame is a whole message that `websockets` would have no objection to."""
        whole = first_byte in (_WHOLE_TEXT, _WHOLE_BINARY) and not self.frames
        return whole and 0 <= size <= _LONGEST_SHORT and self.conn.state is State.OPEN

    def _deliver(self, frame: bytes) -> None:
        message = apply_mask(frame[6:], frame[2:6])
        if not (self.listener and self.queue.empty() and self.listener(message)):
            super().data_received(frame)


def _frame_length(data: bytes, start: int) -> int | None:
    """The length of the frame that starts here, or None if that has not yet arrived."""
    masked, size = divmod(data[start + 1], _MASKED)
    header = 2 + _SIZE_BYTES.get(size, 0)
    if start + header > len(data):
        return None
    if header > 2:
        size = int.from_bytes(data[start + 2 : start + header])
    return header + 4 * masked + size
