"""One port for a whole run, through which a browser reaches each test's game and is given an agent.

The home page, where a browser waits between tests, needs the token. Each visit has an unguessable
path of its own, which only a browser at home is told. Nothing else is served.
"""

from __future__ import annotations

import asyncio
import json
import secrets
import socket
import time
from collections.abc import Coroutine, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from typing import Any

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tickwire.devtools.access import Token, refusal
from tickwire.errors import TickwireError
from tickwire.testing.browsers.agent import Line, Message
from tickwire.testing.browsers.window import PAGES, PATIENCE_SECONDS, Handset
from tickwire.testing.server import LOOPBACK, serve_app

AWAY = "away"

_POLL_SECONDS = 0.01
_BLANK = "<!doctype html><html><head></head><body></body></html>"
_UNCACHED = {"cache-control": "no-store", "referrer-policy": "no-referrer"}


@dataclass
class Passage:
    """One visit's way to its game."""

    key: str
    port: int
    line: Line
    settings: dict[str, object] = field(default_factory=dict)
    """What the agent is told as each page loads."""
    open: bool = True

    @property
    def path(self) -> str:
        return f"/visit/{self.key}/"


class Gateway:
    def __init__(self, port: int) -> None:
        self.port = port
        self._token = Token()
        self.home = f"/{self._token.query}"
        self._waiting: dict[str, Line] = {}
        """The line to each tab that has been to the home page, by the name that it gave itself."""
        self._passages: dict[str, Passage] = {}
        self._agent = (PAGES / "agent.js").read_text("utf-8")
        self.app = Starlette(
            routes=[
                Route("/", self._home),
                WebSocketRoute("/agent", self._home_agent),
                WebSocketRoute("/visit/{key}/agent", self._visit_agent),
                WebSocketRoute("/visit/{key}/ws", self._relay),
                Route("/visit/{key}/{rest:path}", self._forward, methods=["GET", "POST"]),
            ]
        )

    def admit(self, handset: Handset) -> Passage:
        """Open a way to a handset's server, until its test ends."""
        line = Line(handset.test.failures.add)
        passage = Passage(secrets.token_urlsafe(16), handset.proxy.port, line)
        passage.settings["device"] = handset.token
        self._passages[passage.key] = passage
        handset.test.cleanup.callback(self.close, passage)
        return passage

    def close(self, passage: Passage) -> None:
        """Its page is sent home whenever it next asks for anything."""
        passage.open = False
        self._passages[passage.key] = Passage(passage.key, 0, Line(), open=False)

    def await_waiting(self, seconds: float, only: Line | None = None) -> Line | None:
        """The line to a tab that is at home, or None if none comes in time."""
        deadline = time.monotonic() + seconds
        while True:
            lines = [only] if only else list(self._waiting.values())
            found = next((line for line in reversed(lines) if line.connected), None)
            if found or time.monotonic() >= deadline:
                return found
            time.sleep(_POLL_SECONDS)

    async def _home(self, request: Request) -> Response:
        if not self._token.admits(request):
            return refusal()
        page = (PAGES / "home.html").read_text("utf-8")
        return self._with_agent(page, {"line": f"/agent{self._token.query}"})

    async def _home_agent(self, page: WebSocket) -> None:
        if not self._token.admits(page):
            await page.close()
            return
        await _converse(page, self._waiting.setdefault(page.query_params.get("tab", ""), Line()))

    async def _visit_agent(self, page: WebSocket) -> None:
        passage = self._passages.get(page.path_params["key"])
        if passage is None:
            await page.close()
        elif passage.open:
            await _converse(page, passage.line)
        else:
            await page.accept()
            await page.send_json({"go": self.home})

    async def _forward(self, request: Request) -> Response:
        passage, rest = self._passages.get(request.path_params["key"]), request.path_params["rest"]
        if passage is None:
            return refusal()
        if not passage.open:
            return RedirectResponse(self.home) if rest in ("", AWAY) else Response(status_code=410)
        settings = passage.settings | {"line": f"{passage.path}agent"}
        if rest == AWAY:
            return self._with_agent(_BLANK, settings)
        target = request.scope["raw_path"].decode().removeprefix(passage.path[:-1])
        target += f"?{query}" if (query := request.scope["query_string"].decode()) else ""
        try:
            response = await asyncio.to_thread(
                _fetch, passage.port, request.method, target, await request.body()
            )
        except (OSError, HTTPException):
            return PlainTextResponse("The test has cut this link.", 502)
        return response if rest else self._with_agent(bytes(response.body).decode(), settings)

    async def _relay(self, page: WebSocket) -> None:
        passage = self._passages.get(page.path_params["key"])
        if passage is None or not passage.open:
            await page.close()
            return
        with suppress(OSError, WebSocketException, WebSocketDisconnect):
            async with connect(
                f"ws://{LOOPBACK}:{passage.port}/ws",
                user_agent_header=page.headers.get("user-agent"),
                proxy=None,
                ping_interval=None,
                max_size=None,
                close_timeout=0,
            ) as game:
                await page.accept()

                async def up() -> None:
                    async for text in page.iter_text():
                        await game.send(text)

                async def down() -> None:
                    while True:
                        await page.send_bytes(await game.recv(decode=False))

                await _until_either(up(), down())
                return
        with suppress(RuntimeError):
            await page.close()

    def _with_agent(self, page: str, settings: dict[str, object]) -> Response:
        script = f"<script>{self._agent}\ntickwireAgent({json.dumps(settings)})</script>"
        return HTMLResponse(page.replace("</head>", f"{script}</head>", 1), headers=_UNCACHED)


@contextmanager
def open_gateway(host: str = LOOPBACK, port: int = 0) -> Iterator[Gateway]:
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        raise TickwireError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Change --tickwire-listen."
        ) from None
    gateway = Gateway(listener.getsockname()[1])
    with listener, serve_app(gateway.app, listener):
        yield gateway


async def _converse(page: WebSocket, line: Line) -> None:
    await page.accept()
    loop, outbox = asyncio.get_running_loop(), asyncio.Queue[str]()

    def send(message: Message) -> None:
        loop.call_soon_threadsafe(outbox.put_nowait, json.dumps(message))

    async def speak() -> None:
        while True:
            await page.send_text(await outbox.get())

    async def listen() -> None:
        async for message in page.iter_json():
            line.hear(message)

    line.attach(send, page.query_params.get("load", ""))
    try:
        await _until_either(speak(), listen())
    finally:
        line.detach(send)


async def _until_either(*work: Coroutine[Any, Any, None]) -> None:
    """Run both until one ends. However a socket ends, all that there is to do is to stop."""
    tasks = [asyncio.create_task(each) for each in work]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _fetch(port: int, method: str, target: str, body: bytes) -> Response:
    with closing(HTTPConnection(LOOPBACK, port, timeout=PATIENCE_SECONDS)) as connection:
        connection.request(method, target, body or None)
        answer = connection.getresponse()
        return Response(answer.read(), answer.status, media_type=answer.getheader("content-type"))
