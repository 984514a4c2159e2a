"""A small game served with its inspector, on a clock that the test moves."""

from contextlib import contextmanager

from tickwire import Game, Scaling, Sprite, TextEdit
from tickwire.devtools import attach_inspector
from tickwire.host import create_app
from tickwire.host.recordings import record_rooms
from tickwire.testing import serve


def setup(engine):
    box = Sprite(engine.scene, position=(100, 100), size=(160, 160), color="#ff0000", name="box")
    TextEdit(engine.scene, position=(20, 20), size=(320, 48), name="<i>field</i>")
    engine.on_touch_start.add("paint", lambda *_: setattr(box, "color", "#0000ff"))
    engine.on_touch_cancel.add("wipe", lambda *_: setattr(box, "color", "#00ff00"))
    engine.on_update.add("idle", lambda: None)


game = Game(setup, canvas=(360, 640), scaling=Scaling.LETTERBOX, max_players=2, title="<b>Box</b>")


@contextmanager
def inspected(folder):
    """Yields the server, with the inspector's address as `inspector`."""
    app = create_app(game, data=folder, development=True, stepped=True)
    address = attach_inspector(app, recordings=record_rooms(app.state.host, save_all=False))
    with serve(app) as server:
        server.inspector = server.url + address
        yield server


def first_room(server):
    return server.call(lambda: server.app.state.lobby.rooms[0])
