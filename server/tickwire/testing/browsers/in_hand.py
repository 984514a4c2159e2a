"""A real phone, which joins the run by opening a link."""

from __future__ import annotations

import io
from base64 import b64decode
from collections.abc import Callable

import segno

from tickwire.errors import TickwireError
from tickwire.testing.browsers.agent import Line
from tickwire.testing.browsers.gateway import Gateway
from tickwire.testing.browsers.visiting import AgentWindow
from tickwire.testing.browsers.window import PATIENCE_SECONDS, Browser, Handset, Window
from tickwire.testing.devices import Device
from tickwire.testing.trusted import NEXT_FRAME

_RETURN_SECONDS = 10.0

MEASURE = """() => {
  const { clientWidth, clientHeight } = document.getElementById("stage") ?? document.body;
  return [clientWidth, clientHeight, devicePixelRatio];
}"""
# No page can photograph its screen, so this draws its canvases as they are laid out.
_PICTURE = """() => {
  const { stage } = window.tickwire;
  const picture = document.createElement("canvas");
  picture.width = Math.round(stage.clientWidth * devicePixelRatio);
  picture.height = Math.round(stage.clientHeight * devicePixelRatio);
  const ctx = picture.getContext("2d");
  ctx.fillStyle = getComputedStyle(document.body).backgroundColor;
  ctx.fillRect(0, 0, picture.width, picture.height);
  for (const canvas of stage.querySelectorAll("canvas")) {
    const { x, y, width, height } = canvas.getBoundingClientRect();
    const box = [x, y, width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width && canvas.height) ctx.drawImage(canvas, ...box);
  }
  return picture.toDataURL().split(",")[1];
}"""
# The stage is let go again at its own size, so that it follows a real turn afterwards.
_RESIZE = """([width, height]) => {
  const { stage } = window.tickwire;
  stage.style.width = stage.style.height = "";
  if (stage.clientWidth !== width || stage.clientHeight !== height) {
    Object.assign(stage.style, { width: `${width}px`, height: `${height}px` });
  }
  dispatchEvent(new Event("resize"));
}"""


class OneScreen:
    """Shares out a real device, which shows one page at a time.

    The page of `phone(game)` takes it. One that opens beside that page, such as a friend's, goes
    to a browser on this computer.
    """

    def __init__(self, device: Browser, nearby: Callable[[], Browser]) -> None:
        self._device = device
        self._nearby = nearby
        self._window: Window | None = None
        self._handset: Handset | None = None

    @property
    def description(self) -> str:
        return self._device.description

    def open(self, handset: Handset, device: Device) -> Window:
        __tracebackhide__ = True
        busy = self._window is not None and not self._window.page.is_closed()
        if not handset.first or (busy and handset is self._handset):
            return self._nearby().open(handset, device)
        if self._window is not None and busy:
            self._window.page.close()
        self._handset = handset
        self._window = self._device.open(handset, device)
        return self._window


class PhoneInHand:
    """Keeps to one tab while it is there, and otherwise takes whichever has opened the link."""

    def __init__(
        self, gateway: Gateway, hosts: list[str], seconds: float, say: Callable[[str], object]
    ) -> None:
        self._gateway = gateway
        self._urls = [f"http://{host}:{gateway.port}{gateway.home}" for host in hosts]
        self._seconds = seconds
        self._say = say
        self._line: Line | None = None
        self._given_up = False
        self._agents: dict[str, None] = {}

    @property
    def description(self) -> str:
        browsers = ", then ".join(self._agents) or "no browser"
        return f"the device that opened the link: {browsers}. Only a person's input is trusted."

    def open(self, handset: Handset, device: Device) -> Window:
        __tracebackhide__ = True
        return _Screen(self._gateway, handset, self._await_phone())

    def close(self) -> None:
        """Give the phone time to load the home page, which tells its owner that the run is over."""
        if self._line and not self._given_up:
            self._gateway.await_waiting(_RETURN_SECONDS, self._line)

    def _await_phone(self) -> Line:
        __tracebackhide__ = True
        gateway = self._gateway
        returning = 0 if self._given_up else _RETURN_SECONDS
        if self._line and gateway.await_waiting(returning, self._line):
            self._given_up = False
            return self._line
        if not (line := gateway.await_waiting(0)) and not self._given_up:
            self._say(self._invitation())
            line = gateway.await_waiting(self._seconds)
        # One long wait is enough. The tests after it fail at once, unless a phone has come.
        self._given_up = line is None
        if line is None:
            raise TickwireError(
                f"No phone opened {self._urls[0]} within {self._seconds:g} seconds. Put it on the "
                "same Wi-Fi and let Python through the firewall, or raise --tickwire-wait."
            )
        self._line = line
        agent = str(line.evaluate("navigator.userAgent", None, PATIENCE_SECONDS))
        self._agents[f"{agent!r:.300}"] = None
        return line

    def _invitation(self) -> str:
        code = io.StringIO()
        segno.make_qr(self._urls[0]).terminal(code, compact=True, border=2)
        links = "".join(f"  {url}\n" for url in self._urls)
        return (
            f"\n{code.getvalue()}Scan this with a phone on the same Wi-Fi, or open:\n{links}"
            f"Waiting up to {self._seconds:g} seconds."
        )


class _Screen(AgentWindow):
    attended = True

    def __init__(self, gateway: Gateway, handset: Handset, home: Line) -> None:
        self._home = home
        super().__init__(gateway, handset, Device(0, 0))

    def measure(self) -> None:
        self.device = Device(*self.page.evaluate(MEASURE))

    def resize(self, device: Device) -> None:
        self.device = device
        self.page.evaluate(_RESIZE, [device.width, device.height])
        self.page.evaluate(NEXT_FRAME)

    def _enter(self, path: str) -> None:
        self._home.go(path)

    def _capture(self) -> bytes:
        return b64decode(self.page.evaluate(_PICTURE))

    def _close(self) -> None:
        self._gateway.close(self._passage)
        self._line.go(self._gateway.home)
