"""Keeps a device's token in a cookie, which outlasts the storage that scripts can reach.

Safari clears that storage after seven days without a visit, but keeps a cookie that a server set.
"""

import re

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, Response

from tickwire.host.host import Host

_LONGEST_TOKEN = 128
_TOKEN = re.compile(rf"[\w-]{{22,{_LONGEST_TOKEN}}}", re.ASCII)
_ORIGIN = re.compile(r"(https?)://(?:\[[^\]]*\]|[^:/]+)(?::([0-9]{1,5}))?")
_COOKIE_SECONDS = 400 * 24 * 60 * 60  # the most that browsers allow


def from_own_page(host: Host, headers: Headers) -> bool:
    """Whether a request's Origin is this server's own site. Sites allowed by `origins` are not."""
    site = headers.get("origin", "").lower().partition("://")[2]
    public = host.public_url.lower().partition("://")[2].partition("/")[0]
    return bool(site) and site in (headers.get("host", "").lower(), public)


def device_token(host: Host, connection: HTTPConnection, offered: str) -> str:
    """The token that a page offered, or else the one in its cookie, or else an empty string."""
    name = _cookie_name(host, connection.headers)
    kept = connection.cookies.get(name, "") if name else ""
    return next((token for token in (offered, kept) if _TOKEN.fullmatch(token)), "")


async def keep_device(host: Host, request: Request) -> Response:
    """Answer a page that posts its token with the cookie, which starts its 400 days again."""
    name = _cookie_name(host, request.headers)
    if not name:
        return PlainTextResponse("Only this site's own pages may set its cookie.", 403)
    token = await _posted_token(request)
    if not token:
        return PlainTextResponse("Post the device token from Welcome, and nothing else.", 400)
    response = Response(status_code=204, headers={"cache-control": "no-store"})
    secure = name.startswith("__Host-")
    response.set_cookie(name, token, _COOKIE_SECONDS, secure=secure, httponly=True, samesite="lax")
    return response


def _cookie_name(host: Host, headers: Headers) -> str:
    """The name of the asking page's cookie, or an empty string if it may not use one.

    The scheme and port come from Origin, since behind a proxy only the browser knows them. The
    port is in the name because a browser shares its cookies among all the ports of a host.
    """
    origin = _ORIGIN.fullmatch(headers.get("origin", "").lower())
    if origin is None or not from_own_page(host, headers):
        return ""
    scheme, port = origin.groups()
    if scheme == "https":
        return f"__Host-tickwire-device-{port or 443}"
    return f"tickwire-device-{port or 80}"


async def _posted_token(request: Request) -> str:
    """The request's body if it is a token. No more of it is read than a token could fill."""
    body = b""
    while len(body) <= _LONGEST_TOKEN:
        message = await request.receive()
        if message["type"] != "http.request":
            return ""
        body += message.get("body", b"")
        if not message.get("more_body"):
            break
    token = body.decode("latin-1")
    return token if _TOKEN.fullmatch(token) else ""
