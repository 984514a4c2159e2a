"""A bare websocket client, for what a well-behaved page would never do."""

import json
import threading
import time
from contextlib import suppress

import msgspec
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tickwire.protocol import VERSION
from tickwire.protocol.server import Frame, Goodbye, ServerMessage, Welcome

PATIENCE = 30

decode = msgspec.msgpack.Decoder(ServerMessage).decode


def until(condition):
    """Poll for something that another thread or process brings about."""
    deadline, never = time.monotonic() + PATIENCE, threading.Event()
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        never.wait(0.005)
    return result


class Caller:
    """Connects to the game whose page is at `url`. It confirms each frame that it reads."""

    def __init__(self, url, query="", **options):
        address = url.replace("http", "ws", 1) + "ws" + query
        opening = connect(address, proxy=None, close_timeout=0.1, max_queue=None, **options)
        self.socket = opening.__enter__()
        self.heard = b""
        self._closed = threading.Event()

    def hello(self, **fields):
        """Return the Welcome, or the Goodbye."""
        self.send("Hello", **{"version": VERSION, "screen": {"width": 360, "height": 640}} | fields)
        self.welcome = self.expect(Welcome | Goodbye)
        threading.Thread(target=self._beat, daemon=True).start()
        return self.welcome

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"t": kind, **fields}))

    def expect(self, kind):
        while not isinstance(message := self.read(), kind):
            assert not isinstance(message, Goodbye), message
        return message

    def read(self):
        data = self.socket.recv(PATIENCE)
        self.heard += data
        message = decode(data)
        if isinstance(message, Frame):
            with suppress(ConnectionClosed):
                self.send("Ack", frame=message.number)
        return message

    def see(self, text):
        """Read until some message has held this text."""
        deadline = time.monotonic() + PATIENCE
        while text.encode() not in self.heard:
            assert time.monotonic() < deadline, f"{text!r} never came."
            assert not isinstance(message := self.read(), Goodbye), message

    def touch(self, id=1, x=10, y=10):
        self.send("TouchStart", id=id, x=x, y=y)

    def close(self):
        self._closed.set()
        self.socket.close()

    def _beat(self):
        with suppress(ConnectionClosed):
            while not self._closed.wait(0.4):
                self.send("Ack", frame=0)
