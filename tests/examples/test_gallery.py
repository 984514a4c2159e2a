import pytest

from tickwire import Image
from tickwire.examples.gallery.game import game


def test_each_card_answers_and_says_which_event_fired(play_and_phone):
    player = play_and_phone(game)
    status = player.find("status")
    player.tap("tap")
    assert status.text.startswith("on_click(")
    player.press("hold").cancel()
    assert status.text.startswith("on_cancel()")
    player.tap("field")
    player.type("Zoë")
    player.key("enter")
    assert (player.find("hello").text, player.find("field").focused) == ("Hello, Zoë!", False)
    player.drag("slider", by=(200, 0), steps=1)
    assert status.text == "on_change(1.00)"
    player.press("stick").move_by(100, 0)
    assert player.find("pupils").x == pytest.approx(3)
    player.drag("coin", by=(60, -20), steps=1)
    player.step(3, dt=0.2)
    assert player.find("coin").position == (124, 62)
    player.tap("open")
    player.tap("close")
    assert not player.find("panel").visible


@pytest.mark.parametrize("device", ["phone", "iphone", "tablet", "desktop"])
def test_every_widget_is_clear_of_the_notch_either_way_up(play, device):
    player = play(game, device=device)
    for _ in range(2):
        player.rotate()
        widgets = [each for each in player.engine.scene.entities if isinstance(each, Image)]
        for widget in filter(lambda widget: widget.shown, widgets):
            assert player.engine.safe_area.contains(player.locate(widget)), widget


def test_the_field_shows_its_limit_and_the_panel_stays_in_reach(play):
    player = play(game)
    player.tap("field")
    player.type("Bartholomew the Third")
    assert player.find("count").text == "Full"
    player.tap("open")
    player.step()
    panel = player.find("panel")
    player.drag(at=(panel.x + 100, panel.y + 20), by=(900, 900))
    assert player.engine.safe_area.contains(panel.position + panel.size - (1, 1))
