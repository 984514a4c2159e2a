"""Starts the system's WebKitGTK on a display of its own, and speaks WebDriver to it."""

from __future__ import annotations

import json
import os
import shutil
import socket
from base64 import b64decode
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from typing import Any

from tickwire.errors import TickwireError
from tickwire.testing.browsers.programs import STARTING_SECONDS, Program
from tickwire.testing.server import LOOPBACK

_SCREEN = "1024x768x24"
_TOOLBAR_PIXELS = 40
_SETTINGS = {
    "NO_AT_BRIDGE": "1",  # There may be no accessibility bus to wait for.
    "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
    "no_proxy": LOOPBACK,
}


class WebKit:
    def __init__(self, port: int) -> None:
        self._port = port
        self._session = "/session"
        opened = self._send("POST", "", capabilities={})
        self._session += f"/{opened['sessionId']}"
        self.name = f"WebKitGTK {opened['capabilities']['browserVersion']}"

    def navigate(self, url: str) -> None:
        self._send("POST", "/url", url=url)

    def resize(self, width: int, height: int) -> None:
        self._send("POST", "/window/rect", width=width, height=height + _TOOLBAR_PIXELS)

    def screenshot(self) -> bytes:
        return b64decode(self._send("GET", "/screenshot"))

    def close(self) -> None:
        with suppress(OSError, TickwireError):  # It has crashed, which a test has said already.
            self._send("DELETE", "")

    def _send(self, method: str, path: str, **body: object) -> Any:
        with closing(HTTPConnection(LOOPBACK, self._port, timeout=STARTING_SECONDS)) as connection:
            connection.request(method, self._session + path, json.dumps(body) if body else None)
            answer = connection.getresponse()
            value = json.load(answer)["value"]
        if answer.status != 200:
            raise TickwireError(f"WebKit refused {method} {path or '/session'}: {value}")
        return value


@contextmanager
def launch_webkit(*, headed: bool = False) -> Iterator[WebKit]:
    driver = shutil.which("WebKitWebDriver")
    if driver is None:
        raise TickwireError(
            "There is no WebKit to test in. Run `playwright install webkit`, or on Debian: "
            "apt install webkit2gtk-driver xvfb"
        )
    with ExitStack() as stack:
        env = os.environ | _SETTINGS
        if not headed:
            env |= {"DISPLAY": stack.enter_context(_virtual_display()), "GDK_BACKEND": "x11"}
        with socket.create_server((LOOPBACK, 0)) as probe:
            port = probe.getsockname()[1]
        program = stack.enter_context(Program([driver, f"--port={port}"], env))
        program.await_ready(lambda: _listening(port))
        yield stack.enter_context(closing(WebKit(port)))


@contextmanager
def _virtual_display() -> Iterator[str]:
    """WebKitGTK has no headless mode."""
    xvfb = shutil.which("Xvfb")
    if xvfb is None:
        raise TickwireError(
            "WebKitGTK needs a display. Install Xvfb (on Debian: apt install xvfb), or pass "
            "--tickwire-headed to use your own."
        )
    with Program([xvfb, "-displayfd", "1", "-screen", "0", _SCREEN, "-nolisten", "tcp"]) as program:
        yield ":" + program.await_line(r"^(\d+)")


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0
