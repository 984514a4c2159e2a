"""Each body runs with `play` and with `phone`, which is the proof that the two agree."""

import pytest

from tests.testing.games import listen, make_game
from tickwire import Game, Key, Limits, Modifier, MouseButton, Text
from tickwire.testing import HandlerFailed


def test_fingers_move_lift_and_cancel_one_by_one(play_and_phone):
    player = play_and_phone(make_game(), device="pixel")
    heard = listen(player)
    stick, fire, third = player.press("stick"), player.press("fire"), player.press(text="Ready")
    stick.move_by(40, 0, steps=2)
    stick.cancel()
    assert player.engine.input.num_touches() == 2
    fire.move_to(200, 300)
    third.lift()
    player.press(at=(10, 10))
    player.cancel_all()
    assert heard == [
        ("touch_start", 0, 70, 450),
        ("touch_start", 1, 290, 450),
        ("touch_start", 2, 120, 40),
        ("touch_move", 0, 90, 450),
        ("touch_move", 0, 110, 450),
        ("touch_cancel", 0, 110, 450),
        ("touch_move", 1, 200, 300),
        ("touch_end", 2, 120, 40),
        ("touch_start", 0, 10, 10),
        ("touch_cancel", 1, 200, 300),
        ("touch_cancel", 0, 10, 10),
    ]
    assert player.engine.frame_count == 0


def test_drag_and_pinch_end_where_they_are_told(play_and_phone):
    player = play_and_phone(make_game())
    heard = listen(player)
    player.drag("stick", to="fire", steps=2)
    player.pinch(at=(180, 200), start=40, end=200, steps=1)
    assert [event[1:] for event in heard if event[0] == "touch_end"] == [
        (0, 290, 450),
        (0, 80, 200),
        (1, 280, 200),
    ]


def test_mouse_and_keyboard_reach_the_game(play_and_phone):
    player = play_and_phone(make_game(), device="desktop")
    heard = listen(player)
    player.click("fire", button=MouseButton.RIGHT)
    player.scroll(0, -2)
    player.key_down("left_shift")
    player.key(Key.A)
    player.key_up("left_shift")
    player.key("left")
    player.type("x é😀")
    shift = Modifier.SHIFT
    assert heard[:11] == [
        ("mouse_down", MouseButton.RIGHT, 290, 450, 0),
        ("mouse_up", MouseButton.RIGHT, 290, 450, 0),
        ("mouse_scroll", 0, -2, 0),
        ("key_down", Key.LEFT_SHIFT, False, shift),
        ("key_down", Key.A, False, shift),
        ("char_input", ord("A")),
        ("key_up", Key.A, False, shift),
        ("key_up", Key.LEFT_SHIFT, False, 0),
        ("key_down", Key.LEFT, False, 0),
        ("key_up", Key.LEFT, False, 0),
        ("key_down", Key.X, False, 0),
    ]
    assert "".join(chr(event[1]) for event in heard if event[0] == "char_input") == "Ax é😀"


def test_every_interruption_cancels_once_and_the_next_touch_works(play_and_phone):
    player = play_and_phone(make_game(), device="iphone")
    heard = listen(player)
    interruptions = [
        [player.blur],
        [player.rotate],
        [player.background, player.foreground],
        [player.drop, player.restore],
        [player.reload],
    ]
    for verbs in interruptions:
        finger = player.press("stick")
        for verb in verbs:
            verb()
            assert player.engine.input.num_touches() == 0, verb
        if finger.down:
            finger.lift()
        player.tap("fire")
        touches = [name for name, *_ in heard if name.startswith("touch")]
        assert touches == ["touch_start", "touch_cancel", "touch_start", "touch_end"], verbs
        heard.clear()
    assert player.player.view.screen == (844, 390)


def test_a_notch_turns_with_the_device_and_a_toolbar_cancels_nothing(play_and_phone):
    player = play_and_phone(make_game(), device="iphone")
    player.rotate()
    assert player.player.__core__.screen.insets == (47, 0, 34, 0)
    player.press("stick")
    player.resize(844, 340)
    assert player.player.view.screen == (844, 340)
    assert player.engine.input.num_touches() == 1


def test_stepping_is_not_silence_but_a_stall_is(play_and_phone):
    player = play_and_phone(make_game())
    player.press("stick")
    player.wait(10)
    assert (player.engine.frame_count, player.engine.input.num_touches()) == (600, 1)

    player.stall()
    player.wait(1.9)
    assert player.engine.input.num_touches() == 1
    player.wait(0.2)
    assert player.engine.input.num_touches() == 0
    player.tap("fire")
    player.restore()
    assert player.engine.settings["touches"] == 1, "a tap made during the stall is not replayed"

    player.stall()
    player.wait(7)
    assert not player.player.connected
    player.restore()
    player.tap("fire")
    assert player.engine.settings["touches"] == 2


def test_lag_holds_input_for_half_a_round_trip_of_game_time(play_and_phone):
    player = play_and_phone(make_game())
    player.lag(0.2)
    player.press("stick")
    player.step(5)
    assert player.engine.input.num_touches() == 0
    player.step(1)
    assert player.engine.input.num_touches() == 1


def test_friends_and_displays_share_a_room(play_and_phone):
    first = play_and_phone(make_game(max_players=2))
    second, screen = first.invite(device="landscape"), first.invite(display=True)
    first.press("stick")
    second.press("fire").cancel()
    assert first.engine.players == (first.player, second.player)
    assert first.engine.displays == (screen.player,)
    assert [p.input.num_touches() for p in first.engine.players] == [1, 0]
    assert second.find("dot").position == pytest.approx((290, 450), abs=0.01)
    with pytest.raises(RuntimeError, match="max_players=2"):
        first.invite()
    second.leave()
    assert first.engine.players == (first.player,)


def test_saved_settings_survive_a_second_visit(play_and_phone):
    player = play_and_phone(make_game(), settings={"touches": 40, "name": "Zoë"})
    player.tap("fire")
    again = player.revisit()
    again.tap("fire")
    assert player.room.closed
    assert again.engine is not player.engine
    assert dict(again.engine.settings) == {"name": "Zoë", "touches": 42}


def test_a_handler_that_raises_or_hangs_fails_the_verb(play_and_phone):
    def hang(*args):
        while True:
            pass

    player = play_and_phone(make_game(), limits=Limits(handler_seconds=0.5))
    player.engine.on_touch_start.add("divide", lambda *args: 1 / 0)
    with pytest.raises(HandlerFailed, match=r"(?s)'divide'.*test_verbs\.py.*ZeroDivisionError"):
        player.tap("fire")
    player.engine.on_update.add("hang", hang)
    with pytest.raises(HandlerFailed, match=r"(?s)'hang'.*time limit"):
        player.step()


def test_an_error_in_setup_is_raised_as_it_is(play_and_phone):
    with pytest.raises(KeyError, match="level"):
        play_and_phone(make_game(lambda engine: {}["level"]))


def test_a_restart_restores_the_room_with_its_seats_and_its_settings(play_and_phone):
    def setup(engine):
        saved = engine.room.settings
        label = Text(engine.scene, f"{engine.room.restored} {saved.get('taps', 0)}", name="label")
        engine.on_touch_start.add("tap", lambda *_: saved.add("taps"))
        engine.on_touch_end.add("show", lambda *_: setattr(label, "text", str(saved["taps"])))

    first = play_and_phone(Game(setup, max_players=3))
    gone, third = first.invite(), first.invite()
    gone.leave()
    third.tap(at=(500, 200))
    first.lag(0.12)
    drawn = first.engine.random.random()
    first.restart_server()
    assert first.engine.random.random() != drawn
    first.press(at=(500, 200))
    assert first.engine.input.num_touches() == 0
    assert (first.find("label").text, third.player.index) == ("True 1", 2)
    third.tap(at=(500, 200))
    assert first.find("label").text == "2"
