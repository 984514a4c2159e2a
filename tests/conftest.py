from contextlib import ExitStack, closing

import pytest
from hypothesis import HealthCheck, settings

from tests.calling import Caller
from tests.launching import Launched, postgres

pytest_plugins = ["pytester"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    if not config.pluginmanager.has_plugin("tickwire.testing.plugin"):
        config.pluginmanager.import_plugin("tickwire.testing.plugin")


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def site(cleanup):
    """`site(game, **options)` serves it in real time, from a thread."""
    from tickwire.testing import serve

    return lambda game, **options: cleanup.enter_context(serve(game, **options))


@pytest.fixture
def call(cleanup):
    """`call(url)` opens a bare websocket."""
    return lambda *where, **options: cleanup.enter_context(closing(Caller(*where, **options)))


@pytest.fixture
def seated(call):
    """`seated(url, **hello)` also takes a seat."""

    def seat(url, **hello):
        caller = call(url)
        assert caller.hello(**hello).seat
        return caller

    return seat


@pytest.fixture
def launch(cleanup, tmp_path):
    """`launch("serve", game)` starts a server on a free port, and stops it after the test."""

    def start(*arguments, port=0, **options):
        server = Launched(*arguments, "--port", port, "--data", tmp_path / "data", **options)
        cleanup.callback(server.stop)
        return server

    return start


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.optin)])
def database(request, tmp_path, cleanup):
    """The URL of an empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'saves.sqlite3'}"
    return cleanup.enter_context(postgres())
