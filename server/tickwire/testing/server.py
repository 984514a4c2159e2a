"""A real server for the length of a test."""

from __future__ import annotations

import asyncio
import socket
from collections.abc import Callable, Coroutine, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, TypeVar

from tickwire.game import Game
from tickwire.testing.loop import BackgroundLoop

if TYPE_CHECKING:
    from starlette.types import ASGIApp

T = TypeVar("T")

LOOPBACK = "127.0.0.1"


class Server:
    """An app that uvicorn is serving on loopback, from another thread. `url` ends in a slash."""

    def __init__(self, app: Any, port: int, loop: BackgroundLoop) -> None:
        self.app = app
        self.port = port
        self.url = f"http://{LOOPBACK}:{port}/"
        self._loop = loop

    def call(self, fn: Callable[..., T], *args: object) -> T:
        """Return `fn(*args)`, run on the server's thread, where it is safe to touch a room."""
        return self._loop.call(fn, *args)

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        """Await a coroutine on the server's event loop, and return its result."""
        __tracebackhide__ = True
        return self._loop.run(work)


@contextmanager
def serve(game: Game | Path | str | ASGIApp, *, port: int = 0, **options: Any) -> Iterator[Server]:
    """Serve a game, a game's path or any ASGI app in real time, on a free loopback port.

    `options` are those of `create_app`. Unless they say otherwise, saves go to a temporary folder,
    and the sandbox is on.
    """
    from tickwire.host import create_app

    with ExitStack() as stack:
        app: ASGIApp
        if isinstance(game, Game | Path | str):
            if not options.keys() & {"host", "data", "database"}:
                options["data"] = stack.enter_context(TemporaryDirectory(prefix="tickwire-"))
            if "host" not in options:
                options.setdefault("sandbox", True)
            app = create_app(choose_game(game), **options)
        elif options:
            raise TypeError(f"An app is made already, so it cannot take {', '.join(options)}.")
        else:
            app = game
        listener = stack.enter_context(socket.create_server((LOOPBACK, port)))
        yield stack.enter_context(serve_app(app, listener))


@contextmanager
def serve_app(app: ASGIApp, listener: socket.socket) -> Iterator[Server]:
    import uvicorn

    from tickwire.host.direct import DirectSocket

    with ExitStack() as stack:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        loop = stack.enter_context(closing(BackgroundLoop("tickwire-server")))
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            ws=DirectSocket,
            ws_per_message_deflate=False,
            ws_ping_interval=None,
            timeout_graceful_shutdown=2,
        )
        server = uvicorn.Server(config)

        async def run() -> None:
            # uvicorn exits the process when an app's lifespan fails.
            try:
                await server.serve([listener])
            except SystemExit:
                return

        async def start() -> asyncio.Task[None]:
            serving = asyncio.create_task(run())
            while not server.started:
                if (await asyncio.wait([serving], timeout=0.002))[0]:
                    await serving
                    raise RuntimeError("The app failed to start. Its error is in the log.")
            return serving

        serving = loop.run(start())
        try:
            yield Server(app, listener.getsockname()[1], loop)
        finally:
            server.should_exit = True
            loop.run(asyncio.wait_for(serving, None))


def choose_game(game: Game | Path | str) -> Game:
    """A game as it is, or the one at a path."""
    if isinstance(game, Game):
        return game
    if not isinstance(game, Path | str):
        raise TypeError(f"Expected a Game, such as Game(setup), or a game's path, not {game!r}.")
    from tickwire.host.loading import load_game

    return load_game(game)
