"""Starts the browser that a run's options ask for."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tickwire.testing.browsers.driven import DrivenBrowser
from tickwire.testing.browsers.window import Browser
from tickwire.testing.server import LOOPBACK

if TYPE_CHECKING:
    from playwright import sync_api

ENGINES = ("chromium", "webkit", "firefox")

_EVERYWHERE = "0.0.0.0"


class Choice(NamedTuple):
    """A run's options. `host` is empty unless one was given."""

    engine: str
    device: bool
    cdp: str
    host: str
    port: int
    wait: float
    headed: bool
    trace: bool

    @property
    def plain(self) -> bool:
        """Whether it is the Chromium that the other fixtures share."""
        return self.engine == "chromium" and not self.device and not self.cdp


def start(
    choice: Choice,
    stack: ExitStack,
    playwright: Callable[[], sync_api.Playwright],
    nearby: Callable[[], Browser],
    say: Callable[[str], object],
) -> Browser:
    """Any browser but the plain Chromium, which `nearby` gives. `stack` stops it."""
    __tracebackhide__ = True
    # These bring in the web server, which a run with no browser should not wait for.
    from tickwire.host.addresses import lan_addresses
    from tickwire.testing.browsers import firefox, framed, in_hand, remote_chrome, webkit
    from tickwire.testing.browsers.gateway import open_gateway

    if choice.device or choice.cdp:
        host = choice.host or (_EVERYWHERE if choice.device else LOOPBACK)
        gateway = stack.enter_context(open_gateway(host, choice.port))
        hosts = [*lan_addresses(), LOOPBACK] if host == _EVERYWHERE else [host]
        if choice.device:
            phone = in_hand.PhoneInHand(gateway, hosts, choice.wait, say)
            return in_hand.OneScreen(stack.enter_context(closing(phone)), nearby)
        chrome = remote_chrome.connect_chrome(
            playwright(), choice.cdp, gateway, hosts[0], trace=choice.trace
        )
        return in_hand.OneScreen(stack.enter_context(chrome), nearby)

    build = getattr(playwright(), choice.engine)
    if Path(build.executable_path).exists():
        browser = stack.enter_context(build.launch(headless=not choice.headed))
        return DrivenBrowser(browser, devtools=False, headed=choice.headed, trace=choice.trace)
    gateway = stack.enter_context(open_gateway())
    driver: framed.Driver
    if choice.engine == "webkit":
        driver = stack.enter_context(webkit.launch_webkit(headed=choice.headed))
    else:
        driver = stack.enter_context(firefox.launch_firefox(headed=choice.headed))
    return framed.FramedBrowser(driver, gateway, headed=choice.headed)
