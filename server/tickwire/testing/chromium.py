"""Starts Chromium, and gives it a device's screen."""

from __future__ import annotations

import asyncio
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tickwire.errors import TickwireError
from tickwire.testing.devices import Device
from tickwire.testing.failures import FailureWatch

if TYPE_CHECKING:
    from playwright.sync_api import Browser, BrowserContext, CDPSession, Page, Playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# A full Chromium loads the address bar's web pages for each context, even when headless, which
# costs more than the game's page does. Chromium heeds one such list, so ours must also name what
# Playwright's does: features that reach the network or upset automation.
_DISABLED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,"
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch,"
    "ThirdPartyStoragePartitioning"
)


class OwnPlaywright:
    """A Playwright that can step aside between tests.

    Playwright marks its event loop as running in this thread until it stops. That would break
    `asyncio.run`, async tests and any other `sync_playwright()` for the rest of the session.
    """

    def __init__(self) -> None:
        try:
            from playwright.sync_api import sync_playwright
        except ImportError:
            raise TickwireError('A browser test needs: pip install "playwright>=1.60"') from None
        self.playwright = sync_playwright().start()
        self._loop = asyncio.get_running_loop()

    def resume(self) -> None:
        asyncio._set_running_loop(self._loop)

    def step_aside(self) -> None:
        if asyncio._get_running_loop() is self._loop:
            asyncio._set_running_loop(None)


def chromium_path(playwright: Playwright) -> str:
    """Playwright's Chromium, or else one on PATH, or else where Playwright's would be."""
    own = playwright.chromium.executable_path
    return own if Path(own).exists() else next(filter(None, map(shutil.which, _NAMES)), own)


def launch_chromium(playwright: Playwright, *, headed: bool = False) -> Browser:
    """Launch Playwright's Chromium, or else one on PATH."""
    path = chromium_path(playwright)
    found = None if path == playwright.chromium.executable_path else path
    args = [f"--disable-features={_DISABLED_FEATURES}"] if found else []
    return playwright.chromium.launch(executable_path=found, headless=not headed, args=args)


def new_context(browser: Browser, device: Device, **options: Any) -> BrowserContext:
    return browser.new_context(
        viewport={"width": device.width, "height": device.height},
        device_scale_factor=device.ratio,
        is_mobile=device.mobile and browser.browser_type.name != "firefox",  # It has no such mode.
        has_touch=device.mobile,
        **options,
    )


def new_page(
    context: BrowserContext, device: Device, failures: FailureWatch
) -> tuple[Page, CDPSession]:
    """A page whose uncaught errors fail the test, and the connection that holds its insets."""
    page = context.new_page()
    failures.watch_page(page)
    session = context.new_cdp_session(page)
    set_insets(session, device)
    return page, session


def set_insets(session: CDPSession, device: Device) -> None:
    # Older browsers lack the command, and can still stand in for a device with no notch.
    if any(device.insets):
        insets = dict(zip(("left", "top", "right", "bottom"), device.insets, strict=True))
        session.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
