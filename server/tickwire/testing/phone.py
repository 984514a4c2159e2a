"""The `phone` fixture: the same verbs as `play`, through Chromium and a real server."""

from __future__ import annotations

import io
import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PIL import Image

from tickwire.game import Game
from tickwire.geometry import Vector2
from tickwire.replicas.records import Scope
from tickwire.testing import chromium
from tickwire.testing.devices import Device
from tickwire.testing.failures import FailureWatch
from tickwire.testing.launcher import Launcher, Visit
from tickwire.testing.proxy import Proxy
from tickwire.testing.served import ServedTable
from tickwire.testing.server import Server, serve
from tickwire.testing.tab import Handset, Tab
from tickwire.testing.visitor import Visitor
from tickwire.testing.wires import WiredRoom

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page


class PhoneVisitor(Visitor):
    """A visitor with a real page, whose verbs return once their effect has been drawn too."""

    _page: Tab

    @property
    def page(self) -> Page:
        """The Playwright page. After acting on it directly, call `settle`."""
        return self._page.page

    @property
    def server(self) -> Server:
        return self._page.table.server

    def screenshot(self, path: Path | str | None = None) -> bytes:
        """The whole screen as a PNG, which is also written to `path` if there is one."""
        __tracebackhide__ = True
        self.settle()
        return self.page.screenshot(path=path)

    def pixel(self, x: float, y: float) -> tuple[int, int, int]:
        """The red, green and blue, from 0 to 255, that the screen shows at a canvas point."""
        __tracebackhide__ = True
        with Image.open(io.BytesIO(self.screenshot())) as image:
            left, top = self._page.to_screen(Vector2(x, y)) * self._page.device.ratio
            if not (0 <= left < image.width and 0 <= top < image.height):
                raise ValueError(f"The canvas point ({x:g}, {y:g}) is off the screen.")
            red, green, blue = (
                image.convert("RGB")
                .crop((int(left), int(top), int(left) + 1, int(top) + 1))
                .tobytes()
            )
        return red, green, blue


class PhoneLauncher(Launcher[PhoneVisitor]):
    """Gives each game a server of its own, and each device a browser context and a proxy."""

    def __init__(self, failures: FailureWatch, browser: Browser) -> None:
        super().__init__(failures)
        self._browser = browser

    def _open(self, visit: Visit) -> PhoneVisitor:
        __tracebackhide__ = True
        server = self._cleanup.enter_context(
            serve(
                visit.game,
                stepped=True,
                seed=visit.seed,
                limits=visit.limits,
                development=visit.development,
                sandbox=visit.sandbox,
            )
        )
        rooms: list[WiredRoom] = []

        def make_room(game: Game, **options: Any) -> WiredRoom:
            rooms.append(self._make_room(game, **options))
            return rooms[-1]

        def new_handset(device: Device) -> Handset:
            proxy = self._cleanup.enter_context(Proxy(server.port))
            context = self._cleanup.enter_context(chromium.new_context(self._browser, device))
            return Handset(context, proxy)

        server.app.state.host.make_room = make_room
        handset = new_handset(visit.device)
        if visit.saved:
            _give_saves(server, handset, visit)
        table = ServedTable(server, self._failures, new_handset, rooms)
        return PhoneVisitor(table.open(handset, visit.device))


def _give_saves(server: Server, handset: Handset, visit: Visit) -> None:
    """Make a handset one that has been here before."""
    from tickwire.host.live import device_id

    token = secrets.token_hex(16)
    replicas = server.app.state.host.sync.replicas
    server.call(replicas.save, Scope(visit.game.name, device_id(token)), visit.saved)
    handset.context.add_init_script(
        f"if (location.host) localStorage.setItem(`tickwire.device ${{location.host}}`, '{token}')"
    )
