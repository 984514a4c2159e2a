"""`tickwire demo`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Argument

from tickwire.cli.listener import Listener
from tickwire.cli.options import PORT, Address, Certificate, Data, Key, Lan, Port, Record
from tickwire.errors import TickwireError, suggest
from tickwire.examples import catalogue

if TYPE_CHECKING:
    from fastapi import FastAPI

    from tickwire.host import Host


def demo(
    name: Annotated[str | None, Argument(help="Serve only this demo.")] = None,
    lan: Lan = False,
    host: Address = None,
    port: Port = PORT,
    data: Data = None,
    record: Record = False,
    tls_cert: Certificate = None,
    tls_key: Key = None,
) -> None:
    """Play the bundled games."""
    from tickwire.cli.serving import open_game, serve_until_stopped, start_logging
    from tickwire.host import Host, create_app
    from tickwire.host.recordings import record_rooms

    demos = {demo.name: demo for demo in catalogue()}
    if name and name.lower() not in demos:
        raise TickwireError(
            f"There is no demo {name!r}.{suggest(name, demos)} The demos are {', '.join(demos)}."
        )
    start_logging("info" if record else "warning")
    listener = Listener(host, port, lan=lan, certificate=tls_cert, key=tls_key)
    shared = Host(data=data, sandbox=True)
    if record:
        record_rooms(shared, save_all=True)
    links = {}
    if name:
        chosen = demos[name.lower()]
        title, app = chosen.title, create_app(open_game(chosen.path), host=shared)
    else:
        title, app = "the demos", create_demo_site(shared)
        links["Lab reports"] = f"lab/{app.state.lab.state.reports_path}"
    serve_until_stopped(app, listener, ready=lambda: listener.announce(title, links=links))


def create_demo_site(host: Host) -> FastAPI:
    """Every demo in a folder of its name, and the main one at the top, each with a menu.

    The page `join` finds a room in any of them.
    """
    from starlette.requests import Request
    from starlette.responses import HTMLResponse, Response
    from starlette.staticfiles import StaticFiles

    from tickwire.cli.serving import open_game
    from tickwire.devtools import create_lab_app
    from tickwire.examples import menu
    from tickwire.host.app import create_app, create_site
    from tickwire.host.joining import join_page

    site, demos = create_site(host), catalogue()
    apps = {demo.name: create_app(open_game(demo.path), host=host) for demo in demos}
    lobbies = {f"{name}/": app.state.lobby for name, app in apps.items()}

    async def join(request: Request) -> Response:
        return await join_page(host, request, lobbies)

    async def front(request: Request) -> Response:
        # The main demo has no rooms to join, so a code here is meant for another.
        if "room" in request.query_params:
            return await join(request)
        return HTMLResponse(menu.front_page(demos))

    async def with_menu(request: Request) -> Response:
        return HTMLResponse(menu.demo_page(demos))

    site.add_route("/", front)
    site.add_route("/join", join)
    site.mount("/pictures", StaticFiles(directory=menu.PICTURES))
    for name in (*apps, "lab"):
        site.add_route(f"/{name}/", with_menu)
    for name, app in apps.items():
        site.mount(f"/{name}", app)
    site.state.lab = create_lab_app(host, reports=host.storage.folder / "reports")
    site.mount("/lab", site.state.lab)
    return site
