"""Runs either server with real clients, and reads what it cost."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import httpx
import psutil

from benchmarks import peers

Side = Literal["python", "lua", "colyseus"]

GAMES = Path(__file__).parent / "games"
_WEB = Path(__file__).resolve().parents[2] / "web/src"
_START_SECONDS = 30


@dataclass(frozen=True)
class Workload:
    rooms: int
    objects: int = 200
    stride: int = 4
    """Every this-many-th object moves each tick; with 0, none does."""
    seats: int = 1
    style: Literal["set_pose", "properties", "batch", "ticking", "mix"] = "set_pose"
    accelerator: bool = True
    poke: bool = False
    """Whether every client sends about ten inputs a second, and decodes every frame."""


@dataclass(frozen=True)
class Sample:
    cpu_per_tick: float
    """The whole server process's CPU microseconds for each room-tick."""
    cpu_share: float
    bytes_per_frame: float
    frames_per_second: float
    """For each client."""
    kilobytes_per_room: float
    latencies: list[float]


@contextmanager
def _process(command: list[str], core: int, **options: Any) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            if sys.platform == "linux":
                cores = sorted(os.sched_getaffinity(0))
                os.sched_setaffinity(process.pid, {cores[core % len(cores)]})
            yield process
        finally:
            process.kill()


@contextmanager
def started(
    command: list[str], log: Path, environment: dict[str, str] | None = None
) -> Iterator[tuple[int, psutil.Process]]:
    """Start a server on a core of its own, with a free port as its last argument."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with log.open("w") as output:
        options = {"env": os.environ | (environment or {}), "stdout": output, "stderr": output}
        with _process([*command, str(port)], 0, **options) as server:
            deadline = time.monotonic() + _START_SECONDS
            while not _listening(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"The server did not start:\n{log.read_text()}")
                time.sleep(0.05)
            yield port, psutil.Process(server.pid)


@contextmanager
def serving(side: Side, load: Workload) -> Iterator[tuple[int, psutil.Process]]:
    """Serve the benchmark's game, and give its port and process."""
    environment = {
        "NODE_ENV": "production",
        "BENCH_OBJECTS": str(load.objects),
        "BENCH_STRIDE": str(load.stride),
        "BENCH_SEATS": str(load.seats),
        "BENCH_STYLE": load.style,
        "TICKWIRE_ACCELERATOR": str(int(load.accelerator)),
    }
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as data:
        if side == "colyseus":
            command = ["node", str(peers.colyseus() / "colyseus.mjs")]
        else:
            game = GAMES / ("lua" if side == "lua" else "orbit.py")
            command = [sys.executable, "-m", "tickwire", "serve", str(game), "--data", data]
            command += ["--max-rooms", "5000", "--port"]
        with started(command, Path(data, "log"), environment) as server:
            yield server


def _listening(port: int) -> bool:
    """Whether it answers. An open port is not enough, as that comes before the server is ready."""
    try:
        httpx.get(f"http://127.0.0.1:{port}/healthz", trust_env=False, timeout=_START_SECONDS)
    except httpx.TransportError:
        return False
    return True


def sample(side: Side, load: Workload, seconds: float) -> Sample:
    """Start a server, fill it, let it warm up, and watch it for a while."""
    with serving(side, load) as (port, server):
        options = {"side": side, "port": port, "web": _WEB.as_uri(), **vars(load)}
        # If every client decoded, the clients would be the first to run out of CPU.
        options["decoding"] = load.rooms if load.poke else 1
        command = ["node", str(peers.colyseus() / "clients.mjs"), json.dumps(options)]
        with _process(command, 1, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as clients:

            def order(**what: object) -> Any:
                assert clients.stdin and clients.stdout
                print(json.dumps(what), file=clients.stdin, flush=True)
                return json.loads(clients.stdout.readline())

            # The first rooms pay for code that is loaded and compiled once.
            early = max(1, load.rooms // 10)
            order(rooms=early)
            time.sleep(seconds / 4)
            memory_before = server.memory_info().rss
            order(rooms=load.rooms - early, poke=load.poke)
            time.sleep(seconds / 2)
            order()
            cpu, began = -sum(server.cpu_times()[:2]), time.monotonic()
            time.sleep(seconds)
            cpu, elapsed = cpu + sum(server.cpu_times()[:2]), time.monotonic() - began
            tally = order()
            grown = server.memory_info().rss - memory_before

    if tally["wrong"] or (load.stride and not tally["checked"]):
        sys.exit(f"The {side} clients found {tally['wrong']} of {tally['checked']} poses wrong.")
    return Sample(
        cpu_per_tick=cpu * 1e6 * load.seats / tally["frames"],
        cpu_share=cpu / elapsed,
        bytes_per_frame=tally["bytes"] / tally["frames"],
        frames_per_second=tally["frames"] / elapsed / load.rooms / load.seats,
        kilobytes_per_room=grown / 1024 / max(1, load.rooms - early),
        latencies=tally["latencies"],
    )
