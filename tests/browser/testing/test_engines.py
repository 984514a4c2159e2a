"""One test body everywhere: `pytest -m optin tests/browser/testing/test_engines.py`.

It needs WebKit and Firefox, from Playwright or from the system.
"""

import shutil
from contextlib import ExitStack

import pytest

from tests.browser.testing.runs import ROOT, chrome_with_devtools, run_pytest
from tickwire.testing.browsers.webkit import launch_webkit

pytestmark = pytest.mark.optin

CORE = [
    "tests/testing/test_verbs.py",
    "tests/browser/test_pointers.py",
    "tests/browser/test_drawing.py",
    "tests/browser/testing/test_phone.py",
]
# These use Playwright's own mouse, keyboard or pages, or depend on an event's being trusted.
CHROMIUM_ONLY = [
    "lift_that_the_browser_lost",
    "in_an_iframe",
    "chorded_mouse_buttons",
    "both_shift_keys",
    "mouse_that_stayed",
    "done_to_the_page_directly",
    "raw_page",
    "playwrights_other_engines",
]


@pytest.mark.parametrize("file", CORE)
@pytest.mark.parametrize("engine", ["webkit", "firefox"])
def test_the_core_touch_and_drawing_cases_pass(engine, file, tmp_path):
    chosen = " and ".join(f"not {name}" for name in ["play]", *CHROMIUM_ONLY])
    options = ["--tickwire-browser", engine, "--tickwire-results", tmp_path, "-k", chosen]
    with run_pytest(ROOT, file, *options) as run:
        assert run.finish() == 0, run.output
    assert f"ran in {engine}" in run.output.lower()


@pytest.mark.parametrize("engine", ["chromium", "webkit", "firefox"])
def test_a_forgotten_cancel_fails_and_the_mended_game_passes(engine, tmp_path):
    starter = shutil.copy(
        ROOT / "server/tickwire/cli/templates/solo/game.py", tmp_path / "mended.py"
    )
    lines = starter.read_text().splitlines(keepends=True)
    (tmp_path / "faulty.py").write_text("".join(n for n in lines if "on_touch_cancel" not in n))
    (tmp_path / "test_it.py").write_text("""
import pytest

@pytest.mark.parametrize("game", ["faulty.py", "mended.py"])
def test_cancel(phone, game):
    player = phone(game)
    player.press(at=(300, 560))
    player.press(at=(60, 560)).cancel()
    player.step(5)
    assert len(player.find_all("net")) == 1
""")
    with run_pytest(tmp_path, "--tickwire-browser", engine) as run:
        assert run.finish() == 1
    assert "1 failed, 1 passed" in run.output
    assert "FAILED test_it.py::test_cancel[faulty.py]" in run.output
    assert "assert 2 == 1" in run.output and "Screenshot: " in run.output


@pytest.mark.parametrize("route", ["device", "cdp"])
def test_the_verbs_pass_on_a_stand_in_for_a_real_phone(route, tmp_path, _tickwire_playwright):
    """WebKitGTK opens the link as an iPhone would, and a desktop Chrome plays the Android."""
    # A real phone has its own screen, and these cases count on a preset's.
    chosen = "not play] and not notch and not every_interruption and not mouse_and_keyboard"
    options = ["tests/testing/test_verbs.py", "--tickwire-results", tmp_path, "-k", chosen]
    with ExitStack() as stack:
        if route == "device":
            webkit = stack.enter_context(launch_webkit())
            run = stack.enter_context(run_pytest(ROOT, *options, "--tickwire-device"))
            webkit.navigate(run.await_line(r"http://\S+"))
        else:
            url = stack.enter_context(chrome_with_devtools(_tickwire_playwright, tmp_path / "p"))
            run = stack.enter_context(run_pytest(ROOT, *options, "--tickwire-cdp", url))
        assert run.finish() == 0, run.output
