"""Runs an app under uvicorn until a signal, and then stops it within ten seconds."""

import asyncio
import faulthandler
import gc
import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Coroutine
from pathlib import Path
from types import FrameType
from typing import Any

import uvicorn
from fastapi import FastAPI

from tickwire.cli.listener import Listener
from tickwire.errors import TickwireError
from tickwire.events.guard import FAILURES
from tickwire.game import Game
from tickwire.host import Host
from tickwire.host.direct import DirectSocket
from tickwire.host.loading import load_game
from tickwire.host.problems import describe

# A message a little past the limit gets our own explanation. A huge one is not even read.
_READ_PER_LIMIT = 4
_PARTING_SECONDS = 0.5
_STOP_SECONDS, _KILL_SECONDS = 9.0, 9.5
_STANDARD_ERROR = 2

log = logging.getLogger("tickwire")


def open_game(path: Path) -> Game:
    """Load a game, or raise TickwireError with the author's part of the traceback."""
    try:
        return load_game(path)
    except FAILURES as error:
        raise TickwireError(f"The game cannot be loaded.\n{describe(error)}") from None


def start_logging(level: str) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%d %X")
    logging.getLogger("tickwire").setLevel(level.upper())


def serve_until_stopped(
    app: FastAPI,
    listener: Listener,
    *,
    ready: Callable[[], object],
    beside: Callable[[], Coroutine[Any, Any, None]] | None = None,
    proxies: str = "",
    drain_seconds: float = 0.0,
) -> None:
    """Serve `app`. Call `ready` once it answers, and run `beside` for as long as it does.

    `proxies` are the addresses whose X-Forwarded headers are believed. SIGUSR1 stops it too, after
    up to `drain_seconds` for the games that are being played. It exits with 1 if saves are lost.
    """
    host: Host = app.state.host
    host.storage.open()
    host.lan_url = next(iter(listener.lan_urls), "")
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(proxies),
        forwarded_allow_ips=proxies,
        ssl_certfile=listener.certificate,
        ssl_keyfile=listener.key,
        ws=DirectSocket,
        ws_max_size=host.limits.message_bytes * _READ_PER_LIMIT,
        ws_per_message_deflate=False,  # frames are already dense, and it would cost 300 kB a link
        ws_ping_interval=None,  # rooms have their own heartbeat
        timeout_graceful_shutdown=3,
    )
    server = _Server(config, host, ready, beside, drain_seconds)
    server.run([listener.socket])
    # Python would wait for such a thread, which may be in a job or a query that never ends.
    threads = set(threading.enumerate()) - {threading.current_thread()}
    if any(not thread.daemon for thread in threads):
        _exit_now(bool(host.storage.lost))
    server.deadline.cancel()
    faulthandler.cancel_dump_traceback_later()
    if host.storage.lost:
        sys.exit(1)


def _exit_now(failed: bool) -> None:
    try:
        sys.stdout.flush()
    finally:
        os._exit(failed)


class _Server(uvicorn.Server):
    def __init__(
        self,
        config: uvicorn.Config,
        host: Host,
        ready: Callable[[], object],
        beside: Callable[[], Coroutine[Any, Any, None]] | None,
        drain_seconds: float,
    ) -> None:
        super().__init__(config)
        self._host, self._ready, self._beside = host, ready, beside
        self._drain_seconds = drain_seconds
        self._drain_wanted = asyncio.Event()
        self.deadline = threading.Timer(_STOP_SECONDS, self._stop_by_force)
        self.deadline.daemon = True

    async def main_loop(self) -> None:
        # All that is loaded by now lives for good, so collections need not walk it mid-tick.
        gc.collect()
        gc.freeze()
        async with asyncio.TaskGroup() as tasks:
            companions = [tasks.create_task(self._drain())]
            if self._beside:
                companions.append(tasks.create_task(self._beside()))
            await asyncio.sleep(0)
            self._ready()
            await super().main_loop()
            for companion in companions:
                companion.cancel()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        if sys.platform != "win32":
            loop = asyncio.get_running_loop()
            signal.signal(
                signal.SIGUSR1, lambda *_: loop.call_soon_threadsafe(self._drain_wanted.set)
            )
        await super().startup(sockets)

    async def _drain(self) -> None:
        await self._drain_wanted.wait()
        await self._host.drain(self._drain_seconds)
        if not self.should_exit:
            self.handle_exit(signal.SIGTERM, None)

    def _stop_by_force(self) -> None:
        """The last resort, for when the game's code or the database holds up an orderly stop."""
        host = self._host
        host.storage.give_up("The server did not stop in time.")
        if rooms := [str(live) for live in list(host.rooms.values())]:
            log.error(
                "These did not finish on_shutdown, so its saves are lost: %s.", ", ".join(rooms)
            )
        _exit_now(bool(rooms or host.storage.lost))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Close the rooms first: uvicorn would cut their sockets before players were told."""
        await self._host.close()
        asyncio.get_running_loop().call_later(_PARTING_SECONDS, self._cut_closing_connections)
        await super().shutdown(sockets)

    def _cut_closing_connections(self) -> None:
        """Closing TLS waits for the peer's answer, and a browser's idle socket never gives one."""
        for connection in list(self.server_state.connections):
            if connection.transport.is_closing():
                connection.transport.abort()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Unlike uvicorn's, this does not raise the signal again, so a clean stop exits with 0."""
        self.force_exit, self.should_exit = self.should_exit, True
        if not self.force_exit:
            self.deadline.start()
            # That timer cannot run while a long call into C holds Python's lock. This one can.
            faulthandler.dump_traceback_later(_KILL_SECONDS, exit=True, file=_STANDARD_ERROR)
