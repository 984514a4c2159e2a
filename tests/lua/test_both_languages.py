"""Delegates, touches, widgets and cleanup: each test runs in Python and in Lua."""

import re

import pytest

from tests.listening import KEYS, MOUSE, TOUCH, words
from tests.lua.languages import Lua, Python
from tickwire import Button, Game, Object, Panel, Scaling, Scene, Scrollbar, Sprite, TextEdit

BLANK = Game(lambda engine: None, canvas=(360, 640), scaling=Scaling.LETTERBOX)
PRESS = ("on_pointer_down", "on_press", "on_pointer_up", "on_release", "on_click")
CANCEL = ("on_pointer_cancel", "on_cancel")


@pytest.fixture
def player(play):
    return play(BLANK)


@pytest.fixture
def engine(player):
    return player.engine


@pytest.fixture(params=[Python, Lua])
def say(request, engine, tmp_path):
    return request.param(engine, tmp_path)


@pytest.fixture
def listen(say):
    def listen(owner, *events):
        heard = []
        for event in events:
            say.add(owner, event, "test", lambda *args, e=event: heard.append((e[3:], *args)))
        return heard

    return listen


@pytest.fixture
def button(engine):
    return Button(engine.scene, "Go", position=(100, 100), size=(100, 50), name="go")


def subscribe(say, owner, event, *tags):
    ran = []
    for tag in tags:
        say.add(owner, event, tag, lambda *args, tag=tag: ran.append(tag))
    return ran


# Delegates


def test_subscribers_run_in_order_and_a_repeated_tag_replaces_and_goes_last(say, engine):
    ran = subscribe(say, engine, "on_update", "a", "b", "c", "a")
    say.call(engine, "on_update")
    assert ran == ["b", "c", "a"]


def test_remove_and_clear_unsubscribe(say, engine):
    subscribe(say, engine, "on_update", "hud_a", "b", "hud_c", "d")
    assert say.remove(engine, "on_update", "b") is True
    assert say.remove(engine, "on_update", "b") is False
    assert say.remove_by_substring(engine, "on_update", "hud") == 2
    assert engine.on_update.tags == ("d",)
    say.clear(engine, "on_update")
    assert engine.on_update.tags == ()


def test_one_added_in_a_call_waits_and_one_removed_is_skipped(say, engine):
    ran = []

    def meddle():
        say.add(engine, "on_update", "new", lambda: ran.append("new"))
        say.remove(engine, "on_update", "doomed")
        say.remove(engine, "on_update", "meddle")

    say.add(engine, "on_update", "meddle", meddle)
    say.add(engine, "on_update", "doomed", lambda: ran.append("doomed"))
    say.call(engine, "on_update")
    assert ran == []
    say.call(engine, "on_update")
    assert ran == ["new"]


def test_assignment_replaces_only_what_was_assigned(say, engine):
    ran = subscribe(say, engine, "on_update", "added")
    say.assign(engine, "on_update", lambda: ran.append("first"))
    say.assign(engine, "on_update", lambda: ran.append("second"))
    say.call(engine, "on_update")
    say.assign(engine, "on_update", None)
    say.call(engine, "on_update")
    assert ran == ["added", "second", "added"]


def test_a_disabled_event_loses_its_calls(say, engine, listen):
    heard = listen(engine, "on_touch_move")
    say.enable(engine, "on_touch_move", False)
    say.call(engine, "on_touch_move", 1, 2.0, 3.0)
    say.enable(engine, "on_touch_move", True)
    say.call(engine, "on_touch_move", 4, 5.5, 6.0)
    assert heard == [("touch_move", 4, 5.5, 6.0)]


def test_a_failing_subscriber_leaves_every_copy_and_the_rest_run(say, play, engine, button):
    twin = Button(engine.scene, "Twin")
    say.add_broken(button, "on_press", "broken")
    ran = subscribe(say, button, "on_press", "after")
    say.copy(button, twin, "on_press")
    with play.expect_failure("broken"):
        say.call(button, "on_press")
    say.call(twin, "on_press")
    assert ran == ["after", "after"]
    assert button.on_press.tags == twin.on_press.tags == ("after",)


def test_the_languages_share_an_event_in_registration_order(say, engine):
    ran = []
    engine.on_update.add("before", lambda: ran.append("before"))
    say.add(engine, "on_update", "between", lambda: ran.append("between"))
    engine.on_update.add("after", lambda: ran.append("after"))
    engine.system_update(1 / 60)
    assert ran == ["before", "between", "after"]


# Touches and other input


def test_a_finger_starts_moves_and_ends(player, engine, listen):
    heard = listen(engine, *TOUCH)
    finger = player.press(at=(10, 20))
    finger.move_to(30.5, 40)
    finger.lift()
    assert heard == [
        ("touch_start", 0, 10, 20),
        ("touch_move", 0, 30.5, 40),
        ("touch_end", 0, 30.5, 40),
    ]
    assert [type(arg) for arg in heard[0][1:]] == [int, float, float]


def test_a_cancelled_finger_has_left_input_and_the_other_stays(say, player, engine):
    seen = []
    say.add(engine, "on_touch_cancel", "t", lambda *args: seen.append((*args, say.num_touches())))
    player.press(at=(10, 10))
    player.press(at=(50, 60)).cancel()
    assert seen == [(1, 50, 60, 1)]


@pytest.mark.parametrize("fault", ["cancel_all", "blur", "background", "rotate", "drop"])
def test_a_full_cancel_empties_input_before_the_first_callback(say, player, engine, listen, fault):
    ends, seen = listen(engine, "on_touch_end"), []
    say.add(engine, "on_touch_cancel", "t", lambda id, x, y: seen.append((id, say.num_touches())))
    player.press(at=(10, 10))
    player.press(at=(50, 60))
    getattr(player, fault)()
    assert (seen, ends) == ([(0, 0), (1, 0)], [])


def test_paused_game_events_lose_a_cancel_but_input_stays_right(say, player, engine, listen):
    finger = player.press(at=(10, 10))
    heard = listen(engine, *TOUCH)
    engine.pause_game_events(True)
    finger.cancel()
    assert (heard, say.num_touches()) == ([], 0)


def test_keys_and_mouse_buttons_are_released_on_blur(player, engine, listen):
    heard = listen(engine, *KEYS[:2], *MOUSE[::2])
    player.key_down("left")
    player.hover(at=(5, 6))
    player.mouse_down()
    player.blur()
    assert sorted(heard) == [
        ("key_down", 263, False, 0),
        ("key_up", 263, False, 0),
        ("mouse_down", 0, 5, 6, 0),
        ("mouse_up", 0, 5, 6, 0),
    ]


# Widgets


def test_a_tap_presses_releases_and_clicks_and_spares_gameplay(player, engine, listen, button):
    heard, gameplay = listen(button, *PRESS, *CANCEL), listen(engine, *TOUCH)
    player.tap(at=(110, 120))
    assert sorted(words(heard)) == sorted(name[3:] for name in PRESS)
    assert (heard[-1], gameplay) == (("click", 10, 20), [])


@pytest.mark.parametrize("fault", ["cancel", "hide", "destroy"])
def test_an_interrupted_press_is_cancelled_and_never_clicks(player, listen, button, fault):
    finger = player.press("go")
    heard = listen(button, *PRESS, *CANCEL)
    hide = lambda: setattr(button, "visible", False)  # noqa: E731
    {"cancel": finger.cancel, "hide": hide, "destroy": button.destroy}[fault]()
    player.step()
    assert sorted(words(heard)) == ["cancel", "pointer_cancel"]


def test_each_finger_holds_its_own_button(player, engine, listen, button):
    other = Button(engine.scene, "Stop", position=(100, 300), name="stop")
    first, second = (listen(each, "on_release", "on_cancel") for each in (button, other))
    go, stop = player.press("go"), player.press("stop")
    go.cancel()
    stop.lift()
    assert (first, second) == ([("cancel",)], [("release",)])


def test_a_button_may_destroy_itself_as_it_is_pressed(say, player, engine, listen, button):
    say.add(button, "on_press", "vanish", button.destroy)
    later, gameplay = subscribe(say, button, "on_press", "later"), listen(engine, *TOUCH)
    player.tap("go")
    assert (button.alive, later, gameplay) == (False, [], [])


def test_any_object_can_be_dragged_through_its_ui_component(player, engine, listen):
    sprite = Sprite(engine.scene, size=(80, 80), name="card")
    heard = listen(sprite.ui, "on_drag_start", "on_drag_end", "on_click")
    player.drag("card", by=(100, 0))
    assert words(heard) == ["drag_start", "drag_end"]


def test_scrollbars_panels_and_text_fields_report_changes(player, engine, listen):
    bar = Scrollbar(engine.scene, size=(20, 200), name="bar")
    panel = Panel(engine.scene, position=(100, 0), size=(200, 200))
    panel.can_move = True
    field = TextEdit(engine.scene, position=(100, 500), name="field")
    steps, moves = listen(bar, "on_change"), listen(panel, "on_move")
    typed = listen(field, "on_get_focus", "on_change")
    player.drag(at=(10, 5), by=(0, 400))
    player.drag(at=(200, 15), by=(0, 50))
    player.tap("field")
    player.type("a")
    assert (steps[-1], moves[-1]) == (("change", 1), ("move",))
    assert words(typed) == ["get_focus", "change"]


# Cleanup


def test_a_scripts_default_tag_names_its_class_instance_and_method(say, engine):
    for _ in range(2):
        say.attach(Object(engine.scene), engine, "on_update", lambda: None)
    assert len(engine.on_update) == 2
    assert all(re.fullmatch(r"Listener_\d+_hear", tag) for tag in engine.on_update.tags)


@pytest.mark.parametrize("tag", [None, "custom"])
@pytest.mark.parametrize("end", ["entity", "bundle", "scene", "load", "detach"])
def test_subscriptions_end_with_their_script_on_any_event(say, player, engine, tag, end):
    elsewhere = Button(Scene(engine), "In another scene")
    player.player.add_layer(elsewhere.scene)
    scripts = []

    def fill(scene, root):
        scripts.append(say.attach(root, engine, "on_update", lambda: None, tag))
        scripts.append(say.attach(root, elsewhere, "on_press", lambda: None, tag))

    engine.bundle_manager.register_bundle("thing", fill)
    engine.scene_manager.register_scene("next", lambda scene: None)
    root = engine.create_bundle("thing")
    say.add(engine, "on_update", "plain", lambda: None)
    assert (len(engine.on_update), len(elsewhere.on_press)) == (2, 1)
    {
        "entity": root.destroy,
        "bundle": lambda: engine.destroy_bundle(root),
        "scene": root.scene.destroy,
        "load": lambda: engine.load_scene("next"),
        "detach": lambda: [script.detach() for script in scripts],
    }[end]()
    player.step()
    assert (engine.on_update.tags, elsewhere.on_press.tags) == (("plain",), ())


def test_a_script_that_destroys_its_own_entity_hears_no_more(say, player, engine):
    doomed, ran = Object(engine.scene), []
    say.attach(doomed, engine, "on_update", lambda: (ran.append("first"), doomed.destroy()))
    say.attach(doomed, engine, "on_update", lambda: ran.append("second"))
    player.step(2)
    assert ran == ["first"]


def test_a_script_hears_the_cancel_of_its_own_button_as_that_is_destroyed(say, player, button):
    ran = []
    say.attach(button, button, "on_cancel", lambda: ran.append("cancel"))
    player.press("go")
    button.destroy()
    assert ran == ["cancel"]
