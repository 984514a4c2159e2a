"""Widget faults that other engines' users have reported, without a browser and with one."""

import pytest

from tests.listening import TOUCH, listen, words
from tests.ui.blank import BUTTON, CLICKS, POINTER, blank
from tickwire import AnchorPreset, Button, Joystick, Panel, Scaling, Scene, Scrollbar, TextEdit


@pytest.fixture
def player(play_and_phone):
    return play_and_phone(blank())


def test_a_stick_and_a_button_work_together_whichever_is_held_first(player, scene):
    stick = Joystick(scene, position=(20, 480), size=(120, 120))
    fire = Button(scene, "Fire", position=(220, 500), size=(120, 80))
    heard, gameplay = listen(fire, *BUTTON, *CLICKS), listen(player.engine, *TOUCH)
    player.settle()
    thumb = player.press(stick)
    thumb.move_by(30, 0)
    player.tap(fire)
    assert (stick.value, words(heard)) == ((0.5, 0), ["press", "release", "click"])
    thumb.lift()

    player.wait(0.4)
    trigger = player.press(fire)
    thumb = player.press(stick)
    thumb.move_by(0, -200)
    assert (stick.value, fire.pressed) == ((0, -1), True)
    thumb.cancel()
    assert (stick.value, fire.pressed) == ((0, 0), True)
    trigger.lift()
    assert words(heard[3:]) == ["press", "release", "click"]
    assert words(gameplay) == ["touch_cancel"]


def test_a_held_button_that_is_hidden_destroyed_or_reloaded_lets_go_and_never_clicks(player):
    engine, buttons = player.engine, []

    def shop():
        engine.set_scene(Scene(engine))
        buttons.append(Button(engine.scene, "Buy", position=(100, 200)))

    engine.scene_manager.register_scene(1, "shop", shop)
    gameplay = listen(engine, *TOUCH)
    for lose in (
        lambda button: setattr(button, "visible", False),
        lambda button: button.destroy(),
        lambda button: engine.load_scene("shop"),
    ):
        engine.load_scene("shop")
        player.step()
        finger = player.press(buttons[-1])
        heard = listen(buttons[-1], *BUTTON, *POINTER, *CLICKS)
        lose(buttons[-1])
        player.step()
        below = listen(Button(engine.scene, position=(100, 200)), *BUTTON, *POINTER, *CLICKS)
        player.settle()
        finger.lift()
        assert (words(heard), below, gameplay) == (["cancel", "pointer_cancel"], [], [])


def test_a_scrollbar_a_panel_and_a_field_are_worked_by_touch(player, scene):
    panel = Panel(scene, "Options", position=(20, 100), size=(280, 220))
    slider = Scrollbar(scene, 1, bar_size=0.2, position=(20, 60), size=(200, 44), parent=panel)
    field = TextEdit(scene, position=(20, 120), parent=panel)
    heard = listen(panel, "on_resize"), listen(slider, "on_change"), listen(field, "on_submit")
    player.settle()
    player.drag(at=(100, 120), by=(30, 50))
    player.drag(at=(320, 360), by=(20, 40), steps=1)
    player.drag(at=(90, 230), by=(80, 0), steps=1)
    player.tap(field)
    player.type("Zoë")
    player.key("enter")
    assert (panel.position, field.text) == ((50, 150), "Zoë")
    assert heard == ([("resize", 300, 260)], [("change", 0.5)], [("submit",)])


def test_an_anchored_button_stays_clear_of_the_notch_through_a_rotation(play_and_phone):
    player = play_and_phone(blank(scaling=Scaling.NATIVE, max_players=1), device="iphone")
    back = Button(player.engine.scene, "Back", anchor_preset=AnchorPreset.TOP_LEFT)
    clicks = listen(back, "on_click")
    player.step()
    assert back.position == (0, 47)
    player.reload()
    assert back.position == (0, 47)
    player.rotate()
    assert back.position == (47, 0)
    player.tap(at=(50, 5))
    assert clicks == [("click", 3, 5)]
