import pytest

import tickwire
from tickwire import Color, Image
from tickwire.examples.gallery.game import AMBER, game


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
    assert player.find("coin").position == (128, 38)
    player.tap("open")
    player.tap("close")
    assert not player.find("panel").visible


@pytest.mark.parametrize("device", ["phone", "iphone", "tablet", "desktop"])
def test_every_widget_is_clear_of_the_notch_either_way_up(play, device):
    player = play(game, device=device)
    for _ in range(2):
        player.rotate()
        widgets = [each for each in player.engine.scene.entities if isinstance(each, Image)]
        rows = player.find("inks").children
        for widget in (each for each in widgets if each.shown and each not in rows):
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


def test_the_list_scrolls_and_chooses_the_ink_for_the_pad(play_and_phone):
    player = play_and_phone(game)
    status, pad = player.find("status"), player.find("pad")
    player.tap("amber")
    player.drag("inks", by=(0, -40), steps=2)
    assert player.find("inks").offset > 0 and status.text.startswith("on_scroll(")
    player.drag("pad", by=(20, 20), steps=2)
    assert (status.text, pad.strokes[-1].color) == ("on_stroke_end()", Color.of(AMBER))
    player.tap("undo")
    assert len(pad.strokes) == 1
    player.tap("clear")
    assert pad.strokes == ()


def test_the_dot_follows_a_finger_in_the_touch_area(play):
    player = play(game)
    player.press("area")
    player.step(20)
    assert player.locate("dot").distance(player.locate("area")) < 1


def test_it_shows_every_kind_of_widget(play):
    shown = {type(each) for each in play(game).engine.scene.entities}
    public = [each for each in vars(tickwire).values() if isinstance(each, type)]
    widgets = {each for each in public if issubclass(each, Image)}
    assert len(widgets) > 8 and widgets - shown == set()


@pytest.mark.parametrize("device", ["phone", "landscape"])
def test_it_stays_near_full_size_on_a_small_phone(play, device):
    page = play(game, device=device).find("status").parent
    assert page.scale.x > 0.85
