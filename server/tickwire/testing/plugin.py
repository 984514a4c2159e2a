"""The pytest plugin. Playwright and the server are imported only by a test that needs them."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from tickwire.replay import SUFFIX
from tickwire.testing import chromium
from tickwire.testing.artefacts import folder_for, save_artefacts
from tickwire.testing.collection import RecordingFile
from tickwire.testing.devices import Device, choose_device
from tickwire.testing.failures import FailureWatch
from tickwire.testing.launcher import Launcher
from tickwire.testing.phone import PhoneLauncher, PhoneVisitor
from tickwire.testing.play import PlayLauncher
from tickwire.testing.visitor import Visitor

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

_FAILURES = pytest.StashKey[FailureWatch]()
_PLAYWRIGHT = pytest.StashKey[chromium.OwnPlaywright]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("tickwire")
    group.addoption("--tickwire-headed", action="store_true", help="show the phone's browser")
    group.addoption(
        "--tickwire-results",
        default="test-results/tickwire",
        metavar="DIR",
        help="where a failed test leaves its recordings and screenshots",
    )
    parser.addini("tickwire_game", "the game that test_*.tickwire recordings are replayed in")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.name.startswith("test_") and file_path.suffix.lower() == SUFFIX:
        return RecordingFile.from_parent(parent, path=file_path)
    return None


@pytest.fixture
def play(_tickwire_failures: FailureWatch) -> Iterator[PlayLauncher]:
    """`play(game)` seats a player in a new room, with no browser and a stepped clock."""
    launcher = PlayLauncher(_tickwire_failures)
    with launcher._cleanup:
        yield launcher


@pytest.fixture
def phone(
    request: pytest.FixtureRequest, tickwire_browser: Browser, _tickwire_failures: FailureWatch
) -> Iterator[Launcher[PhoneVisitor]]:
    """`phone(game)` is `play(game)` through Chromium, with trusted touches and a real server."""
    _resume_playwright(request.config)
    launcher = PhoneLauncher(_tickwire_failures, tickwire_browser)
    with launcher._cleanup:
        yield launcher


@pytest.fixture(params=["play", "phone"])
def play_and_phone(request: pytest.FixtureRequest) -> Launcher[Visitor]:
    """Runs a test twice: once with `play`, and once with `phone`."""
    launcher: Launcher[Visitor] = request.getfixturevalue(request.param)
    return launcher


@pytest.fixture(scope="session")
def tickwire_browser(request: pytest.FixtureRequest) -> Iterator[Browser]:
    """The one Chromium that every `phone` shares."""
    config, own = request.config, None
    try:
        # A thread has room for one Playwright, so share pytest-playwright's if it is there.
        playwright = request.getfixturevalue("playwright")
    except pytest.FixtureLookupError:
        own = config.stash[_PLAYWRIGHT] = chromium.OwnPlaywright()
        playwright = own.playwright
    with ExitStack() as stack:
        if own is not None:
            stack.callback(playwright.stop)
        headed = config.getoption("tickwire_headed") or config.getoption("headed", False)
        browser = stack.enter_context(chromium.launch_chromium(playwright, headed=headed))
        stack.callback(_resume_playwright, config)
        yield browser


@pytest.fixture
def tickwire_page(
    request: pytest.FixtureRequest, tickwire_browser: Browser, _tickwire_failures: FailureWatch
) -> Iterator[Callable[..., Page]]:
    """`tickwire_page(device="phone")` opens a blank page, whose uncaught errors fail the test.

    Each has a browser context of its own, which takes any further options.
    """
    _resume_playwright(request.config)

    def open_page(device: Device | str = "phone", **options: Any) -> Page:
        device = choose_device(device)
        context = stack.enter_context(chromium.new_context(tickwire_browser, device, **options))
        return chromium.new_page(context, device, _tickwire_failures)[0]

    with ExitStack() as stack:
        yield open_page


@pytest.fixture
def _tickwire_failures(request: pytest.FixtureRequest) -> Iterator[FailureWatch]:
    __tracebackhide__ = True
    failures = request.node.stash[_FAILURES] = FailureWatch()
    yield failures
    del request.node.stash[_FAILURES]
    failures.close()
    failures.check()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Generator[None, object, object]:
    if "tickwire_browser" in getattr(item, "fixturenames", ()):
        _resume_playwright(item.config)
    try:
        return (yield)
    finally:
        if _PLAYWRIGHT in item.config.stash:
            item.config.stash[_PLAYWRIGHT].step_aside()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """Fail a test whose last lines made a handler fail, with no verb after them to say so."""
    __tracebackhide__ = True
    try:
        yield
    finally:
        if _FAILURES in item.stash:
            item.stash[_FAILURES].check()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item,
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if report.failed and report.when != "teardown" and _FAILURES in item.stash:
        watch = item.stash[_FAILURES]
        root = item.config.rootpath / item.config.getoption("tickwire_results")
        pages = [page for page in watch.pages if not page.is_closed()]
        if lines := save_artefacts(folder_for(root, item.nodeid), watch.rooms, pages):
            report.sections.append(("Tickwire", "\n".join(lines)))
    return report


def _resume_playwright(config: pytest.Config) -> None:
    if _PLAYWRIGHT in config.stash:
        config.stash[_PLAYWRIGHT].resume()
