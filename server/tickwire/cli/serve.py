"""`tickwire serve`."""

import re
from typing import Annotated, Any, Literal

from typer import Option

from tickwire.cli.listener import Listener
from tickwire.cli.options import (
    PORT,
    Address,
    Certificate,
    Data,
    DrainSeconds,
    GamePath,
    Key,
    Lan,
    Port,
    Record,
)
from tickwire.errors import TickwireError
from tickwire.limits import Limits

_DEFAULT = Limits()


def _site(help: str, metavar: str | None = None) -> Any:
    return Option(help=help, metavar=metavar, rich_help_panel="Behind a proxy, or in a cluster")


def _limit(help: str) -> Any:
    return Option(help=help, rich_help_panel="Limits")


def serve(
    game: GamePath,
    lan: Lan = False,
    host: Address = None,
    port: Port = PORT,
    data: Data = None,
    record: Record = False,
    tls_cert: Certificate = None,
    tls_key: Key = None,
    database: Annotated[str, Option(metavar="URL", help="PostgreSQL, in place of SQLite.")] = "",
    sandbox: Annotated[bool, Option("--sandbox", help="Use test ads and checkouts.")] = False,
    metrics: Annotated[bool, Option(help="Answer Prometheus at /metrics.")] = True,
    log_level: Annotated[Literal["debug", "info", "warning", "error"], Option()] = "info",
    drain_seconds: DrainSeconds = 300.0,
    prefix: Annotated[str, _site("Serve under this path, such as /play.", "PATH")] = "",
    public_url: Annotated[str, _site("The site's address, for join links.", "URL")] = "",
    origin: Annotated[list[str] | None, _site("Another site that may connect.", "URL")] = None,
    trust_proxy: Annotated[str, _site("Whose X-Forwarded headers to believe.", "IPS")] = "",
    node: Annotated[str, _site("This process's letter in a cluster.", "LETTER")] = "",
    max_rooms: Annotated[int, _limit("Rooms in this process.")] = _DEFAULT.rooms,
    device_rooms: Annotated[int, _limit("Kept for one device.")] = _DEFAULT.rooms_per_device,
    max_players: Annotated[int, _limit("Seats in a room.")] = _DEFAULT.players_per_room,
    max_fingers: Annotated[int, _limit("Fingers of a player.")] = _DEFAULT.fingers_per_player,
    max_messages: Annotated[int, _limit("From a page, a second.")] = _DEFAULT.messages_per_second,
    message_bytes: Annotated[int, _limit("One message from a page.")] = _DEFAULT.message_bytes,
    silence_seconds: Annotated[float, _limit("Until input is let go.")] = _DEFAULT.silence_seconds,
    seat_seconds: Annotated[float, _limit("A dropped seat is kept.")] = _DEFAULT.seat_seconds,
    handler_seconds: Annotated[float, _limit("One handler's run.")] = _DEFAULT.handler_seconds,
    lua_bytes: Annotated[int, _limit("Lua's memory in a room.")] = _DEFAULT.lua_bytes,
    settings_bytes: Annotated[int, _limit("A player's saves.")] = _DEFAULT.settings_bytes,
    restore_seconds: Annotated[float, _limit("A stopped room is kept.")] = _DEFAULT.restore_seconds,
) -> None:
    """Serve a game in production: no reloading, tracebacks or inspector."""
    from tickwire.cli.serving import open_game, serve_until_stopped, start_logging
    from tickwire.host import Host
    from tickwire.host.app import create_app, create_site
    from tickwire.host.recordings import record_rooms

    prefix = f"/{prefix.strip('/')}".rstrip("/")
    if not re.fullmatch(r"(/[\w.~-]+)*", prefix, re.ASCII):
        raise TickwireError(f"A prefix looks like /games/chess, not {prefix!r}.")
    try:
        limits = Limits(
            rooms=max_rooms,
            rooms_per_device=device_rooms,
            players_per_room=max_players,
            fingers_per_player=max_fingers,
            messages_per_second=max_messages,
            message_bytes=message_bytes,
            silence_seconds=silence_seconds,
            seat_seconds=seat_seconds,
            handler_seconds=handler_seconds,
            lua_bytes=lua_bytes,
            settings_bytes=settings_bytes,
            restore_seconds=restore_seconds,
        )
        shared = Host(
            data=data,
            database=database,
            limits=limits,
            public_url=public_url,
            origins=origin or (),
            node=node,
            sandbox=sandbox,
        )
    except ValueError as error:
        raise TickwireError(str(error)) from None

    start_logging(log_level)
    loaded = open_game(game)
    listener = Listener(host, port, lan=lan, certificate=tls_cert, key=tls_key)
    if record:
        record_rooms(shared, save_all=True)
    site = app = create_app(loaded, host=shared)
    if prefix:
        site = create_site(shared)
        site.mount(prefix, app)
    if metrics:
        site.add_route("/metrics", shared.metrics.respond)
    serve_until_stopped(
        site,
        listener,
        ready=lambda: listener.announce(loaded.title, f"{prefix}/"),
        proxies=trust_proxy,
        drain_seconds=drain_seconds,
    )
