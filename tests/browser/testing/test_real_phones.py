"""`--tickwire-device` and `--tickwire-cdp`. A second Chromium stands in for the phone."""

from urllib.parse import urljoin
from zipfile import ZipFile

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.browser.testing.runs import chrome_with_devtools, run_pytest
from tests.testing.games import make_game
from tickwire.testing import Device, Fingers, serve

ANY_PHONE = """
import pytest
from tests.testing.games import listen, make_game

def test_verbs(phone):
    player = phone(make_game(), settings={"touches": 40})
    assert player.page.evaluate("devicePixelRatio") == RATIO
    assert player.trusted == TRUSTED
    stick, fire = player.press("stick"), player.press("fire")
    stick.cancel()
    player.step(3)
    assert player.engine.input.get_touches() == [(1, pytest.approx((290, 450), abs=0.01))]
    assert (player.engine.frame_count, player.engine.settings["touches"]) == (3, 42)
    assert (player.pixel(70, 450), player.pixel(290, 450)) == ((0, 0, 255), (255, 0, 0))
    player.rotate()
    assert player.engine.input.num_touches() == 0
"""
IN_HAND = """
def test_a_real_cancel(phone):
    player = phone(make_game())
    heard = listen(player)
    player.ask("Hold <b>it</b>", until=lambda: player.engine.input.num_touches() == 1)
    assert heard == [("touch_start", 0, 180, 320)]
    player.ask("Pull down", until=lambda: len(heard) == 2)
    assert heard[1] == ("touch_cancel", 0, 180, 320)
    player.ask("Tap", until=lambda: player.engine.input.num_touches() == 1)
    player.ask("Leave and come back", until=lambda: ("pause",) in heard)
    player.tap("fire")
    assert heard[-1] == ("touch_end", 0, 290, 450)
    with pytest.raises(AssertionError, match="'Wave' was still not done after 0.1 seconds"):
        player.ask("Wave", until=lambda: False, seconds=0.1)
"""


def test_the_phone_that_opens_the_link_runs_the_tests_and_its_owner_is_asked(
    tmp_path, tickwire_page
):
    (tmp_path / "test_it.py").write_text("RATIO, TRUSTED = 1.5, False" + ANY_PHONE + IN_HAND)
    with run_pytest(tmp_path, "--tickwire-device") as run:
        link = run.await_line(r"http://\S+")
        assert "█" in run.output

        with httpx.Client(base_url=urljoin(link, "/"), trust_env=False) as stranger:
            paths = ("/", "/?token=guess", "/visit/guess/")
            assert [stranger.get(path).status_code for path in paths] == [403] * 3
        for path in ("/agent?token=guess", "/visit/guess/agent", "/visit/guess/ws"):
            with pytest.raises(InvalidStatus, match="403"):
                connect(urljoin(link, path).replace("http", "ws"), proxy=None)

        page = tickwire_page(Device(360, 640, 1.5))
        fingers = Fingers(page)
        page.goto(link, wait_until="commit")

        def asked(request):
            page.get_by_role("alert").filter(has_text=request).wait_for(timeout=90_000)

        asked("Hold <b>it</b>")
        finger = fingers.press(180, 320)
        asked("Pull down")
        finger.cancel()
        asked("Tap")
        page.touchscreen.tap(100, 300)
        asked("Leave and come back")
        page.goto("about:blank")
        page.go_back()
        assert run.finish() == 0, run.output
    assert "2 passed" in run.output and "Only a person's input is trusted" in run.output
    page.get_by_text("The tests have stopped").wait_for()


def test_a_run_that_no_phone_joins_fails_after_one_wait(tmp_path):
    (tmp_path / "test_it.py").write_text(ANY_PHONE + IN_HAND)
    with run_pytest(tmp_path, "--tickwire-device", "--tickwire-wait", "0.1") as run:
        assert run.finish() == 1
    assert "2 failed" in run.output and "No phone opened http://" in run.output
    assert run.output.count("Scan this") == 1


def test_a_served_game_has_no_agent():
    with (
        serve(make_game()) as server,
        httpx.Client(base_url=server.url, trust_env=False) as visitor,
    ):
        assert "agent" not in visitor.get("/").text.lower()
        paths = ("/agent", "/src/agent.js", "/src/agent/index.js")
        assert [visitor.get(path).status_code for path in paths] == [404] * 3


@pytest.mark.optin
def test_a_chrome_at_a_devtools_address_gets_trusted_touches_a_trace_and_is_left_as_it_was(
    tmp_path, _tickwire_playwright
):
    (tmp_path / "test_it.py").write_text("RATIO, TRUSTED = 2, True" + ANY_PHONE)
    with chrome_with_devtools(_tickwire_playwright, tmp_path / "profile") as url:
        with run_pytest(tmp_path, "test_it.py", "--tickwire-cdp", url, "--tickwire-trace") as run:
            assert run.finish() == 0, run.output
        targets = httpx.get(f"{url}/json", trust_env=False).json()
        assert [each["url"] for each in targets if each["type"] == "page"] == ["about:blank"]
    (trace,) = tmp_path.glob("test-results/tickwire/*/trace-1.zip")
    with ZipFile(trace) as archive:
        assert b"screenshot" in archive.read("trace.trace")
