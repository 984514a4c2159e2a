"""Keeps the desktop's pages from everyone else on the network."""

import secrets

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response


class Token:
    """A secret that the terminal prints as part of a link. It lasts as long as the process."""

    def __init__(self) -> None:
        self._secret = secrets.token_urlsafe(16)
        self.query = f"?token={self._secret}"

    def admits(self, connection: HTTPConnection) -> bool:
        given = connection.query_params.get("token", "")
        return secrets.compare_digest(given.encode(), self._secret.encode())


def refusal() -> Response:
    message = "This page needs its token. Open the whole link that the terminal printed."
    return PlainTextResponse(message, 403)
