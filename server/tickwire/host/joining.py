"""The ways into a friend's room: the page that takes a code, and a link as a QR code."""

import html
import io
import re
from collections.abc import Mapping
from functools import lru_cache
from urllib.parse import quote, urlencode

import segno
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response

from tickwire.host.arrival import GUESSING, NO_ROOM, tidy
from tickwire.host.files import WEB
from tickwire.host.host import Host
from tickwire.host.lobby import Lobby

_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
_LONGEST_CODE = 12
_CODE = re.compile(rf"[A-Z0-9]{{1,{_LONGEST_CODE}}}")
_LONGEST_LINK = 400
_NEVER_KEPT = {"cache-control": "no-store"}


async def join_page(host: Host, request: Request, lobbies: Mapping[str, Lobby]) -> Response:
    """Ask for a code, and send the visitor on to its room or back to the field.

    `lobbies` are the games to look in, each under the address of its page, relative to this one.
    """
    code = tidy(request.query_params.get("room", ""))
    if not code:
        return _form("", "", 200)
    address = request.client.host if request.client else ""
    homes = [page for page, lobby in lobbies.items() if await lobby.has_room(code)]
    # Asked only now, since many guesses may have been waiting for the database at once.
    if not host.guesses.allowed(address):
        return _form(code, GUESSING.message, 429)
    if homes:
        query = {"room": code} | ({"display": "1"} if "display" in request.query_params else {})
        return RedirectResponse(f"{homes[0]}?{urlencode(query)}", 303, _NEVER_KEPT)
    host.guesses.missed(address)
    return _form(code, NO_ROOM.message, 404)


def invitation_picture(host: Host, request: Request) -> Response:
    """A room's link as a QR code. The room is not looked up, so this confirms no guess."""
    code = request.query_params.get("room", "")
    link = f"{page_address(host, request)}?room={code}"
    if not _CODE.fullmatch(code) or len(link) > _LONGEST_LINK:
        return PlainTextResponse("Name a room by its code, as in ?room=BCDFG.", 400)
    return Response(_qr_code(link), 200, {"cache-control": "no-cache"}, "image/svg+xml")


def page_address(host: Host, connection: HTTPConnection) -> str:
    """The address of a game's page, as other devices can reach it, given a route beside it."""
    name = connection.headers.get("host", "localhost")
    scheme = "https" if connection.scope.get("scheme") in ("wss", "https") else "http"
    site = f"{scheme}://{name}"
    if host.lan_url and name.rpartition(":")[0] in _LOOPBACK:
        site = host.lan_url
    folder: str = connection.scope["path"].rpartition("/")[0]
    return f"{host.public_url or site}{quote(folder)}/"


def _form(code: str, reason: str, status: int) -> Response:
    page = (WEB / "src/join.html").read_text(encoding="utf-8")
    if reason:
        field = f'value="{html.escape(code[:_LONGEST_CODE])}" aria-invalid="true"'
        page = page.replace("<!-- reason -->", reason).replace('value=""', field)
    return HTMLResponse(page, status, _NEVER_KEPT)


@lru_cache(maxsize=256)
def _qr_code(link: str) -> bytes:
    picture = io.BytesIO()
    # Any mask scans. Trying all eight for the best would hold up every room five times as long.
    segno.make_qr(link, mask=2).save(picture, kind="svg", light="#fff", omitsize=True)
    return picture.getvalue()
