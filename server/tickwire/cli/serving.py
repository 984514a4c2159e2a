"""Runs an app under uvicorn until a signal, and then drains it."""

import asyncio
import gc
import logging
import socket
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
from tickwire.host.loading import load_game
from tickwire.host.problems import describe

# A message a little past the limit gets our own explanation. A huge one is not even read.
_READ_PER_LIMIT = 4
_PARTING_SECONDS = 0.5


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
) -> None:
    """Serve `app`. Call `ready` once it answers, and run `beside` for as long as it does.

    `proxies` are the addresses whose X-Forwarded headers are believed.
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
        ws_max_size=host.limits.message_bytes * _READ_PER_LIMIT,
        ws_per_message_deflate=False,  # frames are already dense, and it would cost 300 kB a link
        ws_ping_interval=None,  # rooms have their own heartbeat
        timeout_graceful_shutdown=3,
    )
    _Server(config, host, ready, beside).run([listener.socket])


class _Server(uvicorn.Server):
    def __init__(
        self,
        config: uvicorn.Config,
        host: Host,
        ready: Callable[[], object],
        beside: Callable[[], Coroutine[Any, Any, None]] | None,
    ) -> None:
        super().__init__(config)
        self._host, self._ready, self._beside = host, ready, beside

    async def main_loop(self) -> None:
        # All that is loaded by now lives for good, so collections need not walk it mid-tick.
        gc.collect()
        gc.freeze()
        async with asyncio.TaskGroup() as tasks:
            companion = tasks.create_task(self._beside()) if self._beside else None
            await asyncio.sleep(0)
            self._ready()
            await super().main_loop()
            if companion:
                companion.cancel()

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
