"""The inspector's page and its websocket."""

import asyncio
import json
from itertools import count
from pathlib import Path
from time import perf_counter

import msgspec
from fastapi import FastAPI
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from tickwire.devtools.access import Token, refusal
from tickwire.devtools.inspector.inspector import Inspector
from tickwire.devtools.inspector.viewer import Order, Viewer
from tickwire.devtools.markup import document, private_page, tag
from tickwire.host.connection import origin_allowed

_UPDATE_SECONDS = 1 / 30
_UPDATES_PER_SURVEY = 8
# In a large scene the page gets fewer updates, so that the game keeps its frames.
_REST_PER_WORK = 9

_HEAD = (
    tag("link", rel="stylesheet", href="../src/inspector/inspector.css"),
    tag("script", type="module", src="../src/inspector/main.js"),
)


def attach_inspector(app: FastAPI, *, recordings: Path | str) -> str:
    """Add the inspector to an app from `create_app`, and return its relative address.

    That address holds the token. Call this after setting `Host.make_room`, which it wraps.
    """
    lobby = app.state.lobby
    if not lobby.host.development:
        raise ValueError("The inspector shows tracebacks, so it needs development=True.")
    inspector, token = Inspector(lobby, Path(recordings)), Token()

    async def page(request: Request) -> Response:
        if not token.admits(request):
            return refusal()
        return private_page(document("Tickwire inspector", _HEAD))

    async def connect(socket: WebSocket) -> None:
        if not token.admits(socket) or not origin_allowed(lobby.host, socket.headers):
            await socket.close(1008)
            return
        await socket.accept()
        viewer = Viewer(inspector)
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(_tell(socket, viewer))
                tasks.create_task(_listen(socket, viewer))
        except* WebSocketDisconnect:
            pass
        finally:
            viewer.close()

    app.add_route("/inspector/", page)
    app.router.routes.append(WebSocketRoute("/inspector/ws", connect))
    return f"inspector/{token.query}"


async def _listen(socket: WebSocket, viewer: Viewer) -> None:
    while (message := await socket.receive())["type"] == "websocket.receive":
        try:
            order = msgspec.json.decode(message.get("text") or "", type=Order)
        except msgspec.DecodeError as error:
            await socket.close(1008, f"Malformed order: {error!a:.100}")
            break
        viewer.obey(order)
    raise WebSocketDisconnect


async def _tell(socket: WebSocket, viewer: Viewer) -> None:
    for update in count():
        started = perf_counter()
        news, frame = viewer.news(thorough=update % _UPDATES_PER_SURVEY == 0), viewer.frame()
        spent = perf_counter() - started
        try:
            if news:
                # Unlike msgspec, this can write any text that a game holds, even half a character.
                await socket.send_text(json.dumps(news))
            if frame:
                await socket.send_bytes(frame)
        except RuntimeError:  # how ASGI servers say that the socket has closed
            raise WebSocketDisconnect from None
        await asyncio.sleep(max(_UPDATE_SECONDS, spent * _REST_PER_WORK))
