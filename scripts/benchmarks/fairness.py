"""What a bad room costs its neighbour. From `scripts/`, run `python -m benchmarks.fairness`."""

import asyncio
import json
import sys
import tempfile
from itertools import pairwise
from pathlib import Path
from time import monotonic

import msgspec
from websockets.asyncio.client import connect

from benchmarks.servers import GAMES, started
from tickwire import Key
from tickwire.protocol import VERSION
from tickwire.protocol.server import Frame, ServerMessage

_SECONDS = 6
_WARM_UP = 1
_NEIGHBOURS = {
    "a quick room": Key.Q,
    "30 ms in every frame": Key.S,
    "one loop on 20 objects": Key.L,
    "a runaway regular expression": Key.R,
    "a runaway Lua pattern": Key.P,
}

_decode = msgspec.msgpack.Decoder(ServerMessage).decode


async def _play(url: str, key: Key) -> list[float]:
    """Press a key, and return when each new frame arrived. One that is repeated does not count."""
    arrivals: dict[int, float] = {}
    async with connect(url, proxy=None, ping_interval=None, max_queue=None) as socket:
        await socket.send(json.dumps({"t": "Hello", "version": VERSION}))
        began, pressed = monotonic() + _WARM_UP, False
        while monotonic() < began + _SECONDS:
            if isinstance(frame := _decode(await socket.recv(decode=False)), Frame):
                await socket.send(json.dumps({"t": "Ack", "frame": frame.number}))
                arrivals.setdefault(frame.number, monotonic())
            if not pressed and monotonic() > began:
                pressed = True
                await socket.send(json.dumps({"t": "KeyDown", "key": key}))
    return [began, *(time for time in arrivals.values() if time > began)]


async def _compare(url: str) -> None:
    print(f"{'Beside':30}{'frames a second':>17}{'longest gap':>13}")
    for name, key in _NEIGHBOURS.items():
        times, _ = await asyncio.gather(_play(url, Key.Q), _play(url, key))
        gap = max(later - earlier for earlier, later in pairwise(times))
        print(f"{name:30}{(len(times) - 1) / _SECONDS:17.1f}{gap:11.2f} s")


def main() -> None:
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "tickwire", "serve", str(GAMES / "neighbours.py")]
        with started([*command, "--data", data, "--port"], Path(data, "log")) as (port, _):
            asyncio.run(_compare(f"ws://127.0.0.1:{port}/ws"))


if __name__ == "__main__":
    main()
