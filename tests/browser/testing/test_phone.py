import io
from contextlib import closing
from zipfile import is_zipfile

import pytest
from PIL import Image

from tests.testing.games import make_game
from tickwire import Button, TextEdit
from tickwire.testing import Device, Fingers, HandlerFailed, serve
from tickwire.testing.browsers.driven import DrivenBrowser
from tickwire.testing.failures import FailureWatch
from tickwire.testing.phone import PhoneLauncher

RED, BLUE, BLACK = (255, 0, 0), (0, 0, 255), (0, 0, 0)


def test_a_verb_returns_with_its_effect_on_the_screen(phone):
    player = phone(make_game(), device="pixel")
    assert (player.pixel(70, 450), player.pixel(180, 300)) == (BLUE, BLACK)
    player.tap(at=(180, 300))
    assert player.pixel(180, 300) == RED
    assert Image.open(io.BytesIO(player.screenshot())).width == pytest.approx(412 * 2.625, abs=1)
    with pytest.raises(ValueError, match="off the screen"):
        player.pixel(-500, 0)


def test_under_lag_the_screen_changes_a_round_trip_after_the_touch(phone):
    player = phone(make_game())
    player.lag(0.2)
    player.tap(at=(180, 300))
    player.step(11)
    assert player.pixel(180, 300) == BLACK
    player.step(1)
    assert player.pixel(180, 300) == RED


def test_settle_lands_what_was_done_to_the_page_directly(phone):
    player = phone(make_game())
    player.page.touchscreen.tap(100, 200)
    player.settle()
    assert player.find("dot").position == (100, 200)


def test_an_uncaught_page_error_fails_the_next_verb(phone):
    player = phone(make_game())
    player.page.evaluate("addEventListener('pointerdown', () => missing())")
    with pytest.raises(HandlerFailed, match=r"ReferenceError.*missing"):
        player.press("fire")


def test_a_served_game_runs_in_real_time_for_a_raw_page(tickwire_page):
    page = tickwire_page()
    with serve(make_game()) as server:
        page.goto(server.url)
        page.wait_for_selector("html[data-tickwire=live]")
        fingers = Fingers(page)
        first, _ = fingers.press(50, 50), fingers.press(200, 200)
        first.cancel()
        page.evaluate("tickwire.settled().then(() => tickwire.drawn(4))")
        (live,) = server.app.state.lobby.rooms
        engine = live.room.engine
        assert server.call(engine.input.get_touches) == [(1, (200, 200))]
        assert engine.settings["touches"] == 2
        assert engine.frame_count > 0


def test_typing_and_the_mouse_reach_a_text_field_and_a_button(phone):
    def setup(engine):
        field = TextEdit(engine.scene, position=(20, 20), name="field")
        button = Button(engine.scene, "Shout", position=(20, 200))
        button.on_click.add("shout", lambda x, y: setattr(field, "text", field.text.upper()))

    player = phone(make_game(setup))
    player.tap("field")
    player.type("Zoë!")
    player.key("backspace")
    player.click(text="Shout")
    assert player.find("field").text == "ZOË"


def test_the_route_for_playwrights_other_engines_needs_no_devtools(tickwire_browser, tmp_path):
    """Chromium stands in for Playwright's WebKit and Firefox here."""
    browser = DrivenBrowser(tickwire_browser, devtools=False, headed=False, trace=True)
    with closing(FailureWatch()) as failures:
        phone = PhoneLauncher(failures, browser, tmp_path)
        with phone._cleanup:
            player = phone(make_game(), device=Device(360, 640, 1, (0, 47, 0, 34)))
            stick, _ = player.press("stick"), player.press("fire")
            stick.cancel()
            assert (player.trusted, player.engine.input.num_touches()) == (False, 1)
            assert player.player.__core__.screen.insets == (0, 47, 0, 34)
            player.rotate()
            assert player.player.__core__.screen.insets == (47, 0, 34, 0)
            assert player.engine.input.num_touches() == 0
    assert is_zipfile(tmp_path / "trace-1.zip")
