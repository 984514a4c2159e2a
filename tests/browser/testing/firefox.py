"""Drives a stock Firefox through WebDriver BiDi, whose touches are trusted."""

import json
import re
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count
from threading import Thread

from websockets.sync.client import connect

# With no name lookups, the browser can reach only the test's own server.
PREFERENCES = 'user_pref("network.dns.disabled", true);'


class Firefox:
    def __init__(self, socket):
        self._socket = socket
        self._ids = count(1)
        self.version = self.send("session.new", capabilities={})["capabilities"]["browserVersion"]
        self.tab = None

    def send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        reply = json.loads(self._socket.recv(timeout=60))
        assert reply["type"] == "success", reply
        return reply["result"]

    def new_tab(self):
        return self.send("browsingContext.create", type="tab")["context"]

    def resize(self, width, height):
        viewport = {"width": width, "height": height}
        self.send("browsingContext.setViewport", context=self.tab, viewport=viewport)

    def evaluate(self, expression, argument=None):
        """As Playwright's method of this name, for results that are plain values."""
        if argument is not None:
            expression = f"({expression})({json.dumps(argument)})"
        target = {"context": self.tab}
        reply = self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return reply["result"].get("value")

    def wait_for(self, condition):
        poll = f"function poll(done) {{ {condition} ? done() : setTimeout(poll, 10, done) }}"
        self.evaluate(f"new Promise({poll})")

    def press(self, finger, x, y):
        self._touch(
            finger, {"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0}
        )

    def move(self, finger, x, y):
        self._touch(finger, {"type": "pointerMove", "x": x, "y": y})

    def lift(self, finger):
        self._touch(finger, {"type": "pointerUp", "button": 0})

    def _touch(self, finger, *actions):
        source = {"type": "pointer", "id": finger, "parameters": {"pointerType": "touch"}}
        self.send("input.performActions", context=self.tab, actions=[source | {"actions": actions}])


@contextmanager
def launch(profile):
    program = shutil.which("firefox") or shutil.which("firefox-esr")
    assert program, "This run needs firefox or firefox-esr on PATH."
    (profile / "user.js").write_text(PREFERENCES)
    command = [
        program,
        "--headless",
        "--no-remote",
        "--profile",
        profile,
        "--remote-debugging-port=0",
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            addresses = (re.search(r"BiDi listening on (\S+)", line) for line in process.stderr)
            address = next(filter(None, addresses))[1]
            Thread(target=process.stderr.read, daemon=True).start()
            with connect(f"{address}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
