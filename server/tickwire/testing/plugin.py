"""The pytest plugin. Playwright and the server are imported only by a test that needs them."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from tickwire.replay import SUFFIX
from tickwire.testing import chromium, options
from tickwire.testing.artefacts import folder_for, save_artefacts
from tickwire.testing.browsers import choice, window
from tickwire.testing.browsers.driven import DrivenBrowser, record_trace
from tickwire.testing.collection import RecordingFile
from tickwire.testing.devices import Device, choose_device
from tickwire.testing.failures import FailureWatch
from tickwire.testing.launcher import Launcher
from tickwire.testing.phone import PhoneLauncher, PhoneVisitor
from tickwire.testing.play import PlayLauncher
from tickwire.testing.visitor import Visitor

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page, Playwright

_CHOICE = pytest.StashKey[choice.Choice]()
_OTHER_BROWSER = pytest.StashKey[window.Browser]()
_REQUEST = pytest.StashKey[pytest.FixtureRequest]()
_FAILURES = pytest.StashKey[FailureWatch]()
_PLAYWRIGHT = pytest.StashKey[chromium.OwnPlaywright]()


def pytest_addoption(parser: pytest.Parser) -> None:
    options.add_options(parser)


def pytest_configure(config: pytest.Config) -> None:
    config.stash[_CHOICE] = options.read_options(config)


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
    request: pytest.FixtureRequest, _tickwire_failures: FailureWatch
) -> Iterator[Launcher[PhoneVisitor]]:
    """`phone(game)` is `play(game)` through a real server, and a browser or a real phone."""
    __tracebackhide__ = True
    _resume_playwright(request.config)
    request.config.stash[_REQUEST] = request
    plain = request.config.stash[_CHOICE].plain
    browser = _chromium(request) if plain else request.getfixturevalue("_tickwire_other_browser")
    launcher = PhoneLauncher(_tickwire_failures, browser, _results(request.node))
    with launcher._cleanup:
        yield launcher


@pytest.fixture(params=["play", "phone"])
def play_and_phone(request: pytest.FixtureRequest) -> Launcher[Visitor]:
    """Runs a test twice: once with `play`, and once with `phone`."""
    launcher: Launcher[Visitor] = request.getfixturevalue(request.param)
    return launcher


@pytest.fixture(scope="session")
def tickwire_browser(
    request: pytest.FixtureRequest, _tickwire_playwright: Playwright
) -> Iterator[Browser]:
    """The one Chromium that the run shares."""
    _resume_playwright(request.config)
    headed = request.config.stash[_CHOICE].headed
    with chromium.launch_chromium(_tickwire_playwright, headed=headed) as browser:
        yield browser
        _resume_playwright(request.config)


@pytest.fixture(scope="session")
def _tickwire_playwright(request: pytest.FixtureRequest) -> Iterator[Playwright]:
    try:
        # A thread has room for one Playwright, so share pytest-playwright's if it is there.
        shared = request.getfixturevalue("playwright")
    except pytest.FixtureLookupError:
        shared = None
    if shared is not None:
        yield shared
        return
    own = request.config.stash[_PLAYWRIGHT] = chromium.OwnPlaywright()
    yield own.playwright
    own.resume()
    own.playwright.stop()


@pytest.fixture(scope="session")
def _tickwire_other_browser(request: pytest.FixtureRequest) -> Iterator[window.Browser]:
    __tracebackhide__ = True
    config = request.config
    with ExitStack() as stack:
        browser = config.stash[_OTHER_BROWSER] = choice.start(
            config.stash[_CHOICE],
            stack,
            playwright=lambda: request.getfixturevalue("_tickwire_playwright"),
            nearby=lambda: _chromium(config.stash[_REQUEST]),
            say=partial(_say, config),
        )
        yield browser
        _resume_playwright(config)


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
        if request.config.stash[_CHOICE].trace:
            test = window.RunningTest(stack, _tickwire_failures, _results(request.node))
            record_trace(context, test)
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
        pages = [page for page in watch.pages if not page.is_closed()]
        lines = save_artefacts(_results(item), watch.rooms, pages)
        if lines := lines + [f"Trace: {path}" for path in watch.traces]:
            report.sections.append(("Tickwire", "\n".join(lines)))
    return report


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    config, write = terminalreporter.config, terminalreporter.write_line
    if _OTHER_BROWSER in config.stash:
        write(f"Tickwire: `phone` ran in {config.stash[_OTHER_BROWSER].description}")
    if config.stash[_CHOICE].trace:
        root = config.rootpath / config.getoption("tickwire_results")
        write(
            f"Tickwire: each test in a browser that Playwright drives left a trace under {root}. "
            "Open one with `playwright show-trace FILE`."
        )


def _resume_playwright(config: pytest.Config) -> None:
    if _PLAYWRIGHT in config.stash:
        config.stash[_PLAYWRIGHT].resume()


def _chromium(request: pytest.FixtureRequest) -> window.Browser:
    browser, chosen = request.getfixturevalue("tickwire_browser"), request.config.stash[_CHOICE]
    return DrivenBrowser(browser, devtools=True, headed=chosen.headed, trace=chosen.trace)


def _results(item: pytest.Item) -> Path:
    return folder_for(item.config.rootpath / item.config.getoption("tickwire_results"), item.nodeid)


def _say(config: pytest.Config, text: str) -> None:
    """Print at once, although pytest is capturing the test's output."""
    capture = config.pluginmanager.get_plugin("capturemanager")
    with capture.global_and_fixture_disabled() if capture else nullcontext():
        print(text, flush=True)
