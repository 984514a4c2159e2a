"""Trusted touches in Firefox: `pytest -m optin tests/browser/testing/test_firefox.py`."""

from queue import Queue
from types import SimpleNamespace

import pytest

from tests.browser.testing.firefox import TouchedFirefox
from tickwire import Game, Scaling
from tickwire.testing import Fingers, Proxy, serve
from tickwire.testing.browsers.firefox import launch_firefox

pytestmark = pytest.mark.optin


@pytest.fixture(scope="module")
def firefox():
    with launch_firefox() as firefox:
        yield TouchedFirefox(firefox)


@pytest.fixture
def visit(firefox):
    """A game with 30 px bars above and below. `hear(n)` waits for its next n touch events."""
    events = Queue()

    def setup(engine):
        for phase in ("start", "move", "end", "cancel"):

            def note(pointer, x, y, phase=phase):
                events.put(
                    f"{phase} {pointer} at {x:.0f},{y:.0f}; {engine.input.num_touches()} held"
                )

            getattr(engine, f"on_touch_{phase}").add("note", note)

    game = Game(setup, canvas=(360, 640), scaling=Scaling.LETTERBOX)
    with serve(game) as server, Proxy(server.port) as proxy:
        firefox.tab = firefox.new_tab()
        firefox.resize(360, 700)
        firefox.send(
            "browsingContext.navigate", context=firefox.tab, url=proxy.url, wait="complete"
        )
        firefox.wait_for("tickwire.live")
        yield SimpleNamespace(
            proxy=proxy, hear=lambda n: [events.get(timeout=30) for _ in range(n)]
        )
        firefox.evaluate("tickwire.settled()")
        assert events.empty()
        firefox.send("input.releaseActions", context=firefox.tab)
        firefox.send("browsingContext.close", context=firefox.tab)


def test_several_fingers_move_and_lift_apart(firefox, visit):
    firefox.press("a", 50, 130)
    firefox.press("b", 200, 330)
    firefox.move("a", 90, 230)
    firefox.lift("a")
    firefox.lift("b")
    assert visit.hear(5) == [
        "start 0 at 50,100; 1 held",
        "start 1 at 200,300; 2 held",
        "move 0 at 90,200; 2 held",
        "end 0 at 90,200; 1 held",
        "end 1 at 200,300; 0 held",
    ]


def test_a_finger_lifted_on_the_letterbox_bar_still_ends(firefox, visit):
    firefox.press("a", 50, 130)
    firefox.move("a", 50, 10)
    firefox.lift("a")
    assert visit.hear(3)[-1] == "end 0 at 50,-20; 0 held"


@pytest.mark.parametrize("interruption", ["another tab", "rotation", "a dropped link"])
def test_an_interruption_cancels_once_and_the_next_touch_works(firefox, visit, interruption):
    firefox.press("a", 50, 130)
    assert visit.hear(1) == ["start 0 at 50,100; 1 held"]
    if interruption == "another tab":
        other = firefox.new_tab()
        firefox.wait_for("document.hidden")
        firefox.send("browsingContext.close", context=other)
        firefox.send("browsingContext.activate", context=firefox.tab)
        firefox.wait_for("!document.hidden")
    elif interruption == "rotation":
        firefox.resize(700, 360)
        firefox.wait_for("tickwire.renderer.view.screen[0] === 700")
        firefox.resize(360, 700)
        firefox.wait_for("tickwire.renderer.view.screen[0] === 360")
    else:
        visit.proxy.drop()
        firefox.wait_for("!tickwire.live")
        visit.proxy.restore()
        firefox.wait_for("tickwire.live")
    firefox.lift("a")
    firefox.press("b", 200, 330)
    firefox.lift("b")
    assert visit.hear(3) == [
        "cancel 0 at 50,100; 0 held",
        "start 0 at 200,300; 1 held",
        "end 0 at 200,300; 0 held",
    ]


def test_synthetic_fingers_say_so_and_cancel_one_then_all(firefox, visit):
    browser = SimpleNamespace(browser_type=SimpleNamespace(name="firefox"))
    page = SimpleNamespace(evaluate=firefox.evaluate, context=SimpleNamespace(browser=browser))
    with pytest.warns(UserWarning, match="synthetic events in firefox"):
        fingers = Fingers(page)
    first, *_ = [fingers.press(x, 130) for x in (50, 100, 150)]
    first.cancel()
    assert visit.hear(4)[-1] == "cancel 0 at 50,100; 2 held"
    fingers.cancel_all()
    assert visit.hear(2) == ["cancel 1 at 100,100; 0 held", "cancel 2 at 150,100; 0 held"]
