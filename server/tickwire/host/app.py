"""The web app of one game."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import WebSocketRoute

from tickwire.game import Game
from tickwire.host.connection import GameSocket
from tickwire.host.files import asset_file, client_file
from tickwire.host.host import Host
from tickwire.host.identity import keep_device
from tickwire.host.joining import invitation_picture, join_page
from tickwire.host.lobby import Lobby
from tickwire.host.services import add_services


def create_app(game: Game, *, host: Host | None = None, **options: Any) -> FastAPI:
    """An ASGI app that serves `game`, to run on its own or to mount under any path.

    `options` are those of `Host`. Give several apps one `host` to share its clock and limits.
    A mounted app is told nothing of shutdown, so end the outer app's lifespan with
    `await app.state.host.close()`.
    """
    if not isinstance(game, Game):
        raise TypeError(f"create_app needs a Game, such as Game(setup), not {game!r}.")
    if host is not None and options:
        raise TypeError(f"Give {', '.join(options)} to the Host, since it is shared.")
    app = create_site(host or Host(**options))
    lobby = app.state.lobby = Lobby(app.state.host, game)

    async def page(request: Request) -> Response:
        return client_file(request, "index.html")

    async def join(request: Request) -> Response:
        return await join_page(lobby.host, request, {"./": lobby})

    async def invitation(request: Request) -> Response:
        return invitation_picture(lobby.host, request)

    async def device(request: Request) -> Response:
        return await keep_device(lobby.host, request)

    async def asset(request: Request) -> Response:
        return asset_file(request, lobby.game, lobby.asset_versions, request.path_params["name"])

    app.router.routes.append(WebSocketRoute("/ws", GameSocket(lobby)))
    app.add_route("/", page)
    app.add_route("/join", join)
    app.add_route("/invitation.svg", invitation)
    app.add_route("/device", device, ["POST"])
    app.add_route("/assets/{name:path}", asset)
    add_services(app, lobby)
    if lobby.host.origins:
        app.add_middleware(CORSMiddleware, allow_origins=lobby.host.origins)
    return app


def create_site(host: Host) -> FastAPI:
    """An app with only `healthz` and the client's modules, which closes `host` when it stops."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        await host.close()

    async def health(request: Request) -> Response:
        status = "closing" if host.closing else "draining" if host.draining else "ok"
        state = {"status": status, "rooms": len(host.rooms)}
        return JSONResponse(state, 200 if status == "ok" else 503, {"cache-control": "no-store"})

    async def module(request: Request) -> Response:
        return client_file(request, "src/" + request.path_params["name"])

    app = FastAPI(
        lifespan=lifespan,
        openapi_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.host = host
    app.add_route("/healthz", health)
    app.add_route("/src/{name:path}", module)
    return app
