"""A Chrome that is running already, such as an Android phone's, at its DevTools address."""

from __future__ import annotations

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING

from tickwire.errors import TickwireError
from tickwire.testing.browsers.driven import ChromiumWindow, record_trace
from tickwire.testing.browsers.gateway import Gateway
from tickwire.testing.browsers.in_hand import MEASURE
from tickwire.testing.browsers.window import PATIENCE_SECONDS, Handset, Window
from tickwire.testing.devices import Device
from tickwire.testing.server import LOOPBACK

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Playwright


class RemoteChrome:
    """Opens a tab for each test. Android has no separate contexts, so all share the user's own."""

    def __init__(self, browser: Browser, gateway: Gateway, host: str, *, trace: bool) -> None:
        self.description = f"Chrome {browser.version} over DevTools. All input is trusted."
        self._context = browser.contexts[0]
        self._gateway = gateway
        self._site = f"http://{host}:{gateway.port}"
        self._trace = trace
        self._traced: object = None

    def open(self, handset: Handset, device: Device) -> Window:
        test = handset.test
        page = test.cleanup.enter_context(closing(self._context.new_page()))
        if self._trace and self._traced is not test:
            self._traced = test
            record_trace(self._context, test)
        page.bring_to_front()
        passage = self._gateway.admit(handset)
        passage.settings["driven"] = True
        return _Tab(page, Device(0, 0), self._site + passage.path, test)


class _Tab(ChromiumWindow):
    attended = True

    def visit(self, query: str) -> None:
        __tracebackhide__ = True
        from playwright.sync_api import Error

        try:
            super().visit(query)
        except Error as error:
            site = self._url.partition("/visit/")[0]
            port = site.rpartition(":")[2]
            raise TickwireError(
                f"The browser cannot load {site}: {error.message.splitlines()[0]}\n"
                f"Pass --tickwire-listen {LOOPBACK}:{port} and run `adb reverse tcp:{port} "
                f"tcp:{port}`, or give --tickwire-listen this computer's address on the Wi-Fi."
            ) from None

    def measure(self) -> None:
        self.device = Device(*self.page.evaluate(MEASURE))

    def resize(self, device: Device) -> None:
        # Playwright's own resizing would replace the screen's pixel ratio with 1.
        self.device = device
        wide = device.width > device.height
        orientation = {
            "type": "landscapePrimary" if wide else "portraitPrimary",
            "angle": 90 * wide,
        }
        metrics = {"width": device.width, "height": device.height, "mobile": True}
        self._session.send(
            "Emulation.setDeviceMetricsOverride",
            metrics | {"deviceScaleFactor": device.ratio, "screenOrientation": orientation},
        )
        self._await_size()


@contextmanager
def connect_chrome(
    playwright: Playwright, url: str, gateway: Gateway, host: str, *, trace: bool
) -> Iterator[RemoteChrome]:
    """The browser is left running afterwards, with its own tabs as they were."""
    from playwright.sync_api import Error

    try:
        browser = playwright.chromium.connect_over_cdp(url, timeout=PATIENCE_SECONDS * 1000)
    except Error as error:
        raise TickwireError(
            f"No Chrome answers at {url}: {error.message.splitlines()[0]}\nFor an Android phone, "
            "unlock it, open any website in Chrome, close its empty tabs, and run: "
            "adb forward tcp:9222 localabstract:chrome_devtools_remote"
        ) from None
    with ExitStack() as stack:
        stack.enter_context(closing(browser))
        agent = browser.new_browser_cdp_session().send("Browser.getVersion")["userAgent"]
        if "Android" in agent and host == LOOPBACK and (adb := shutil.which("adb")):
            # If this fails, the page cannot load, and that error says what to do.
            port = f"tcp:{gateway.port}"
            subprocess.run([adb, "reverse", port, port], check=False)
            stack.callback(subprocess.run, [adb, "reverse", "--remove", port], check=False)
        yield RemoteChrome(browser, gateway, host, trace=trace)
