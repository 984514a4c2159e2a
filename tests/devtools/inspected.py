"""A small game served with its inspector, on a clock that the test moves."""

import asyncio
import json
from contextlib import contextmanager

from websockets.sync import client as sockets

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
def inspected(folder, game=game):
    """Yields the server, with the inspector's address as `inspector`."""
    app = create_app(game, data=folder, development=True, stepped=True)
    address = attach_inspector(app, recordings=record_rooms(app.state.host, save_all=False))
    with serve(app) as server:
        server.inspector = server.url + address
        yield server


def first_room(server):
    return server.call(lambda: server.app.state.lobby.rooms[0])


def connect(url, **options):
    address = url.replace("http", "ws", 1).replace("inspector/?", "inspector/ws?")
    return sockets.connect(address, proxy=None, max_queue=None, **options)


def order(page, action, **fields):
    page.send(json.dumps({"action": action, **fields}))


def hear(page, key, wanted=bool):
    """The next value of one part of the news that is `wanted`."""
    while True:
        message = page.recv(10)
        if isinstance(message, str) and key in (news := json.loads(message)) and wanted(news[key]):
            return news[key]


def until(server, done):
    async def wait():
        async with asyncio.timeout(10):
            while not done():  # noqa: ASYNC110 (the server gives no signal)
                await asyncio.sleep(0.001)

    server.run(wait())
