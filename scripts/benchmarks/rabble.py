"""Players who join, play, stall, drop, send garbage and come back, at random."""

import asyncio
import json
import re
from collections import Counter, deque
from contextlib import suppress
from random import Random
from time import monotonic

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidMessage

from tickwire.host.seat import SeatToken, new_secret
from tickwire.protocol import VERSION
from tickwire.protocol.server import Frame, Goodbye, ServerMessage, Welcome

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

STORED_WITHIN_SECONDS = 1.0
"""What a page was shown this long before a kill must outlive it."""


class Device:
    """It remembers the counts of taps that the server has shown its tabs."""

    def __init__(self) -> None:
        self.token = new_secret()
        self.kills = 0
        self._stored = 0
        self._recent: deque[tuple[float, int]] = deque()

    @property
    def stored(self) -> int:
        """The highest count that must be in the database by now."""
        while self._recent and self._recent[0][0] < monotonic() - STORED_WITHIN_SECONDS:
            self._stored = max(self._stored, self._recent.popleft()[1])
        return self._stored

    @property
    def shown(self) -> int:
        return max([self.stored, *(taps for _, taps in self._recent)])

    def see(self, taps: int) -> None:
        self._recent.append((monotonic(), taps))

    def note_kill(self) -> None:
        self._stored = self.stored
        self._recent.clear()
        self.kills += 1


class Guest:
    """One tab. On each visit it presses `key`, if it has one."""

    def __init__(
        self, url: str, random: Random, tally: Counter[str], device: Device, key: int = 0
    ) -> None:
        self.device = device
        self.room = self._seat = ""
        self._place = b""
        """The player's id and index in `room`."""
        self._seated_at = 0.0
        self._unsure = False
        """Whether the seat was so new at a kill that it may not have been stored."""
        self._url, self._random, self._tally, self._key = url, random, tally, key

    def note_kill(self) -> None:
        self.device.note_kill()
        self._unsure |= monotonic() - self._seated_at < STORED_WITHIN_SECONDS

    async def haunt(self, host: "Guest | None") -> None:
        """Visit for ever: in rooms of its own, or in whichever `host` is in."""
        while True:
            if self._random.random() < 0.15:
                self._seat = self.room = ""
            if host is not None and self.room != host.room:
                self._seat, self.room = "", host.room
            await asyncio.sleep(self._random.uniform(0.1, 2))
            while (host is None or self.room) and not await self._try_to_visit():  # noqa: ASYNC110
                await asyncio.sleep(self._random.uniform(0.5, 1.5))

    async def _try_to_visit(self) -> bool:
        """Returns False if the server was not there to answer."""
        try:
            socket = await connect(self._url, proxy=None, ping_interval=None, open_timeout=60)
        except (OSError, InvalidMessage):
            return False
        linger, kills, least = 0.0, self.device.kills, self.device.stored
        try:
            with suppress(ConnectionClosed):
                known = {"device": self.device.token, "seat": self._seat, "room": self.room}
                await _say(socket, "Hello", version=VERSION, **known)
                if self._take_answer(_decode(await socket.recv(decode=False)), kills):
                    reader = asyncio.create_task(self._read(socket, kills, least))
                    try:
                        await self._play(socket)
                    finally:
                        reader.cancel()
                    linger = await self._misbehave(socket)
        finally:
            asyncio.get_running_loop().call_later(linger, socket.transport.abort)
        return True

    def _take_answer(self, answer: ServerMessage, kills: int) -> bool:
        """Check that the tab is back in its room, and return whether it has a seat."""
        room = answer.room if isinstance(answer, Welcome) else ""
        if self._seat and not self._unsure:
            self._tally["separations"] += room != self.room
        if isinstance(answer, Goodbye):
            self._tally[f"refused ({answer.reason})"] += 1
            self._seat = self.room = ""
            return False
        assert isinstance(answer, Welcome)
        before, now = SeatToken.parse(self._seat), SeatToken.parse(answer.seat)
        if before.secret != now.secret:
            self._tally["joins"] += 1
            self._place, self._seated_at = b"", monotonic()
            self._unsure = kills != self.device.kills
        else:
            self._tally["resumes" if before == now else "restored seats"] += 1
            self._unsure = False
        self._seat, self.room = answer.seat, room
        return True

    async def _read(self, socket: ClientConnection, kills: int, least: int) -> None:
        with suppress(ConnectionClosed):
            while True:
                data = await socket.recv(decode=False)
                for place in re.findall(rb"seat=(\d+/\d+);", data):
                    self._tally["changed seats"] += self._place not in (b"", place)
                    self._place = place
                for taps in map(int, re.findall(rb"taps=(\d+);", data)):
                    self._tally["lost saves"] += taps < least
                    if kills == self.device.kills:
                        self.device.see(taps)
                if isinstance(frame := _decode(data), Frame):
                    await _say(socket, "Ack", frame=frame.number)

    async def _play(self, socket: ClientConnection) -> None:
        """Return with two fingers down."""
        if self._key:
            await _say(socket, "KeyDown", key=self._key)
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
