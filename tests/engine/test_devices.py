from tests.listening import KEYS, MOUSE, PADS, listen
from tickwire import Engine, GamepadAxis, GamepadButton, Key, Modifier


def test_a_key_goes_down_repeats_and_comes_up_once():
    engine = Engine()
    heard = listen(engine, *KEYS)
    engine.system_key_down(Key.A, mods=Modifier.SHIFT)
    engine.system_char_input(ord("A"))
    engine.system_key_down(Key.A)
    assert (engine.input.is_key_pressed(Key.A), engine.input.get_modifiers()) == (True, 0)
    engine.system_key_up(Key.A)
    engine.system_key_up(Key.A)
    assert heard == [
        ("key_down", 65, False, 1),
        ("char_input", 65),
        ("key_down", 65, True, 0),
        ("key_up", 65, False, 0),
    ]
    assert engine.input.was_key_pressed(Key.A) and engine.input.was_key_released(Key.A)
    engine.system_update(0)
    assert not engine.input.was_key_pressed(Key.A)


def test_a_mouse_button_released_off_the_canvas_still_comes_up():
    engine = Engine(canvas=(100, 100))
    heard = listen(engine, *MOUSE)
    engine.system_mouse_move(200, 0)
    engine.system_mouse_down(0, 200, 0)
    engine.system_mouse_down(0, 50, 50)
    engine.system_mouse_move(200, 0)
    engine.system_mouse_up(0, 200, 0)
    assert heard == [
        ("mouse_down", 0, 50, 50, 0),
        ("mouse_move", 200, 0, 0),
        ("mouse_up", 0, 200, 0, 0),
    ]
    assert not engine.input.is_mouse_pressed(0)


def test_scrolling_sums_over_a_frame_and_then_resets():
    engine = Engine()
    engine.system_mouse_scroll(0, 1)
    engine.system_mouse_scroll(1, 2)
    assert engine.input.get_mouse_scroll() == (1, 3)
    engine.system_update(0)
    assert engine.input.get_mouse_scroll() == (0, 0)


def test_an_unplugged_gamepad_first_lets_go_of_its_buttons_and_sticks():
    engine = Engine()
    engine.system_gamepad_button_down(2, GamepadButton.B)
    engine.system_gamepad_connect(2, "Pad")
    state = engine.input
    assert (state.num_gamepads(), state.get_gamepad_id(0), state.get_gamepad_id(1)) == (1, 2, -1)
    assert state.get_gamepad_name(2) == "Pad"
    assert state.get_gamepad_axis(2, GamepadAxis.LEFT_TRIGGER) == -1
    engine.system_gamepad_button_down(2, GamepadButton.A)
    engine.system_gamepad_axis_move(2, GamepadAxis.LEFT_Y, 0.5)
    heard = listen(engine, *PADS)
    engine.system_gamepad_disconnect(2)
    assert heard == [
        ("gamepad_button_up", 2, 0),
        ("gamepad_axis_move", 2, 1, 0),
        ("gamepad_disconnect", 2),
    ]
    assert not state.is_gamepad_connected(2)


def test_releasing_a_players_input_rests_their_gamepad_and_keeps_it_connected():
    engine = Engine()
    engine.system_gamepad_connect(0)
    engine.system_gamepad_button_down(0, GamepadButton.A)
    engine.system_gamepad_axis_move(0, GamepadAxis.LEFT_Y, 0.5)
    heard = listen(engine, *PADS)
    engine.current_player.release_input()
    assert heard == [("gamepad_button_up", 0, 0), ("gamepad_axis_move", 0, 1, 0)]


def test_mouse_crossings_scrolls_and_gamepad_changes_fire_with_their_arguments():
    engine = Engine()
    heard = listen(engine, "on_mouse_enter", "on_mouse_leave", "on_mouse_scroll", *PADS)
    engine.system_mouse_enter()
    engine.system_mouse_scroll(1, -2, Modifier.SHIFT)
    engine.system_mouse_leave()
    engine.system_mouse_leave()
    engine.system_gamepad_connect(1)
    engine.system_gamepad_button_down(1, GamepadButton.B)
    engine.system_gamepad_axis_move(1, GamepadAxis.LEFT_Y, 0.5)
    assert heard == [
        ("mouse_enter",),
        ("mouse_scroll", 1, -2, Modifier.SHIFT),
        ("mouse_leave",),
        ("gamepad_connect", 1),
        ("gamepad_button_down", 1, GamepadButton.B),
        ("gamepad_axis_move", 1, GamepadAxis.LEFT_Y, 0.5),
    ]
