from unittest import SkipTest

import pytest

from tests.testing.games import make_game
from tickwire.errors import TickwireError
from tickwire.testing.browsers.firefox import launch_firefox
from tickwire.testing.browsers.webkit import launch_webkit


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--tickwire-browser safari", "invalid choice.*webkit"),
        ("--tickwire-browser webkit --tickwire-device", "only one of"),
        ("--tickwire-cdp 9222", "takes a URL"),
        ("--tickwire-listen 8000", ":8000"),
        ("--tickwire-listen :99999", "takes an address"),
        ("--tickwire-wait 0", "above 0"),
    ],
)
def test_options_that_cannot_work_are_refused(pytester, monkeypatch, options, message):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    with pytest.raises(pytest.UsageError, match=message):
        pytester.parseconfigure("-p", "tickwire.testing.plugin", *options.split())


@pytest.mark.parametrize("launch", [launch_firefox, launch_webkit])
def test_a_missing_browser_is_an_error_that_says_what_to_install(launch, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda name: None)
    with pytest.raises(TickwireError, match=r"playwright install .* apt install"), launch():
        pass


def test_a_request_with_nobody_to_ask_skips_the_test(play_and_phone):
    player = play_and_phone(make_game())
    with pytest.raises(SkipTest, match="--tickwire-device"):
        player.ask("Wave", until=lambda: False)
    with pytest.raises(TypeError, match="until takes a function"):
        player.ask("Wave", until=False)
