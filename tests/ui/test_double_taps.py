"""The second tap of a double tap does not act on what the first has put under the finger."""

import pytest

from tickwire import Button, Game, Product, Scaling, Scene
from tickwire.protocol.client import TouchEnd, TouchStart
from tickwire.testing import Device

SPOT = (100, 100)


def stage(first, change, *, guard=True):
    """A game whose first tap, on a button or else on the canvas, makes a change."""
    heard = []

    def button(scene, name, **options):
        made = Button(scene, name=name, position=(50, 80), size=(100, 44), **options)
        made.on_click.add("hear", lambda x, y: heard.append(name))
        return made

    def setup(engine):
        def act(*_):
            if len(heard) == 1:
                changes[change]()

        def cover():
            engine.add_scene_layer(layer := Scene(engine))
            button(layer, "new")

        engine.guard_double_taps = guard
        engine.on_touch_start.add("hear", lambda *_: heard.append("canvas"))
        engine.on_touch_end.add("act", act)
        hidden = button(engine.scene, "new", visible=False, z=1)
        if first == "old":
            (old := button(engine.scene, "old")).on_click.add("act", act)
        changes = {
            "nothing": lambda: None,
            "destroy": lambda: old.destroy(),
            "hide": lambda: setattr(old, "visible", False),
            "show": lambda: setattr(hidden, "visible", True),
            "make": lambda: button(engine.scene, "new"),
            "cover": cover,
        }

    return Game(setup, canvas=(360, 640), scaling=Scaling.LETTERBOX), heard


def tap(player, *, again):
    for message in (TouchStart(1, *SPOT, again), TouchEnd(1, *SPOT)):
        player.room.receive(player.player.id, message)
    player.step(3)


@pytest.mark.parametrize(
    ("first", "change"),
    [("old", "destroy"), ("old", "hide")]
    + [(first, change) for first in ("old", "canvas") for change in ("show", "make", "cover")],
)
def test_a_second_tap_is_ignored_after_a_change_and_a_third_counts(play, first, change):
    game, heard = stage(first, change)
    player = play(game)
    player.step(3)
    tap(player, again=False)
    tap(player, again=True)
    assert heard == [first]
    tap(player, again=True)
    assert len(heard) == 2


@pytest.mark.parametrize("first", ["old", "canvas"])
def test_both_taps_count_where_nothing_has_changed(play, first):
    game, heard = stage(first, "nothing")
    player = play(game)
    player.step(3)
    tap(player, again=False)
    tap(player, again=True)
    assert heard == [first, first]


def test_a_game_can_turn_the_guard_off(play):
    game, heard = stage("old", "make", guard=False)
    player = play(game)
    tap(player, again=False)
    tap(player, again=True)
    assert heard == ["old", "new"]


def tap_at(player, seconds):
    """A real tap with a time of our choosing, so that a busy machine cannot part a double tap."""
    session, (x, y) = player.page.context.new_cdp_session(player.page), SPOT
    began = player.page.evaluate("performance.timeOrigin / 1000") + 600 + seconds
    for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
        event = {"type": kind, "touchPoints": points, "timestamp": began}
        session.send("Input.dispatchTouchEvent", event)
    player.step(2)


def test_the_page_marks_a_quick_second_tap_but_not_a_slow_one_or_the_kits(phone):
    game, heard = stage("old", "make")
    player = phone(game, device=Device(360, 640))
    player.step(3)
    tap_at(player, 0)
    tap_at(player, 0.2)
    assert heard == ["old"]
    tap_at(player, 1)
    assert heard == ["old", "new"]

    game, heard = stage("old", "make")
    player = phone(game)
    player.tap(at=SPOT)
    player.tap(at=SPOT)
    assert heard == ["old", "new"]


def test_a_second_tap_does_not_press_a_sheet_that_the_first_opened(phone):
    def setup(engine):
        store = engine.in_app_purchase
        store.initialize()
        engine.on_touch_end.add("buy", lambda *_: store.purchase("hat"))

    products = [Product("hat", "Hat", "0.99")]
    player = phone(Game(setup, canvas=(360, 640), products=products), device=Device(360, 640))
    player.step(3)
    tap_at(player, 0)
    player.page.locator("dialog button").first.evaluate(
        "(button) => button.style = 'position: fixed; left: 50px; top: 80px; width: 100px'"
    )
    tap_at(player, 0.2)
    assert player.sandbox.showing == "checkout"
    tap_at(player, 1)
    player.wait_until(lambda: player.engine.in_app_purchase.is_purchased("hat"))
