"""The kit's options on pytest's command line."""

from __future__ import annotations

import math
import re

import pytest

from tickwire.testing.browsers.choice import ENGINES, Choice


def add_options(parser: pytest.Parser) -> None:
    add = parser.getgroup("tickwire").addoption
    add(
        "--tickwire-browser",
        choices=ENGINES,
        type=str.lower,
        help="the engine that `phone` runs in (default: chromium)",
    )
    add(
        "--tickwire-device",
        action="store_true",
        help="print a QR code, and run `phone` on the phone that opens it",
    )
    add(
        "--tickwire-cdp",
        metavar="URL",
        help="run `phone` in the Chrome at this DevTools address, such as http://localhost:9222",
    )
    add(
        "--tickwire-listen",
        default="",
        metavar="HOST:PORT",
        help="where a real phone reaches the tests; either half may be left out",
    )
    add(
        "--tickwire-wait",
        type=float,
        default=120.0,
        metavar="SECONDS",
        help="how long --tickwire-device waits for a phone (default: 120)",
    )
    add("--tickwire-headed", action="store_true", help="show the phone's browser")
    add(
        "--tickwire-trace", action="store_true", help="save a Playwright trace of each browser test"
    )
    add(
        "--tickwire-results",
        default="test-results/tickwire",
        metavar="DIR",
        help="where tests leave their recordings, screenshots and traces",
    )
    parser.addini("tickwire_game", "the game that test_*.tickwire recordings are replayed in")


def read_options(config: pytest.Config) -> Choice:
    """Raises UsageError for options that cannot be used, or not together."""
    get = config.getoption
    engine, device, cdp = get("tickwire_browser"), get("tickwire_device"), get("tickwire_cdp")
    if bool(engine) + device + (cdp is not None) > 1:
        raise pytest.UsageError(
            "Give only one of --tickwire-browser, --tickwire-device and --tickwire-cdp."
        )
    if cdp is not None and not re.match(r"(?i)(http|ws)s?://.", cdp):
        raise pytest.UsageError(
            f"--tickwire-cdp takes a URL, such as http://localhost:9222, not {cdp!r}."
        )
    if (device or cdp) and get("numprocesses", None):
        raise pytest.UsageError("A real phone runs one test at a time. Leave out -n, or pass -n 0.")
    listen = re.fullmatch(r"(?!\d+$)([\w.-]*)(?::(\d{1,5}))?", get("tickwire_listen"))
    if listen is None or int(listen[2] or 0) > 65535:
        raise pytest.UsageError(
            "--tickwire-listen takes an address such as 192.168.1.20, :8000 or 127.0.0.1:8000, "
            f"not {get('tickwire_listen')!r}."
        )
    if not 0 < (wait := get("tickwire_wait")) < math.inf:
        raise pytest.UsageError(f"--tickwire-wait takes a number of seconds above 0, not {wait:g}.")
    return Choice(
        engine=engine or "chromium",
        device=device,
        cdp=cdp or "",
        host=listen[1],
        port=int(listen[2] or 0),
        wait=wait,
        headed=get("tickwire_headed") or get("headed", False),
        trace=get("tickwire_trace"),
    )
