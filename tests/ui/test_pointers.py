import pytest

from tests.listening import KEYS, TOUCH, listen, words
from tests.ui.blank import BUTTON, CLICKS, DRAGS, FOCUS, HOVER, POINTER, blank
from tickwire import (
    Button,
    ButtonComponent,
    Camera,
    Image,
    Key,
    Object,
    Scene,
    Sprite,
    UIComponent,
    UIEventState,
)


@pytest.fixture
def button(scene):
    return Button(scene, "Buy", position=(100, 200), size=(160, 56), parent=Object(scene))


def test_a_first_tap_fires_its_events_in_order_with_local_coordinates(player, button):
    heard = listen(button, *POINTER, *CLICKS, *DRAGS, *HOVER, *FOCUS, *BUTTON)
    gameplay = listen(player.engine, *TOUCH)
    player.tap(at=(110, 230))
    assert heard == [
        ("press",),
        ("pointer_down", 10, 30),
        ("get_focus",),
        ("release",),
        ("pointer_up", 10, 30),
        ("click", 10, 30),
    ]
    assert gameplay == []


def test_a_widget_and_its_components_share_their_events(button):
    assert button.on_click is button.get_component(UIComponent).on_click
    assert button.on_press is button.get_component(ButtonComponent).on_press


def test_pressed_has_changed_inside_the_events_and_the_pointer_is_known(player, button):
    seen = []
    for name in ("on_press", "on_release"):
        setattr(button, name, lambda: seen.append((button.pressed, player.engine.current_pointer)))
    player.press(at=(5, 5))
    player.tap(button)
    assert seen == [(True, 1), (False, 1)]


def test_a_cancel_unpresses_and_never_clicks_and_gameplay_hears_it(player, button):
    finger = player.press(button)
    heard = listen(button, *POINTER, *CLICKS, *DRAGS, *BUTTON)
    gameplay = listen(player.engine, *TOUCH)
    finger.cancel()
    assert heard == [("cancel",), ("pointer_cancel", 80, 28)]
    assert words(gameplay) == ["touch_cancel"]
    assert not button.pressed


def test_a_drag_starts_at_four_units_and_rules_out_the_click(player, button):
    finger = player.press(button)
    heard = listen(button, *POINTER, *CLICKS, *DRAGS, *HOVER, *BUTTON)
    finger.move_by(3, 0)
    assert words(heard) == ["pointer_enter", "pointer_move"]
    heard.clear()
    finger.move_by(1, 0)
    assert heard == [("pointer_move", 84, 28), ("drag_start", 84, 28), ("drag", 84, 28)]
    finger.move_by(-4, 0)
    heard.clear()
    finger.lift()
    assert words(heard) == ["release", "pointer_up", "drag_end", "pointer_leave"]


@pytest.mark.parametrize(("pixels", "clicks"), [(7.5, 1), (8, 0)])
def test_a_rolling_finger_still_clicks_a_widget_that_wants_no_drags(play, pixels, clicks):
    player = play(blank(canvas=(1440, 2560)))
    button = Button(player.engine.scene, position=(400, 400))
    heard = listen(button, "on_click")
    player.drag(button, by=(4 * pixels, 0))
    assert len(heard) == clicks


def test_a_mouse_that_moves_four_units_does_not_click(player, button):
    heard = listen(button, "on_click")
    player.hover(button)
    player.mouse_down()
    player.hover(at=(184, 228))
    player.mouse_up()
    assert heard == []


def test_a_release_just_off_the_widget_does_not_click(player, button):
    heard = listen(button, *CLICKS, *BUTTON)
    finger = player.press(at=(100, 200))
    finger.move_by(-1, 0)
    finger.lift()
    assert words(heard) == ["press", "release"]


def test_a_double_click_pairs_clicks_within_three_tenths_of_a_second(player, button):
    heard = listen(button, *CLICKS)
    player.engine.system_pause()
    for frames in (0, 18, 0, 19):
        player.step(frames)
        player.tap(button)
    assert words(heard) == ["click", "click", "double_click", "click", "click"]


def test_clicks_of_two_players_are_no_double_click(player, button):
    heard = listen(button, *CLICKS)
    player.tap(button)
    player.invite().tap(button)
    assert words(heard) == ["click", "click"]


@pytest.mark.parametrize(("ending", "word"), [("lift", "release"), ("cancel", "cancel")])
def test_a_button_stays_pressed_until_its_last_finger_lets_go(player, button, ending, word):
    heard = listen(button, *BUTTON)
    first, second = player.press(button), player.invite().press(button)
    first.cancel()
    assert button.pressed
    getattr(second, ending)()
    assert words(heard) == ["press", word]
    assert not button.pressed


LOSSES = {
    "hidden": lambda button: setattr(button, "visible", False),
    "parent hidden": lambda button: setattr(button.parent, "visible", False),
    "moved under a hidden parent": lambda b: setattr(b, "parent", Object(b.scene, visible=False)),
    "disabled": lambda button: setattr(button, "disabled", True),
    "ignoring events": lambda button: setattr(button, "ignore_events", True),
    "destroyed": lambda button: button.destroy(),
    "parent destroyed": lambda button: button.parent.destroy(),
    "scene removed": lambda button: button.scene.engine.remove_all_scenes(),
    "scene destroyed": lambda button: button.scene.destroy(),
    "scene deafened": lambda button: setattr(button.scene, "ui_events", UIEventState.DISABLED),
}


@pytest.mark.parametrize("lose", LOSSES.values(), ids=LOSSES)
def test_a_held_button_that_goes_is_cancelled_and_the_lift_hits_nothing(player, button, lose):
    finger = player.press(button)
    heard = listen(button, *POINTER, *CLICKS, *FOCUS, *BUTTON)
    gameplay = listen(player.engine, *TOUCH)
    lose(button)
    player.step()
    assert words(heard) == ["cancel", "pointer_cancel", "lost_focus"]
    finger.move_by(1, 0)
    finger.lift()
    assert (len(heard), gameplay, button.pressed) == (3, [], False)


def test_a_cancel_names_the_player_and_pointer_that_held_the_widget(player, button):
    engine, friend, seen = player.engine, player.invite(), []
    player.press(at=(5, 5))
    friend.press(button)
    button.on_cancel = lambda: seen.append((engine.current_player, engine.current_pointer))
    button.visible = False
    player.step()
    assert seen == [(friend.player, 1)]


def test_every_subscriber_hears_the_press_before_the_cancel_that_one_of_them_caused(player, button):
    button.on_press.add("leave", player.engine.remove_all_scenes)
    heard = listen(button, *BUTTON)
    player.press(button)
    assert words(heard) == ["press", "cancel"]


def test_a_button_that_destroys_itself_keeps_its_press_from_gameplay(player, button):
    heard, gameplay = listen(button, *POINTER, *BUTTON), listen(player.engine, *TOUCH)
    button.on_press.add("once", button.destroy)
    player.tap(button)
    assert (words(heard), gameplay) == (["press", "cancel"], [])


def test_a_disabled_button_shields_and_gets_pointer_events_but_never_clicks(player, button):
    button.disabled = True
    heard = listen(button, *POINTER, *CLICKS, *FOCUS, *BUTTON)
    finger = player.press(button)
    player.step()
    button.disabled = False
    finger.lift()
    assert words(heard) == ["pointer_down", "get_focus", "pointer_up"]


def test_the_top_layer_shields_those_below_and_a_covered_button_does_not_click(player, button):
    heard = listen(button, *CLICKS, *BUTTON)
    finger = player.press(button)
    dialog = Scene(player.engine)
    backdrop = listen(Image(dialog, size=(360, 640)), *CLICKS)
    player.engine.add_scene_layer(dialog)
    finger.lift()
    player.tap(button)
    assert (words(heard), words(backdrop)) == (["press", "release"], ["click"])


def test_a_private_layer_takes_only_its_players_presses(player, button):
    friend, private = player.invite(), Scene(player.engine)
    Image(private, size=(360, 640))
    friend.player.add_layer(private)
    friend.press(button)
    assert not button.pressed
    player.press(button)
    assert button.pressed


def test_gameplay_hears_widget_input_too_if_asked(player, button):
    engine, taken = player.engine, []
    engine.ignore_events_handled_by_ui = False
    engine.on_touch_start = lambda *_: taken.append((engine.is_ui_event_received(), button.pressed))
    player.press(button)
    assert taken == [(True, True)]


def test_a_mouse_enters_and_leaves_without_moving_the_widget_under_it(player, button):
    other = Image(button.scene, position=(0, 0))
    heard = listen(button, *HOVER, *POINTER)
    other.on_pointer_enter = lambda x, y: heard.append(("other",))
    player.hover(button)
    player.hover(at=(110, 210))
    player.hover(other)
    player.hover(button)
    button.visible = False
    player.step()
    assert words(heard) == ["pointer_enter", "pointer_leave", "other", *words(heard[:2])]


def test_focus_is_per_player_and_fires_only_on_a_change(player, button):
    friend, engine, heard = player.invite(), player.engine, []
    button.on_get_focus = lambda: heard.append(("get", engine.current_player))
    button.on_lost_focus = lambda: heard.append(("lost", engine.current_player))
    player.tap(button)
    player.tap(button)
    friend.tap(button)
    player.tap(at=(5, 5))
    friend.drop()
    one, two = player.player, friend.player
    assert heard == [("get", one), ("get", two), ("lost", one), ("lost", two)]


def test_tab_skips_what_cannot_be_touched_and_enter_clicks(player, scene):
    first, disabled, covered, last = (Button(scene, position=(0, 60 * n)) for n in range(4))
    disabled.disabled = True
    Image(scene, position=covered.position, size=covered.size)
    heard, gameplay = listen(last, *CLICKS, *BUTTON), listen(player.engine, *KEYS)
    player.key("tab")
    assert first.focused
    player.key("tab")
    player.key_down("enter")
    player.key_down("enter")
    player.key_up("enter")
    assert heard == [("press",), ("release",), ("click", 80, 24)]
    assert gameplay == []
    player.key("tab")
    player.key_down(Key.LEFT_SHIFT)
    player.key("tab")
    assert last.focused


def test_a_button_held_by_a_key_is_cancelled_by_a_blur(player, button):
    heard = listen(button, *CLICKS, *BUTTON)
    button.focused = True
    player.key_down("space")
    player.blur()
    assert words(heard) == ["press", "cancel"]


def test_a_tapped_button_leaves_the_space_bar_to_the_game(player, button):
    player.tap(button)
    heard, gameplay = listen(button, *BUTTON), listen(player.engine, "on_key_down")
    player.key("space")
    assert (heard, words(gameplay)) == ([], ["key_down"])


def test_a_clickable_object_under_a_game_camera_says_why_it_is_deaf(play, caplog):
    player = play(blank(), development=True)
    scene = player.engine.scene
    scene.camera = Camera(scene)
    heard = listen(Sprite(scene, name="coin").ui, *CLICKS)
    player.tap("coin")
    assert heard == []
    assert "<Sprite 'coin'> takes no input" in caplog.text
    scene.ui_events = UIEventState.ENABLED
    player.tap("coin")
    assert words(heard) == ["click"]


def test_focus_asked_for_before_a_scene_starts_comes_when_it_does(player, button):
    player.tap(button)
    dialog = Scene(player.engine)
    confirm = Button(dialog, "OK")
    heard = listen(confirm, *FOCUS)
    confirm.focused = True
    assert (button.focused, heard) == (True, [])
    player.engine.add_scene_layer(dialog)
    player.step()
    assert (button.focused, confirm.focused, words(heard)) == (False, True, ["get_focus"])


def test_a_hidden_widget_cannot_be_given_the_focus(player, scene, button):
    player.tap(button)
    hidden = Button(scene, visible=False)
    heard = listen(hidden, *FOCUS)
    hidden.focused = True
    player.step()
    assert (button.focused, heard) == (True, [])
