import pytest

from tests.listening import MOUSE, TOUCH, listen, words
from tickwire import AnchorPreset, Button, Engine, Game, Key, MouseButton


@pytest.fixture
def engine():
    return Engine(canvas=(100, 100), crash_guard=False, development=True)


def press(engine, *pointers):
    for pointer in pointers:
        engine.system_touch_start(pointer, 10 + pointer, 20)


def test_input_changes_before_the_event_fires(engine):
    counts = []
    for event in (engine.on_touch_start, engine.on_touch_end):
        event.add("count", lambda *_: counts.append(engine.input.num_touches()))
    press(engine, 5, 2)
    assert engine.input.get_touches() == [(5, (15, 20)), (2, (12, 20))]
    assert (engine.input.find_touch_index(2), engine.input.find_touch_index(9)) == (1, -1)
    engine.system_touch_end(5, 0, 0)
    assert counts == [1, 2, 1]
    assert engine.input.get_touch_position(5) == (-1, -1)


def test_a_single_cancel_removes_that_finger_first_and_gives_its_last_position(engine):
    press(engine, 0, 1)
    engine.system_touch_move(0, 55, 66)
    heard = listen(engine, *TOUCH)
    engine.on_touch_cancel.add("look", lambda *_: heard.append(engine.input.get_touches()))
    engine.system_touch_cancel(0)
    assert heard == [("touch_cancel", 0, 55, 66), [(1, (11, 20))]]


def test_full_cancel_empties_input_before_the_first_callback(engine):
    press(engine, 7, 3, 5)
    heard = []
    engine.on_touch_cancel = lambda *args: heard.append((*args, engine.input.num_touches()))
    engine.system_touch_cancel()
    engine.system_touch_cancel()
    assert heard == [(7, 17, 20, 0), (3, 13, 20, 0), (5, 15, 20, 0)]


def test_unknown_repeated_and_removed_fingers_are_not_reported(engine):
    heard = listen(engine, *TOUCH)
    engine.system_touch_move(4, 1, 1)
    engine.system_touch_end(4, 1, 1)
    engine.system_touch_cancel(4)
    press(engine, 0, 0)
    engine.system_touch_cancel(0)
    engine.system_touch_cancel(0)
    engine.system_touch_end(0, 1, 1)
    assert words(heard) == ["touch_start", "touch_cancel"]


def test_only_a_start_must_be_on_the_canvas(engine):
    heard = listen(engine, *TOUCH)
    engine.system_touch_start(0, 101, 50)
    for pointer in (1, 2):
        engine.system_touch_start(pointer, 100, 0)
        engine.system_touch_move(pointer, 150, -5)
    engine.system_touch_end(1, 160, -5)
    engine.system_touch_cancel(2)
    assert heard[4:] == [("touch_end", 1, 160, -5), ("touch_cancel", 2, 150, -5)]
    engine.allow_events_out_canvas = True
    engine.system_touch_start(0, 101, 50)
    assert heard[-1] == ("touch_start", 0, 101, 50)


def test_a_cancel_reports_canvas_units_whatever_the_screen(play):
    player = play(Game(lambda engine: None, canvas=(1000, 480)), device="iphone")
    heard = listen(player.engine, "on_touch_cancel")
    player.press(at=(100, 100)).move_to(900, 400)
    player.cancel_all()
    assert heard == [("touch_cancel", 0, 900, 400)]


@pytest.mark.parametrize("pointer", [0, None], ids=["one", "all"])
def test_a_cancel_is_filtered_by_no_widget_and_no_position(engine, pointer):
    Button(engine.scene, size=(50, 50))
    heard = listen(engine, *TOUCH)
    press(engine, 0)
    engine.system_touch_move(0, -30, 500)
    engine.system_mouse_leave()
    engine.system_touch_cancel(pointer)
    assert heard == [("touch_cancel", 0, -30, 500)]


def test_a_full_cancel_under_pause_game_events_empties_input_and_is_never_reported(engine):
    press(engine, 0, 1)
    heard = listen(engine, *TOUCH)
    engine.pause_game_events(True)
    engine.system_touch_cancel()
    engine.pause_game_events(False)
    engine.system_touch_cancel()
    assert (heard, engine.input.num_touches()) == ([], 0)


def test_cancels_follow_pause_game_events_while_input_stays_right(engine, caplog):
    heard = listen(engine, *TOUCH)
    press(engine, 0, 1)
    engine.pause_game_events(True)
    engine.system_touch_cancel(0)
    engine.system_touch_end(1, 0, 0)
    engine.pause_game_events(False)
    assert (words(heard), engine.input.is_touch()) == (["touch_start"] * 2, False)
    assert "on_touch_end was lost" in caplog.text


def test_pausing_with_release_input_lets_go_of_everything_first(engine):
    press(engine, 0)
    engine.system_key_down(Key.A)
    engine.system_mouse_down(MouseButton.RIGHT, 5, 5)
    heard = listen(engine, *TOUCH, *MOUSE, "on_key_up")
    engine.pause_game_events(True, release_input=True)
    engine.pause_game_events(False)
    engine.system_touch_end(0, 0, 0)
    assert words(heard) == ["touch_cancel", "mouse_up", "key_up"]


def test_a_later_subscriber_never_hears_a_cancel_before_its_start(engine):
    engine.on_touch_start = lambda *_: engine.pause_game_events(True, release_input=True)
    heard = listen(engine, *TOUCH)
    press(engine, 0)
    assert words(heard) == ["touch_start", "touch_cancel"]


def test_a_pause_inside_a_full_cancel_does_not_swallow_the_other_fingers(engine):
    press(engine, 0, 1)
    heard = listen(engine, *TOUCH)
    engine.on_touch_cancel = lambda *_: engine.pause_game_events(True)
    engine.system_touch_cancel()
    assert [entry[:2] for entry in heard] == [("touch_cancel", 0), ("touch_cancel", 1)]


def test_handling_ends_but_not_cancels_is_warned_of_in_development(engine, caplog):
    engine.on_touch_end.add("lift", print)
    press(engine, 0, 1)
    assert caplog.text.count("'lift' handles on_touch_end but not on_touch_cancel") == 1


def test_polling_sees_a_whole_tap_inside_one_frame_and_then_forgets_it(engine):
    seen = []
    engine.on_update = lambda: seen.append(
        (engine.input.touches_started(), engine.input.touches_ended())
    )
    press(engine, 0)
    engine.system_touch_end(0, 1, 2)
    engine.system_update(0)
    engine.system_update(0)
    assert seen == [([(0, (10, 20))], [(0, (1, 2))]), ([], [])]


def test_one_finger_drives_the_mirrored_mouse_and_its_cancel_releases_it(engine):
    engine.call_mouse_in_touch_event = engine.call_touch_in_mouse_event = True
    heard = listen(engine, *MOUSE)
    press(engine, 0, 1)
    engine.system_touch_move(1, 50, 50)
    engine.system_touch_end(1, 50, 50)
    assert engine.input.is_mouse_pressed(MouseButton.LEFT)
    engine.system_touch_move(0, 30, 30)
    engine.system_touch_cancel(0)
    assert heard == [
        ("mouse_down", 0, 10, 20, 0),
        ("mouse_move", 30, 30, 0),
        ("mouse_up", 0, 30, 30, 0),
    ]


def test_a_mirrored_mouse_has_its_own_pointer_which_only_its_button_ends(engine):
    engine.call_touch_in_mouse_event = True
    heard = listen(engine, *TOUCH)
    engine.system_mouse_move(1, 1)
    engine.system_mouse_down(MouseButton.LEFT, 5, 5)
    press(engine, 0)
    engine.system_mouse_down(MouseButton.RIGHT, 5, 5)
    engine.system_mouse_up(MouseButton.RIGHT, 5, 5)
    engine.system_mouse_move(6, 6)
    engine.system_mouse_up(MouseButton.LEFT, 500, 6)
    assert [entry[:2] for entry in heard] == [
        ("touch_start", 16),
        ("touch_start", 0),
        ("touch_move", 16),
        ("touch_end", 16),
    ]
    assert engine.input.get_touches() == [(0, (10, 20))]


def test_the_canvas_includes_all_its_edges(engine):
    for pointer, corner in enumerate([(0, 0), (100, 100)]):
        engine.system_touch_start(pointer, *corner)
    assert engine.input.num_touches() == 2


def test_polling_tells_a_cancel_from_an_end(engine):
    press(engine, 0)
    engine.system_touch_cancel(0)
    assert (engine.input.touches_cancelled(), engine.input.touches_ended()) == ([(0, (10, 20))], [])


def test_lifting_the_finger_releases_the_mirrored_mouse(engine):
    engine.call_mouse_in_touch_event = True
    press(engine, 0)
    heard = listen(engine, *MOUSE)
    engine.system_touch_end(0, 30, 40)
    assert (heard, engine.input.is_mouse_pressed(0)) == ([("mouse_up", 0, 30, 40, 0)], False)


def test_a_mirrored_mouse_presses_a_widget_once_and_its_loss_is_a_cancel_to_both(engine):
    engine.call_touch_in_mouse_event, engine.ignore_events_handled_by_ui = True, False
    names = ("on_pointer_down", "on_pointer_up", "on_pointer_cancel", "on_click")
    widget, gameplay = listen(Button(engine.scene), *names), listen(engine, *TOUCH)
    engine.system_mouse_down(MouseButton.LEFT, 5, 5)
    engine.current_player.release_input()
    assert words(widget) == ["pointer_down", "pointer_cancel"]
    assert words(gameplay) == ["touch_start", "touch_cancel"]


def test_a_press_hits_a_widget_where_its_new_anchor_puts_it_before_any_frame(engine):
    button = Button(engine.scene, size=(20, 20), anchor_preset=AnchorPreset.BOTTOM_RIGHT)
    engine.system_touch_start(0, 90, 90)
    assert button.pressed


def test_a_handler_is_told_that_a_widget_took_its_event_and_nobody_else_is(engine):
    engine.ignore_events_handled_by_ui, told = False, []
    engine.on_touch_start = lambda *_: told.append(engine.is_ui_event_received())
    Button(engine.scene, size=(50, 50))
    engine.system_touch_start(0, 90, 90)
    engine.system_touch_start(1, 5, 5)
    assert (told, engine.is_ui_event_received()) == ([False, True], False)
