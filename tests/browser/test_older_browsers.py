"""Chromium stands in for older browsers here, with what those lack taken away."""

import pytest
from playwright.sync_api import expect

from tickwire import Button, Game, Sprite
from tickwire.testing import Fingers

IOS_15 = """
window.ownRoundRect = CanvasRenderingContext2D.prototype.roundRect;
delete CanvasRenderingContext2D.prototype.roundRect;
delete Path2D.prototype.roundRect;
delete Screen.prototype.orientation;
delete Navigator.prototype.wakeLock;
"""
WORST_DIFFERENCE = """(shapes) => Math.max(...shapes.flatMap((shape) => {
  const [ours, own] = [CanvasRenderingContext2D.prototype.roundRect, ownRoundRect].map((draw) => {
    const ctx = document.createElement("canvas").getContext("2d");
    draw.apply(ctx, shape);
    ctx.fill();
    return ctx.getImageData(0, 0, 120, 120).data;
  });
  return ours.reduce((worst, value, i) => Math.max(worst, Math.abs(value - own[i])), 0);
}))"""
WAKE_LOCK = """
window.locks = [];
window.refuse = true;
navigator.wakeLock.request = async () => {
  window.asked = true;
  if (refuse) throw new DOMException("Needs a touch.", "NotAllowedError");
  const lock = {
    released: false,
    release() {
      locks.splice(locks.indexOf(lock), 1);
      lock.released = true;
    },
  };
  locks.push(lock);
  return lock;
};
"""


def setup(engine):
    Sprite(engine.scene, position=(100, 200), size=(100, 100), color="red", corner_radius=30)
    Button(engine.scene, "Play", position=(20, 20))


@pytest.fixture
def server(site):
    return site(Game(setup, canvas=(360, 640)), stepped=True)


def visit(tickwire_page, server, script):
    page = tickwire_page()
    page.add_init_script(script)
    page.goto(server.url)
    return page


def test_ios_15_draws_round_corners_and_lets_go_at_a_half_turn(tickwire_page, server):
    page = visit(tickwire_page, server, IOS_15)
    page.wait_for_function("window.tickwire?.live")
    shapes = [
        [10, 10, 100, 60, 20],
        [10, 10, 100, 60, 500],
        [10, 10, 100, 60, 0],
        [10, 10, 100, 100, [0, 10, 40, 80]],
        [110, 110, -100, -60, [30, 5]],
        [10, 10, 0, 60, 8],
    ]
    assert page.evaluate(WORST_DIFFERENCE, shapes) < 100  # Of 255: only the smoothing differs.

    [live] = server.app.state.lobby.rooms
    Fingers(page).press(200, 400)
    for held in (1, 0):
        page.evaluate("tickwire.settled()")
        assert live.room.engine.input.num_touches() == held
        page.evaluate("dispatchEvent(new Event('orientationchange'))")


def test_a_browser_that_is_too_old_is_told_what_it_needs_and_takes_no_seat(tickwire_page, server):
    page = visit(tickwire_page, server, "delete Object.hasOwn")
    expect(page.locator("#cover-text")).to_contain_text("too old for the game. Update it to iOS")
    assert page.evaluate("'tickwire' in window") is False
    assert not server.app.state.lobby.rooms


def test_the_screen_stays_awake_until_the_game_ends(tickwire_page, server):
    page = visit(tickwire_page, server, WAKE_LOCK)
    page.wait_for_function("window.asked")
    page.evaluate("refuse = false")
    for _ in range(2):
        page.touchscreen.tap(200, 400)
    assert page.evaluate("locks.length") == 1
    page.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("locks.length") == 1
    server.call(server.app.state.lobby.rooms[0].room.players[1].kick)
    server.call(server.app.state.lobby.rooms[0].flush)
    page.wait_for_function("locks.length === 0")
