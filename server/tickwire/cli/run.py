"""`tickwire run`."""

from tickwire.cli.listener import Listener
from tickwire.cli.options import PORT, Address, Certificate, Data, GamePath, Key, Lan, Port, Record


def run(
    game: GamePath,
    lan: Lan = False,
    host: Address = None,
    port: Port = PORT,
    data: Data = None,
    record: Record = False,
    tls_cert: Certificate = None,
    tls_key: Key = None,
) -> None:
    """Develop a game: it reloads on save, shows errors on the phone, and has an inspector."""
    from tickwire.cli.serving import open_game, serve_until_stopped, start_logging
    from tickwire.devtools import attach_inspector
    from tickwire.host import Host, create_app
    from tickwire.host.loading import find_entry
    from tickwire.host.recordings import record_rooms
    from tickwire.host.reloading import reload_on_save

    start_logging("info")
    entry = find_entry(game)
    loaded = open_game(entry)
    listener = Listener(host, port, lan=lan, certificate=tls_cert, key=tls_key)
    app = create_app(loaded, host=Host(data=data, development=True, sandbox=True))
    recordings = record_rooms(app.state.host, save_all=record)
    inspector = attach_inspector(app, recordings=recordings)
    serve_until_stopped(
        app,
        listener,
        ready=lambda: listener.announce(loaded.title, links={"Inspector": inspector}),
        beside=lambda: reload_on_save(app.state.lobby, entry),
    )
