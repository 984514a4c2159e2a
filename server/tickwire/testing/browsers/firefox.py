"""Starts the system's Firefox, and speaks WebDriver BiDi to it, which needs no geckodriver."""

from __future__ import annotations

import json
import shutil
from base64 import b64decode
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from websockets.sync.client import ClientConnection, connect

from tickwire.errors import TickwireError
from tickwire.testing.browsers.programs import STARTING_SECONDS, Program

_NAMES = ("firefox", "firefox-esr", "/Applications/Firefox.app/Contents/MacOS/firefox")
_PREFERENCES = {
    "network.dns.disabled": True,  # With no name lookups, it reaches only the test's own server.
    "network.proxy.type": 0,
    "network.websocket.delay-failed-reconnects": False,  # or `restore` would wait for seconds
}


class Firefox:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._ids = count(1)
        version = self.send("session.new", capabilities={})["capabilities"]["browserVersion"]
        self.name = f"Firefox {version}"
        self.tab: str = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method: str, **params: object) -> Any:
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        reply = json.loads(self._socket.recv(timeout=STARTING_SECONDS))
        if reply["type"] != "success":
            raise TickwireError(f"Firefox refused {method}: {reply.get('message')}")
        return reply["result"]

    def navigate(self, url: str) -> None:
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def resize(self, width: int, height: int) -> None:
        viewport = {"width": width, "height": height}
        self.send("browsingContext.setViewport", context=self.tab, viewport=viewport)

    def screenshot(self) -> bytes:
        return b64decode(self.send("browsingContext.captureScreenshot", context=self.tab)["data"])


@contextmanager
def launch_firefox(*, headed: bool = False) -> Iterator[Firefox]:
    path = next(filter(None, map(shutil.which, _NAMES)), None)
    if path is None:
        raise TickwireError(
            "There is no Firefox to test in. Run `playwright install firefox`, or put `firefox` "
            "on PATH. On Debian: apt install firefox-esr"
        )
    with ExitStack() as stack:
        profile = stack.enter_context(
            TemporaryDirectory(prefix="tickwire-firefox-", ignore_cleanup_errors=True)
        )
        lines = (f'user_pref("{key}", {json.dumps(value)});' for key, value in _PREFERENCES.items())
        Path(profile, "user.js").write_text("\n".join(lines), "utf-8")
        options = ["--no-remote", "--profile", profile, "--remote-debugging-port=0"]
        program = stack.enter_context(
            Program([path, *options, *([] if headed else ["--headless"])])
        )
        address = program.await_line(r"BiDi listening on (\S+)")
        socket = connect(f"{address}/session", proxy=None, max_size=None, ping_interval=None)
        yield Firefox(stack.enter_context(socket))
