"""Holds many rooms on loopback, with badly behaved players, and checks that nothing is lost."""

import argparse
import asyncio
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median

import httpx
import psutil

from benchmarks.rabble import Guest
from benchmarks.servers import GAMES, started
from tickwire.host.live import device_id
from tickwire.host.storage import Storage

_SAMPLES = 60
_MOST_GROWTH = 1.05
# Short enough that rooms close, and new ones open, all through the run.
_SEAT_SECONDS = 20


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("bench.py soak", description=__doc__)
    parser.add_argument("--rooms", type=int, default=100, help="from 1 to 500 (default 100)")
    parser.add_argument("--minutes", type=float, default=10, help="up to 120 (default 10)")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    if not (1 <= options.rooms <= 500 and 0 < options.minutes <= 120):
        parser.error("choose from 1 to 500 rooms, for up to 120 minutes")

    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "tickwire", "serve", str(GAMES / "restless.py")]
        command += ["--data", data, "--max-rooms", "1000", "--seat-seconds", str(_SEAT_SECONDS)]
        log = Path(data, "log")
        with started([*command, "--port"], log) as (port, server):
            tally: Counter[str] = Counter()
            random = Random(options.seed)
            url = f"ws://127.0.0.1:{port}/ws"
            guests = [Guest(url, random, tally) for _ in range(options.rooms * 3 // 2)]
            rooms, megabytes = asyncio.run(
                _watch(guests, options.rooms, options.minutes * 60, port, server)
            )
            server.terminate()
            status = server.wait(30)
        database = Storage(data, "").open()
        for guest in guests:
            stored = database.read_settings("restless", device_id(guest.device))
            tally["lost saves"] += int(stored.get("taps", 0)) < guest.taps
        database.close()
        output = log.read_text(encoding="utf-8")

    # The first quarter is the climb to a steady number of kept seats.
    quarter = _SAMPLES // 4
    early, late = median(megabytes[quarter : 2 * quarter]), median(megabytes[-quarter:])
    errors = re.findall(r"(?m)^.*(?: ERROR |Traceback).*", output)
    faults = {
        "stuck fingers": output.count("STUCK"),
        "lost saves": tally.pop("lost saves"),
        "exceptions": len(errors) + (status != 0),
    }
    print(f"{len(guests)} players for {options.minutes:g} minutes.")
    print(f"Rooms: {min(rooms[quarter:])} to {max(rooms)} open; {output.count(' opened;')} in all.")
    print("Players:", ", ".join(f"{count:,} {name}" for name, count in tally.most_common()))
    print(f"Memory: {early:.1f} MB in the second quarter, and {late:.1f} MB in the last.")
    print("Faults:", ", ".join(f"{count} {name}" for name, count in faults.items()), *errors[:5])
    held = min(rooms[quarter:]) >= options.rooms
    passed = held and not any(faults.values()) and late <= early * _MOST_GROWTH
    print("Passed." if passed else "FAILED.")
    return not passed


async def _watch(
    guests: list[Guest], hosts: int, seconds: float, port: int, server: psutil.Process
) -> tuple[list[int], list[float]]:
    """Let the guests loose, and sample the server's open rooms and memory."""
    rooms, megabytes = [], []
    async with asyncio.TaskGroup() as group, httpx.AsyncClient(trust_env=False, timeout=30) as web:
        tasks = [
            group.create_task(guest.haunt(guests[n - hosts] if n >= hosts else None))
            for n, guest in enumerate(guests)
        ]
        for _ in range(_SAMPLES):
            await asyncio.sleep(seconds / _SAMPLES)
            rooms.append((await web.get(f"http://127.0.0.1:{port}/healthz")).json()["rooms"])
            megabytes.append(server.memory_info().rss / 2**20)
        for task in tasks:
            task.cancel()
    return rooms, megabytes
