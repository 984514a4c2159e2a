"""Players who join, play, stall, drop, send garbage and come back, at random."""

import asyncio
import json
import re
from collections import Counter
from contextlib import suppress
from random import Random

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from tickwire.protocol import VERSION
from tickwire.protocol.server import Frame, ServerMessage, Welcome

_decode = msgspec.msgpack.Decoder(ServerMessage).decode
_GARBAGE: tuple[str | bytes, ...] = (
    b"\xff\xfe\x00",
    '{"t": "TouchStart", "id": 1, "x": 1e999, "y": 0}',
    '{"t": "Leave"}',
    "[" * 9000,
    "x" * 20_000,
    "x" * 200_000,
)
_ENDINGS = ("closed", "cut", "stalled", "garbage", "half-open")


class Guest:
    """One device. It remembers the highest count of taps that the server has shown it."""

    def __init__(self, url: str, random: Random, tally: Counter[str]) -> None:
        self.device = self.seat = self.room = ""
        self.taps = 0
        self._url, self._random, self._tally = url, random, tally

    async def haunt(self, host: "Guest | None") -> None:
        """Visit for ever: in rooms of its own, or in whichever `host` is in."""
        while True:
            await asyncio.sleep(self._random.uniform(0.1, 2))
            if self._random.random() < 0.15:
                self.seat = self.room = ""
            if host is not None and self.room != host.room:
                self.seat, self.room = "", host.room
            if host is None or self.room:
                with suppress(ConnectionClosed):
                    await self._visit()

    async def _visit(self) -> None:
        socket = await connect(self._url, proxy=None, ping_interval=None, open_timeout=30)
        linger = 0.0
        try:
            known = {"device": self.device, "seat": self.seat, "room": self.room}
            await _say(socket, "Hello", version=VERSION, **known)
            welcome = _decode(await socket.recv(decode=False))
            if not isinstance(welcome, Welcome):
                self._tally["refused"] += 1
                self.seat = self.room = ""
                return
            self._tally["resumes" if welcome.seat == self.seat else "joins"] += 1
            self.device, self.seat, self.room = welcome.device, welcome.seat, welcome.room
            reader = asyncio.create_task(self._read(socket))
            try:
                await self._play(socket)
            finally:
                reader.cancel()
            linger = await self._misbehave(socket)
        finally:
            asyncio.get_running_loop().call_later(linger, socket.transport.abort)

    async def _read(self, socket: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            while True:
                data = await socket.recv(decode=False)
                for shown in map(int, re.findall(rb"taps=(\d+);", data)):
                    self._tally["lost saves"] += shown < self.taps
                    self.taps = shown
                if isinstance(frame := _decode(data), Frame):
                    await _say(socket, "Ack", frame=frame.number)

    async def _play(self, socket: ClientConnection) -> None:
        """Return with two fingers down."""
        for turns_left in reversed(range(self._random.randint(2, 20))):
            for finger in (1, 2):
                await _say(socket, "TouchStart", id=finger, x=10, y=10)
            self._tally["touches"] += 2
            await asyncio.sleep(self._random.uniform(0.2, 1))
            await _say(socket, "TouchMove", points=[[1, 20, 20], [2, 30, 30]])
            if turns_left:
                await _say(socket, "TouchEnd", id=1, x=20, y=20)
                await _say(socket, "TouchCancel", id=self._random.choice([2, None]))

    async def _misbehave(self, socket: ClientConnection) -> float:
        """End a visit badly, and return for how many seconds to leave its socket open."""
        ending = self._random.choice(_ENDINGS)
        self._tally[ending] += 1
        if ending == "closed":
            await socket.close()
        elif ending == "garbage":
            await socket.send(self._random.choice(_GARBAGE))
            await asyncio.sleep(0.2)
        elif ending == "stalled":
            socket.transport.pause_reading()
            await asyncio.sleep(self._random.uniform(3, 8))
        return 10.0 if ending == "half-open" else 0.0


async def _say(socket: ClientConnection, kind: str, **fields: object) -> None:
    await socket.send(json.dumps({"t": kind, **fields}))
