"""The short path to the socket hears and says what uvicorn's own protocol would."""

import asyncio
import random

import pytest
import uvicorn
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from uvicorn.server import ServerState
from websockets.frames import Frame, Opcode

from tests.host import tally
from tickwire.host import direct
from tickwire.host.direct import EXTENSION, DirectSocket

HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: test\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


class Wire(asyncio.Transport):
    written, closed = b"", False

    def write(self, data):
        self.written += data

    def close(self):
        self.closed = True

    def is_closing(self):
        return self.closed

    def get_extra_info(self, name, default=None):
        return default

    def pause_reading(self):
        pass

    resume_reading = pause_reading


async def echo(protocol, chunks):
    """Feed the chunks to a server that echoes, and return all that it heard and wrote."""
    heard, short = [], []

    async def app(scope, receive, send):
        def listen(message):
            if message.startswith(b"slow"):
                return False
            short.append(message)
            heard.append(message)
            socket.write(message)
            return True

        await receive()
        await send({"type": "websocket.accept"})
        if socket := scope["extensions"].get(EXTENSION):
            socket.listener = listen
        wire.written = b""
        while (event := await receive())["type"] == "websocket.receive":
            heard.append(message := event.get("bytes") or (event.get("text") or "").encode())
            if not wire.closed and not (socket and socket.write(message)):
                await send({"type": "websocket.send", "bytes": message})

    config = uvicorn.Config(app, log_config=None, ws_ping_interval=None, ws_max_size=70_000)
    server, wire = protocol(config, ServerState(), {}), Wire()
    server.connection_made(wire)
    for chunk in (HANDSHAKE, *chunks):
        if not wire.closed:
            server.data_received(chunk)
        for _ in range(3):
            await asyncio.sleep(0)
    return heard, wire, short


def frames(dice):
    for _ in range(12):
        size = dice.choice([0, 1, 20, 20, 20, 125, 126, 300, 66_000])
        data = (dice.choice([b"fast", b"fast", b"slow"]) + b"x" * size)[:size]
        kind = dice.choice([Opcode.TEXT, Opcode.BINARY])
        if dice.random() < 0.2:
            yield Frame(kind, data[:3], fin=False)
            yield Frame(Opcode.PONG, b"")
            yield Frame(Opcode.CONT, data[3:])
        else:
            yield Frame(kind, data)


def cut(dice, stream):
    edges = sorted({0, len(stream), *(dice.randrange(len(stream)) for _ in range(8))})
    return [stream[start:end] for start, end in zip(edges, edges[1:], strict=False)]  # noqa: RUF007


@pytest.mark.parametrize("seed", range(4))
def test_any_frames_in_any_pieces_give_the_same_messages_and_the_same_bytes_back(seed):
    dice, taken = random.Random(seed), 0
    for _ in range(25):
        chunks = [p for frame in frames(dice) for p in cut(dice, frame.serialize(mask=True))]
        chunks = [b"".join(chunks[i : i + 5]) for i in range(0, len(chunks), 5)]
        heard, wire, short = asyncio.run(echo(DirectSocket, chunks))
        plainly, plain_wire, _ = asyncio.run(echo(WebSocketsSansIOProtocol, chunks))
        assert len(heard) == 12
        assert (heard, wire.written) == (plainly, plain_wire.written)
        taken += len(short)
    assert taken > 25


@pytest.mark.parametrize(
    "fault",
    [
        Frame(Opcode.TEXT, b"unmasked").serialize(mask=False),
        b"\xc1\x80\0\0\0\0",  # a reserved bit
        b"\x83\x80\0\0\0\0",  # an unknown opcode
        b"\x80\x80\0\0\0\0",  # a continuation of nothing
        b"\x01\x80\0\0\0\0\x81\x80\0\0\0\0",  # a message inside another
        b"\x82\xff" + b"\x7f" * 12,  # too long
        b"\x88\x80\0\0\0\0",  # a close
    ],
)
def test_nothing_is_heard_after_a_frame_that_ends_the_connection(fault):
    before, after = (Frame(Opcode.TEXT, word).serialize(mask=True) for word in (b"one", b"two"))
    heard, wire, _ = asyncio.run(echo(DirectSocket, [before, fault + after, after]))
    _, plain_wire, _ = asyncio.run(echo(WebSocketsSansIOProtocol, [before, fault + after]))
    assert (heard, wire.closed, wire.written) == ([b"one"], True, plain_wire.written)


def test_a_game_is_played_by_the_short_path_and_also_without_it(site, seated, monkeypatch):
    written, write = [], DirectSocket.write
    monkeypatch.setattr(DirectSocket, "write", lambda *args: written.append(1) or write(*args))
    for protocol in (WebSocketsSansIOProtocol, DirectSocket):
        monkeypatch.setattr(direct, "DirectSocket", protocol)
        caller = seated(site(tally.game).url)
        caller.touch()
        caller.see("starts=1;")
        assert bool(written) == (protocol is DirectSocket)
