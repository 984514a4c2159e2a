import io

import pytest
from PIL import Image

from tests.testing.games import make_game
from tickwire.testing import Fingers, HandlerFailed, serve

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
    with pytest.raises(HandlerFailed, match="missing is not defined"):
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
