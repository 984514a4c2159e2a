"""A desktop browser that cannot pretend to be a phone, with a frame for each device instead."""

from __future__ import annotations

import io
import math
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

# All frames lie in one corner, as a browser stops drawing one that is out of sight.
_PLACE = """([name, width, height, ratio, src]) => {
  let frame = document.getElementById(name);
  if (!frame) {
    frame = Object.assign(document.createElement("iframe"), { id: name, name, src });
    frame.allow = "autoplay; gamepad";
  }
  for (const other of document.querySelectorAll("iframe")) other.style.zIndex = 0;
  const scale = `scale(${ratio / devicePixelRatio})`;
  Object.assign(frame.style, { width: `${width}px`, height: `${height}px`, transform: scale });
  frame.style.zIndex = 1;
  if (!frame.isConnected) document.body.append(frame);
}"""
_SET_INSETS = """([left, top, right, bottom]) => {
  document.getElementById("insets").style.padding = `${top}px ${right}px ${bottom}px ${left}px`;
}"""
_SIZED = "([width, height]) => innerWidth === width && innerHeight === height"
_ROOMY = """([width, height]) =>
  innerWidth * devicePixelRatio >= width && innerHeight * devicePixelRatio >= height"""


class Driver(Protocol):
    """The little that only a browser's own automation can do."""

    @property
    def name(self) -> str: ...
    def navigate(self, url: str) -> None: ...
    def make_space(self, width: int, height: int) -> None:
        """Give the page at least this many pixels."""

    def screenshot(self) -> bytes: ...


class FramedBrowser:
    def __init__(self, driver: Driver, gateway: Gateway, *, headed: bool) -> None:
        self.description = f"{driver.name}. All input is synthetic."
        self.driver = driver
        self.headed = headed
        self._gateway = gateway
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

    def _describe_screen(self) -> None:
        self._passage.settings["screen"] = {
            "ratio": self.device.ratio,
            "insets": self.device.insets,
        }

    def _place(self, path: str = "") -> None:
        width, height, ratio, *_ = self.device
        self._browser.home.evaluate(_PLACE, [self._passage.key, width, height, ratio, path])

    def _enter(self, path: str) -> None:
        self._place(path)

    def _capture(self) -> bytes:
        home, device = self._browser.home, self.device
        size = [math.ceil(side * device.ratio) for side in (device.width, device.height)]
        if not home.evaluate(_ROOMY, size):
            self._browser.driver.make_space(*size)
            home.wait_for_function(_ROOMY, arg=size)
        self._place()
        home.evaluate(NEXT_FRAME)
        cropped = io.BytesIO()
        with Image.open(io.BytesIO(home.screenshot())) as image:
            image.crop((0, 0, size[0], size[1])).save(cropped, "PNG", compress_level=1)
        return cropped.getvalue()

    def _close(self) -> None:
        remove = "(name) => document.getElementById(name)?.remove()"
        self._browser.home.evaluate(remove, self._passage.key)
