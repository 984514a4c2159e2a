"""The browsers that Playwright launches, and their windows."""

from __future__ import annotations

import json
from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING

from tickwire.geometry import Vector2
from tickwire.input import Key, MouseButton
from tickwire.testing import chromium, keys
from tickwire.testing.browsers.window import PATIENCE_SECONDS, Handset, RunningTest, Window
from tickwire.testing.devices import Device
from tickwire.testing.trusted import NEXT_FRAME

if TYPE_CHECKING:
    from playwright.sync_api import Browser, BrowserContext, Page

_RESIZED = """([width, height, turned]) => innerWidth === width && innerHeight === height
  && (!turned || screen.orientation.type.startsWith(width > height ? "landscape" : "portrait"))"""
_NEXT_WHEEL = """({
  wheel: new Promise((resolve) => addEventListener("wheel", resolve, { once: true })),
})"""
_BLUR = """() => {
  const thief = document.body.appendChild(document.createElement("iframe"));
  thief.contentWindow.focus();
  window.focus();
  thief.remove();
}"""
_SET_INSETS = """([left, top, right, bottom]) => {
  const padding = `${top}px ${right}px ${bottom}px ${left}px`;
  document.getElementById("insets")?.style.setProperty("padding", padding);
}"""
_KNOWN_DEVICE = """if (location.host) {
  const key = `tickwire.device ${location.host}`;
  localStorage.getItem(key) || localStorage.setItem(key, %s);
}"""


class DrivenBrowser:
    """Gives each device its own context. `devtools` is whether it takes Chromium's commands."""

    def __init__(self, browser: Browser, *, devtools: bool, headed: bool, trace: bool) -> None:
        self._browser = browser
        self._devtools = devtools
        self._headed = headed
        self._trace = trace
        engine = browser.browser_type.name.replace("webkit", "WebKit")
        touches = "trusted" if devtools else "synthetic"
        self.description = (
            f"{engine[0].upper()}{engine[1:]} {browser.version}. "
            f"Touches are {touches}, and the mouse and keys trusted."
        )

    def open(self, handset: Handset, device: Device) -> Window:
        if handset.context is None:
            context = chromium.new_context(self._browser, device)
            handset.context = handset.test.cleanup.enter_context(context)
            context.add_init_script(_KNOWN_DEVICE % json.dumps(handset.token))
            if self._trace:
                record_trace(context, handset.test)
        kind = ChromiumWindow if self._devtools else DrivenWindow
        window = kind(handset.context.new_page(), device, handset.proxy.url, handset.test)
        window.attended = self._headed
        return window


def record_trace(context: BrowserContext, test: RunningTest) -> None:
    """Trace a context until the test ends."""
    names = (test.results / f"trace-{n}.zip" for n in count(1))
    path = next(name for name in names if name not in test.failures.traces)
    context.tracing.start(screenshots=True, snapshots=True, sources=True)
    test.failures.traces.append(path)
    test.cleanup.callback(context.tracing.stop, path=path)


class DrivenWindow(Window):
    """A Playwright page in any engine. Its mouse and keys are trusted, and its touches are not."""

    def __init__(self, page: Page, device: Device, url: str, test: RunningTest) -> None:
        super().__init__(page, device)
        self._url = url
        test.failures.watch_page(page)
        page.set_default_timeout(PATIENCE_SECONDS * 1000)

    def visit(self, query: str) -> None:
        self._load(lambda: self.page.goto(self._url + query))

    def go_away(self) -> None:
        self.page.goto("about:blank")

    def come_back(self) -> None:
        self._load(self.page.go_back)

    def resize(self, device: Device) -> None:
        self.device = device
        self._set_insets()
        self.page.set_viewport_size({"width": device.width, "height": device.height})
        self._await_size()

    def logged(self) -> list[str]:
        return [f"{m.text} {m.location['url']}" for m in self.page.console_messages()]

    def move_mouse(self, point: Vector2) -> None:
        self.page.mouse.move(*point)

    def mouse_button(self, button: MouseButton, *, down: bool) -> None:
        (self.page.mouse.down if down else self.page.mouse.up)(button=button.name.lower())

    def key(self, key: Key, *, down: bool) -> None:
        (self.page.keyboard.down if down else self.page.keyboard.up)(keys.browser_code(key))

    def choose(self, outcome: str) -> None:
        self.page.locator(f"dialog.sheet button[value={outcome}]").click()

    def _await_size(self) -> None:
        width, height, *_, mobile = self.device
        self.page.wait_for_function(_RESIZED, arg=[width, height, mobile and self.trusted])
        self.page.evaluate(NEXT_FRAME)

    def _load(self, navigate: Callable[[], object]) -> None:
        navigate()
        if any(self.device.insets):
            self._set_insets()
            self.page.evaluate("dispatchEvent(new Event('resize'))")

    def _set_insets(self) -> None:
        self.page.evaluate(_SET_INSETS, self.device.insets)


class ChromiumWindow(DrivenWindow):
    """A page whose input is all trusted, by way of the DevTools protocol."""

    trusted = True

    def __init__(self, page: Page, device: Device, url: str, test: RunningTest) -> None:
        super().__init__(page, device, url, test)
        self._session = page.context.new_cdp_session(page)

    def scroll(self, x: float, y: float) -> None:
        # A wheel event goes by way of the compositor, and nothing else says that it has come.
        heard = self.page.evaluate_handle(_NEXT_WHEEL)
        self.page.mouse.wheel(x, y)
        if x or y:
            heard.evaluate("({ wheel }) => wheel.then(() => {})")

    def type(self, text: str) -> None:
        for typed in text:
            if keys.key_typing(typed) is not None:
                self.page.keyboard.press(typed)
                continue
            # Playwright would insert this with no key event, which only a text field notices.
            event = {"type": "keyDown", "key": typed, "text": typed}
            self._session.send("Input.dispatchKeyEvent", event)
            self._session.send("Input.dispatchKeyEvent", {"type": "keyUp", "key": typed})

    def blur(self) -> None:
        self.page.evaluate(_BLUR)

    def _load(self, navigate: Callable[[], object]) -> None:
        # A page loads with the insets of its newest DevTools connection, and fingers open several.
        if any(self.device.insets):
            self._session = self.page.context.new_cdp_session(self.page)
            self._set_insets()
        navigate()

    def _set_insets(self) -> None:
        chromium.set_insets(self._session, self.device)
