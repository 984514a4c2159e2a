"""One websocket, from its handshake to its end. Nothing that it sends is trusted."""

from __future__ import annotations

import asyncio
import logging
import re
from functools import partial
from typing import cast

from msgspec.structs import replace
from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from tickwire.host.arrival import Arrival, Refusal, Visitor
from tickwire.host.direct import EXTENSION, DirectSocket
from tickwire.host.host import Host
from tickwire.host.identity import device_token, from_own_page
from tickwire.host.joining import page_address
from tickwire.host.lobby import Lobby
from tickwire.host.outlet import Outlet, Sender
from tickwire.host.rates import Allowance
from tickwire.host.seat import Seat
from tickwire.protocol import VERSION
from tickwire.protocol.client import ClientMessage, Hello, ProtocolError, Visibility, decode
from tickwire.protocol.server import Goodbye

log = logging.getLogger("tickwire")

_HELLO_SECONDS = 10.0
_LONGEST_AGENT = 400
_READS_PER_SECOND = 5  # of the database, for a page that keeps becoming visible


class GameSocket:
    """The ASGI endpoint that a game's pages connect to."""

    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        handshake = HTTPConnection(scope)
        host, headers = self._lobby.host, handshake.headers
        await receive()
        if not origin_allowed(host, headers):
            log.warning(
                "A page from %.100r was refused. If that site is yours, allow it with --origin.",
                headers["origin"],
            )
            await send({"type": "websocket.close", "code": 1008})
            return
        await send({"type": "websocket.accept"})
        outlet = Outlet(host, cast(Sender, send), _direct_socket(scope))
        address = scope["client"][0] if scope.get("client") else ""
        agent = headers.get("user-agent", "")[:_LONGEST_AGENT]
        node = _node_asked_for(scope.get("query_string", b"").decode("latin-1"))
        visitor = Visitor(address, page_address(host, handshake), agent, node, outlet)
        connection = _Connection(self._lobby, handshake, receive, visitor)
        # The reader has a task of its own, since a dead link would never wake it.
        reader = asyncio.create_task(connection.read())
        reader.add_done_callback(lambda _: outlet.abandon() if outlet.open else None)
        try:
            with host.metrics.connections.track_inprogress():
                await outlet.finished
        finally:
            outlet.abandon()
            if not reader.cancel():
                reader.result()


class _Connection:
    def __init__(
        self, lobby: Lobby, handshake: HTTPConnection, receive: Receive, visitor: Visitor
    ) -> None:
        self._lobby = lobby
        self._host = lobby.host
        self._handshake = handshake
        self._receive = receive
        self._direct = _direct_socket(handshake.scope)
        self._visitor = visitor
        self._allowance = Allowance(lobby.host.limits.messages_per_second)
        self._returns = Allowance(_READS_PER_SECOND)

    async def read(self) -> None:
        """Seat the player, and pass their messages to the room until either side ends it."""
        outlet, seat = self._visitor.outlet, None
        try:
            if (hello := await self._hello()) is None:
                return
            seat = await self._lobby.admit(Arrival(hello, self._visitor))
            while (message := await self._next(seat)) is not None:
                if type(message) is Visibility and not message.hidden and self._returns.take():
                    await self._host.sync.catch_up()  # The room may be about to resume.
                self._pass_on(seat, message)
        except Refusal as refusal:
            self._refuse(refusal)
        finally:
            if seat is not None:
                seat.live.attendance.disconnect(seat, outlet)

    def _take_at_once(self, seat: Seat, data: bytes) -> bool:
        """Pass a message on from the socket's own callback, unless it may have to wait."""
        if b"Visibility" in data or not self._visitor.outlet.open:
            return False
        try:
            self._pass_on(seat, self._decode(data))
        except Refusal as refusal:
            self._refuse(refusal)
            seat.live.attendance.disconnect(seat, self._visitor.outlet)
        return True

    def _refuse(self, refusal: Refusal) -> None:
        log.info("%s was turned away: %.200r", self._visitor.address, refusal.goodbye.message)
        self._visitor.outlet.close(refusal.goodbye)

    def _pass_on(self, seat: Seat, message: ClientMessage) -> None:
        if seat.outlet is not self._visitor.outlet:
            return
        seat.heard = True
        inbox, most = seat.live.inbox, self._host.limits.messages_per_second
        if inbox.waiting and inbox.count(seat.number) >= most:
            inbox.forget(seat.number)
            reason = f"The game is more than {most:,} messages behind this connection."
            raise Refusal(Goodbye("flood", reason, "reconnect"))
        seat.live.receive(seat.number, message)

    async def _hello(self) -> Hello | None:
        try:
            async with asyncio.timeout(_HELLO_SECONDS):
                hello = await self._next()
        except TimeoutError:
            raise Refusal(Goodbye("silent", "No hello came.", "reconnect")) from None
        if hello is None:
            return None
        if not isinstance(hello, Hello):
            raise Refusal(Goodbye("malformed", "A connection starts with Hello."))
        if not 1 <= hello.version <= VERSION:
            message = f"This server speaks protocol versions 1 to {VERSION}, not {hello.version}."
            raise Refusal(Goodbye("version", message, "reload"))
        return replace(hello, device=device_token(self._host, self._handshake, hello.device))

    async def _next(self, seat: Seat | None = None) -> ClientMessage | None:
        """The next message, or None once the socket has closed. Raises Refusal.

        While it waits, a seat's messages take the short path if the server has one.
        """
        if self._direct and seat:
            self._direct.listener = partial(self._take_at_once, seat)
        try:
            event = await self._receive()
        finally:
            if self._direct:
                self._direct.listener = None
        if event["type"] != "websocket.receive":
            return None
        return self._decode(event.get("bytes") or (event.get("text") or "").encode())

    def _decode(self, data: bytes) -> ClientMessage:
        host, limits = self._host, self._host.limits
        host.metrics.received_messages += 1
        if len(data) > limits.message_bytes:
            message = f"A message may hold {limits.message_bytes:,} bytes, not {len(data):,}."
            raise Refusal(Goodbye("oversized", message, "reconnect"))
        # A stepped test crowds minutes of play into each second.
        if not self._allowance.take() and not host.stepped:
            message = f"A connection may send {limits.messages_per_second:,} messages a second."
            raise Refusal(Goodbye("flood", message, "reconnect"))
        try:
            return decode(data)
        except ProtocolError as error:
            raise Refusal(Goodbye("malformed", f"{error!s:.200}")) from None


def _direct_socket(scope: Scope) -> DirectSocket | None:
    found: DirectSocket | None = (scope.get("extensions") or {}).get(EXTENSION)
    return found


def _node_asked_for(query: str) -> str:
    """The letter that `haproxy.cfg` routes by, read as it does: undecoded, and the first given."""
    node, room = (re.search(rf"(?:^|[&;]){name}=([^&;]*)", query) for name in ("node", "room"))
    return node[1] if node else room[1][:1].upper() if room else ""


def origin_allowed(host: Host, headers: Headers) -> bool:
    """Whether a websocket comes from this site's own page, a listed site, or no browser at all."""
    origin = headers.get("origin", "").lower()
    listed = origin in host.origins or "*" in host.origins
    return not origin or listed or from_own_page(host, headers)
