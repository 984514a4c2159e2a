"""The `phone` fixture: the same verbs as `play`, through a browser and a real server."""

from __future__ import annotations

import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tickwire.game import Game
from tickwire.geometry import Vector2
from tickwire.replicas.records import Scope
from tickwire.testing.browsers.window import Browser, Handset, RunningTest
from tickwire.testing.failures import FailureWatch
from tickwire.testing.launcher import Launcher, Visit
from tickwire.testing.proxy import Proxy
from tickwire.testing.served import ServedTable
from tickwire.testing.server import Server, serve
from tickwire.testing.tab import Tab
from tickwire.testing.visitor import Visitor
from tickwire.testing.wires import WiredRoom

if TYPE_CHECKING:
    from playwright.sync_api import Page


class PhoneVisitor(Visitor):
    """A visitor with a real page, whose verbs return once their effect has been drawn too."""

    _page: Tab

    @property
    def page(self) -> Page:
        """The Playwright page. After acting on it directly, call `settle`.

        In a browser that Playwright does not drive, it has only `evaluate`, `wait_for_function`,
        `wait_for_selector` and `screenshot`.
        """
        page: Page = self._page.page
        return page

    @property
    def trusted(self) -> bool:
        """Whether the page takes this player's touches for real ones, and not synthetic."""
        return self._page.window.trusted

    @property
    def server(self) -> Server:
        """The server that this player's room is in."""
        return self._page.table.server

    def screenshot(self, path: Path | str | None = None) -> bytes:
        """The whole screen as a PNG, which is also written to `path` if there is one."""
        __tracebackhide__ = True
        self.settle()
        return self.page.screenshot(path=path)

    def pixel(self, x: float, y: float) -> tuple[int, int, int]:
        """The red, green and blue, from 0 to 255, that the screen shows at a canvas point."""
        __tracebackhide__ = True
        self.settle()
        window = self._page.window
        left, top = self._page.to_screen(Vector2(x, y)) * self._page.device.ratio
        if not (0 <= left < window.pixels[0] and 0 <= top < window.pixels[1]):
            raise ValueError(f"The canvas point ({x:g}, {y:g}) is off the screen.")
        picture = window.picture_from(int(left), int(top))
        red, green, blue = picture.crop((0, 0, 1, 1)).convert("RGB").tobytes()
        return red, green, blue


class PhoneLauncher(Launcher[PhoneVisitor]):
    """Gives each game a server of its own, and each device a proxy."""

    def __init__(self, failures: FailureWatch, browser: Browser, results: Path) -> None:
        super().__init__(failures)
        self._browser = browser
        self._test = RunningTest(self._cleanup, failures, results)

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

        def new_handset(*, first: bool = False) -> Handset:
            proxy = self._cleanup.enter_context(Proxy(server.port))
            return Handset(self._test, proxy, secrets.token_hex(16), first=first)

        server.app.state.host.make_room = make_room
        handset = new_handset(first=True)
        if visit.saved:
            _give_saves(server, handset, visit)
        table = ServedTable(server, self._failures, self._browser, new_handset, rooms)
        return PhoneVisitor(table.open(handset, visit.device))


def _give_saves(server: Server, handset: Handset, visit: Visit) -> None:
    """Make a handset one that has been here before."""
    from tickwire.host.live import device_id

    replicas = server.app.state.host.sync.replicas
    server.call(replicas.save, Scope(visit.game.name, device_id(handset.token)), visit.saved)
