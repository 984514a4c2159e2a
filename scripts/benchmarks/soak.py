"""Holds many rooms on loopback, with badly behaved players, and checks that nothing is lost."""

import argparse
import asyncio
import re
import socket
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median
from time import monotonic

import httpx
import psutil

from benchmarks.rabble import Device, Guest
from benchmarks.servers import GAMES
from tickwire import Key
from tickwire.host.live import device_id
from tickwire.host.storage import Storage

_SAMPLES = 20
_MOST_GROWTH = 1.05
# Short enough that rooms close, and new ones open, all through the run.
_SEAT_SECONDS = 20
_START_SECONDS = 120


@dataclass
class _Life:
    """What was seen of one server process."""

    rooms: list[int] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)
    status: int = 0

    @property
    def early(self) -> float:
        """Memory in the third quarter. The first half is the climb to a steady number of seats."""
        return median(self.megabytes[_SAMPLES // 2 : -_SAMPLES // 4])

    @property
    def late(self) -> float:
        return median(self.megabytes[-_SAMPLES // 4 :])


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("bench.py soak", description=__doc__)
    parser.add_argument("--rooms", type=int, default=100, help="from 1 to 500 (default 100)")
    parser.add_argument("--minutes", type=float, default=10, help="up to 120 (default 10)")
    parser.add_argument("--kills", type=int, help="how often to kill it (default once a minute)")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    kills = max(0, round(options.minutes) - 1) if options.kills is None else options.kills
    if not (1 <= options.rooms <= 500 and 0 < options.minutes <= 120 and 0 <= kills <= 500):
        parser.error("choose from 1 to 500 rooms, for up to 120 minutes, with up to 500 kills")

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    tally: Counter[str] = Counter()
    guests = _gather(options.rooms, f"ws://127.0.0.1:{port}/ws", Random(options.seed), tally)
    with tempfile.TemporaryDirectory() as data:
        lives = asyncio.run(_soak(guests, port, Path(data), options.minutes * 60, kills))
        database = Storage(data, "").open()
        for device in {guest.device for guest in guests}:
            stored = database.read_settings("restless", device_id(device.token))
            tally["lost saves"] += int(stored.get("taps", 0)) < device.shown
        database.close()
        output = Path(data, "log").read_text(encoding="utf-8")
    print(f"{len(guests)} tabs for {options.minutes:g} minutes, with {kills} kills.")
    passed = _report(lives, tally, output, options.rooms)
    print("Passed." if passed else "FAILED.")
    return not passed


def _gather(rooms: int, url: str, random: Random, tally: Counter[str]) -> dict[Guest, Guest | None]:
    """Every tab, and whom it follows. A device's second tab joins its first, or a neighbour."""
    hosts = [Guest(url, random, tally, Device()) for _ in range(rooms)]
    hosts += [Guest(url, random, tally, Device(), key) for key in (Key.S, Key.L)]
    seconds = {Guest(url, random, tally, h.device): hosts[n - n % 2] for n, h in enumerate(hosts)}
    return {**dict.fromkeys(hosts), **seconds}


async def _soak(
    guests: dict[Guest, Guest | None], port: int, data: Path, seconds: float, kills: int
) -> list[_Life]:
    """Let the guests loose on one server after another. The last is stopped with SIGTERM."""
    command = [sys.executable, "-m", "tickwire", "serve", str(GAMES / "restless.py")]
    command += ["--data", str(data), "--port", str(port), "--seat-seconds", str(_SEAT_SECONDS)]
    command += ["--max-rooms", "2000", "--device-rooms", "100"]
    lives = [_Life() for _ in range(kills + 1)]
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(guest.haunt(host)) for guest, host in guests.items()]
        for life in lives:
            with (data / "log").open("a") as log:
                server = await asyncio.create_subprocess_exec(*command, stdout=log, stderr=log)
            try:
                await _watch(life, port, psutil.Process(server.pid), seconds / len(lives))
                if life is lives[-1]:
                    for task in tasks:
                        task.cancel()
                    server.terminate()
                    life.status = await asyncio.wait_for(server.wait(), 30)
            finally:
                if server.returncode is None:
                    server.kill()
                    for guest in guests:
                        guest.note_kill()
                    await server.wait()
    return lives


async def _watch(life: _Life, port: int, server: psutil.Process, seconds: float) -> None:
    """Sample a server's open rooms and memory, from when it first answers."""
    deadline = monotonic() + _START_SECONDS
    async with httpx.AsyncClient(trust_env=False, timeout=30) as web:
        while len(life.rooms) < _SAMPLES:
            try:
                health = await web.get(f"http://127.0.0.1:{port}/healthz")
            except httpx.TransportError:
                if monotonic() > deadline + seconds or not server.is_running():
                    raise
                await asyncio.sleep(0.1)
                continue
            life.rooms.append(health.json()["rooms"])
            life.megabytes.append(server.memory_info().rss / 2**20)
            await asyncio.sleep(seconds / _SAMPLES)


def _report(lives: list[_Life], tally: Counter[str], output: str, wanted_rooms: int) -> bool:
    """Print what happened, and return whether it passes."""
    runaways = len(re.findall(r" ERROR 'runaway \d+' failed", output))
    errors = re.findall(r"(?m)^.* ERROR (?!'runaway).*", output)
    slowed = output.count("went to 'update' in on_update")
    faults = {name: tally.pop(name, 0) for name in ("lost saves", "separations", "changed seats")}
    faults["stuck fingers"] = output.count("STUCK")
    faults["exceptions"] = max(len(errors), output.count("Traceback") - runaways)
    faults["failed stops"] = lives[-1].status != 0
    rooms = [count for life in lives for count in life.rooms[_SAMPLES // 2 :]]
    opened, restored = output.count(" opened;"), output.count(" was restored;")
    print(
        f"Rooms: {min(rooms)} to {max(rooms)} open; {opened:,} opened, and {restored:,} restored."
    )
    print("Players:", ", ".join(f"{count:,} {name}" for name, count in tally.most_common()))
    print(f"Bad rooms: {slowed} reports of a slow one, and {runaways} looping handlers retired.")
    print("Memory in each process's third and last quarters, in MB:")
    print(" ", ", ".join(f"{life.early:.1f} to {life.late:.1f}" for life in lives))
    print("Faults:", ", ".join(f"{count:d} {name}" for name, count in faults.items()), *errors[:5])
    within = median(life.late / life.early for life in lives)
    flat = max(within, lives[-1].late / lives[len(lives) > 2].late) <= _MOST_GROWTH
    tried = min(rooms) >= wanted_rooms and slowed and runaways and (restored or len(lives) == 1)
    return bool(tried and flat and not any(faults.values()))
