"""The lab's web app: the game, each device's own report, and the desktop's list."""

import hashlib
import logging
from pathlib import Path
from urllib.parse import quote

import msgspec
from fastapi import FastAPI
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response

from tickwire.devtools.access import Token, refusal
from tickwire.devtools.lab.game import Progress, game
from tickwire.devtools.lab.pages import list_page, with_actions
from tickwire.devtools.lab.report import ReportError
from tickwire.devtools.lab.shelf import Shelf
from tickwire.devtools.markup import private_page
from tickwire.host import Host, create_app
from tickwire.host.live import Seat
from tickwire.protocol import driver

log = logging.getLogger("tickwire")


def create_lab_app(host: Host, *, reports: Path | str) -> FastAPI:
    """Touch Lab, to run or to mount. It keeps its reports in the folder `reports`.

    `app.state.reports_path` is the relative address of their list, with the token that it needs.
    """
    app = create_app(game, host=host)
    shelf, token = Shelf(Path(reports)), Token()
    app.state.reports_path = f"reports/{token.query}"

    async def save(seat: Seat, request: driver.Request) -> None:
        progress = msgspec.convert(request.body, Progress)
        id = hashlib.sha256(f"{seat.device_token} {progress.run}".encode()).hexdigest()[:20]
        try:
            # Written on the spot, so that one device's saves cannot overtake each other.
            shelf.save(id, progress.report)
        except (OSError, ReportError) as error:
            log.error("A Touch Lab report was not saved: %s", error)
            reason = error.strerror if isinstance(error, OSError) else error
            seat.answer("lab.saved", {"error": f"The report was not saved: {reason}"})
        else:
            seat.answer("lab.saved", {"id": id})

    def listing(request: Request) -> Response:
        if not token.admits(request):
            return refusal()
        site = host.public_url or host.lan_url or f"{request.url.scheme}://{request.url.netloc}"
        address = site + quote(request.url.path.removesuffix("reports/"))
        return private_page(list_page(address, shelf))

    def report(request: Request) -> Response:
        path = shelf.find(request.path_params["name"])
        if path is None:
            return PlainTextResponse("No such report.", 404)
        name = f"touch-lab-{path.stem[:8]}{path.suffix}"
        if path.suffix == ".json":
            return FileResponse(path, filename=name, headers={"cache-control": "no-store"})
        if "download" not in request.query_params:
            return private_page(with_actions(shelf.page(path), path.stem))
        response = private_page(shelf.page(path))
        response.headers["content-disposition"] = f'attachment; filename="{name}"'
        return response

    app.state.lobby.providers["lab.save"] = save
    app.add_route("/reports/", listing)
    app.add_route("/reports/{name}", report)
    return app
