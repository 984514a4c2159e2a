"""A desktop browser that cannot pretend to be a phone, with a frame for each device instead."""

from __future__ import annotations

import io
from typing import Protocol

from PIL import Image

from tickwire.errors import TickwireError
from tickwire.testing.browsers.agent import AgentPage
from tickwire.testing.browsers.gateway import Gateway
from tickwire.testing.browsers.visiting import AgentWindow
from tickwire.testing.browsers.window import PATIENCE_SECONDS, Handset, Window
from tickwire.testing.devices import Device
from tickwire.testing.server import LOOPBACK
from tickwire.testing.trusted import NEXT_FRAME

# With no graphics card, every pixel of the window costs time in every frame.
_WINDOW = (480, 320)
_WATCHED_WINDOW = (1280, 940)

# All frames lie in one corner, as a browser stops drawing one that is out of sight.
_PLACE = """([name, src, width, height, ratio, left, top]) => {
  let frame = document.getElementById(name);
  if (!frame) {
    frame = Object.assign(document.createElement("iframe"), { id: name, name, src });
    frame.allow = "autoplay; gamepad";
  }
  for (const other of document.querySelectorAll("iframe")) other.style.zIndex = 0;
  Object.assign(frame.style, { width: `${width}px`, height: `${height}px`, zIndex: 1 });
  frame.style.transform =
    `scale(${1 / devicePixelRatio}) translate(${-left}px, ${-top}px) scale(${ratio})`;
  if (!frame.isConnected) document.body.append(frame);
}"""
_SET_INSETS = """([left, top, right, bottom]) => {
  document.getElementById("insets").style.padding = `${top}px ${right}px ${bottom}px ${left}px`;
}"""
_SIZED = "([width, height]) => innerWidth === width && innerHeight === height"


class Driver(Protocol):
    """The little that only a browser's own automation can do."""

    @property
    def name(self) -> str: ...
    def navigate(self, url: str) -> None: ...
    def resize(self, width: int, height: int) -> None:
        """Give the page about this many pixels."""

    def screenshot(self) -> bytes: ...


class FramedBrowser:
    def __init__(self, driver: Driver, gateway: Gateway, *, headed: bool) -> None:
        self.description = f"{driver.name}. All input is synthetic."
        self.headed = headed
        self._gateway = gateway
        driver.resize(*(_WATCHED_WINDOW if headed else _WINDOW))
        driver.navigate(f"http://{LOOPBACK}:{gateway.port}{gateway.home}")
        if not (line := gateway.await_waiting(PATIENCE_SECONDS)):
            raise TickwireError(f"{driver.name} started, but did not load the page it was given.")
        self.home = AgentPage(line, driver.screenshot, lambda: None)

    def open(self, handset: Handset, device: Device) -> Window:
        return _Frame(self, self._gateway, handset, device)


class _Frame(AgentWindow):
    def __init__(
        self, browser: FramedBrowser, gateway: Gateway, handset: Handset, device: Device
    ) -> None:
        self._browser = browser
        super().__init__(gateway, handset, device)
        self.attended = browser.headed
        self._describe_screen()

    def resize(self, device: Device) -> None:
        self.device = device
        self._describe_screen()
        self.page.evaluate(_SET_INSETS, device.insets)
        self._place()
        self.page.wait_for_function(_SIZED, arg=[device.width, device.height])
        self.page.evaluate(NEXT_FRAME)

    def picture_from(self, left: int, top: int) -> Image.Image:
        self._place(left=left, top=top)
        self._browser.home.evaluate(NEXT_FRAME)
        tile = Image.open(io.BytesIO(self._browser.home.screenshot()))
        self._place()
        return tile

    def _describe_screen(self) -> None:
        self._passage.settings["screen"] = {
            "ratio": self.device.ratio,
            "insets": self.device.insets,
        }

    def _place(self, path: str = "", left: int = 0, top: int = 0) -> None:
        """Bring the frame to the front, with that one of its pixels in the window's corner."""
        width, height, ratio, *_ = self.device
        where = [self._passage.key, path, width, height, ratio, left, top]
        self._browser.home.evaluate(_PLACE, where)

    def _enter(self, path: str) -> None:
        self._place(path)

    def _capture(self) -> bytes:
        width, height = self.pixels
        whole = Image.new("RGB", (width, height))
        top = 0
        while top < height:
            left = 0
            while left < width:
                whole.paste(tile := self.picture_from(left, top), (left, top))
                left += tile.width
            top += tile.height
        picture = io.BytesIO()
        whole.save(picture, "PNG")
        return picture.getvalue()

    def _close(self) -> None:
        remove = "(name) => document.getElementById(name)?.remove()"
        self._browser.home.evaluate(remove, self._passage.key)
