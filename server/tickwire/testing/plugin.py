"""The pytest plugin. Playwright is imported only by a test that asks for a browser."""

from collections.abc import Generator, Iterator

import pytest

from tickwire.testing.failures import FailureWatch
from tickwire.testing.launcher import Launcher

_FAILURES = pytest.StashKey[FailureWatch]()


@pytest.fixture
def _tickwire_failures(request: pytest.FixtureRequest) -> Iterator[FailureWatch]:
    failures = request.node.stash[_FAILURES] = FailureWatch()
    yield failures
    failures.close()
    failures.check()


@pytest.fixture
def play(_tickwire_failures: FailureWatch) -> Iterator[Launcher]:
    """`play(game)` seats a player in a new room, with no browser and a stepped clock."""
    launcher = Launcher(_tickwire_failures)
    yield launcher
    launcher._close()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """Fail a test whose last lines made a handler fail, with no verb after them to say so."""
    __tracebackhide__ = True
    try:
        yield
    finally:
        if _FAILURES in item.stash:
            item.stash[_FAILURES].check()
