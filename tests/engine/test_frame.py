import math

import pytest

from tests.listening import listen, words
from tickwire import Engine, Game, Key, Scaling
from tickwire.events import EventField

FRAME = ("on_fixed_update", "on_update", "on_post_update", "on_draw")


def test_a_frame_runs_fixed_steps_then_update_post_update_draw_and_scene_loaded():
    engine = Engine()
    heard = listen(engine, *FRAME, "on_scene_loaded")
    engine.system_draw(2.5 / 60)
    assert words(heard) == [
        *["fixed_update"] * 2,
        *["update", "post_update", "draw", "scene_loaded"],
    ]
    assert engine.interpolation_alpha == pytest.approx(0.5)
    heard.clear()
    engine.system_update(0.5 / 60)
    assert words(heard) == ["fixed_update", "update", "post_update"]


def test_each_sixtieth_of_a_second_is_exactly_one_fixed_step():
    engine = Engine()
    heard = listen(engine, "on_fixed_update")
    for frame in range(1, 3000):
        engine.system_draw(1 / 60)
        assert len(heard) == frame


def test_a_long_frame_is_capped_and_counts_its_steps_down():
    engine, seen = Engine(), []
    engine.on_fixed_update = lambda: seen.append((engine.fixed_steps_left, engine.deltatime))
    engine.system_draw(2.0)
    assert seen == [(left, 0.25) for left in range(15, 0, -1)]
    assert (engine.framerate, engine.time, engine.fixed_steps_left) == (0.5, 0.25, 1)


def test_a_frame_stops_at_a_hundred_fixed_steps_and_drops_the_rest(caplog):
    engine = Engine()
    engine.update_time = 0.001
    heard = listen(engine, "on_fixed_update")
    engine.system_draw(0.25)
    engine.system_draw(0)
    assert len(heard) == 100
    assert "100 fixed steps" in caplog.text


@pytest.mark.parametrize("bad", [0, -1, math.nan])
def test_senseless_step_lengths_are_ignored(bad):
    engine = Engine()
    engine.update_time = engine.max_deltatime = bad
    assert (engine.update_time, engine.max_deltatime) == (1 / 60, 0.25)


def test_system_pause_stops_updates_but_not_drawing_or_input_and_fires_on_transitions():
    engine = Engine()
    heard = listen(engine, *FRAME, "on_pause", "on_resume", "on_key_down")
    engine.system_pause()
    engine.system_pause()
    engine.system_draw(0.2)
    engine.system_key_down(Key.A)
    engine.system_resume()
    engine.system_resume()
    engine.system_update(0)
    assert words(heard) == ["pause", "draw", "key_down", "resume", "update", "post_update"]


def test_pause_game_events_switches_exactly_the_update_and_input_events():
    engine = Engine()
    names = [name for name in dir(Engine) if isinstance(getattr(Engine, name), EventField)]
    engine.pause_game_events(True)
    off = {name for name in names if not getattr(engine, name).enabled}
    assert len(off) == 22
    assert {"on_pan", "on_pinch", "on_swipe", "on_long_press", "on_double_tap"} <= off
    assert {"on_update", "on_touch_cancel", "on_mouse_scroll", "on_gamepad_axis_move"} <= off
    assert not {"on_draw", "on_mouse_enter", "on_gamepad_connect", "on_pause"} & off
    engine.pause_game_events(False)
    assert all(getattr(engine, name).enabled for name in names)


def test_a_room_starts_and_ends_with_its_lifecycle_events(play):
    names = ["init", "view_loaded", "view_changed", "player_joined"]
    names += ["pause", "player_left", "view_destroyed", "shutdown"]
    heard = []
    player = play(Game(lambda engine: heard.append(listen(engine, *(f"on_{n}" for n in names)))))
    player.leave()
    assert words(heard[0]) == names


def test_engines_in_one_process_share_nothing_and_a_seed_repeats():
    first, second = Engine(seed=7), Engine(seed=7)
    heard = listen(second, "on_touch_start")
    first.system_touch_start(0, 1, 1)
    first.pause_game_events(True)
    assert (heard, second.input.num_touches(), second.on_update.enabled) == ([], 0, True)
    assert first.random.random() == second.random.random() != Engine(seed=8).random.random()


def test_bulk_clearing_spares_on_init_and_unless_asked_the_lifecycle():
    engine = Engine()
    events = [engine.on_init, engine.on_pause, engine.on_update, engine.on_scene_loaded]
    for event in events:
        event.add("mine", print)
        event.add("other", print)
    assert engine.remove_subscriptions_by_tag("mine") == 3
    engine.clear_all_subscriptions()
    assert [len(event) for event in events] == [2, 1, 0, 0]
    engine.clear_all_subscriptions(include_lifecycle=True)
    assert [len(event) for event in events] == [2, 0, 0, 0]


@pytest.mark.parametrize(
    ("scaling", "canvas", "rect"),
    [
        (Scaling.FITWIDTH, (1000, 750), (0, 0, 800, 600)),
        (Scaling.FITHEIGHT, (640, 480), (0, 0, 800, 600)),
        (Scaling.LETTERBOX, (1000, 480), (0, 108, 800, 384)),
        (Scaling.CROP, (1000, 480), (-225, 0, 1250, 600)),
        (Scaling.STRETCH, (1000, 480), (0, 0, 800, 600)),
        (Scaling.NATIVE, (800, 600), (0, 0, 800, 600)),
    ],
)
def test_each_scaling_mode_fits_the_default_canvas_to_a_screen(scaling, canvas, rect):
    engine = Engine(scaling=scaling)
    assert engine.canvas_size == (1000, 480)
    engine.system_view_changed(800, 600)
    assert (engine.canvas_size, engine.current_player.view.rect) == (canvas, rect)


def test_changing_the_canvas_at_run_time_refits_the_view_and_says_so_once():
    engine = Engine()
    engine.system_view_changed(800, 600)
    heard = listen(engine, "on_view_changed")
    for _ in range(2):
        engine.scaling_mode = Scaling.LETTERBOX
        engine.set_canvas_size(300, 300)
    assert (len(heard), engine.current_player.view.rect) == (2, (100, 0, 600, 600))


def test_the_safe_area_leaves_out_a_notch_and_what_is_cropped():
    engine = Engine(canvas=(200, 200), scaling=Scaling.CROP)
    engine.system_view_changed(400, 200, (40, 0, 0, 0))
    assert engine.safe_area == (20, 50, 180, 100)


@pytest.mark.parametrize("scaling", [Scaling.FITWIDTH, Scaling.FITHEIGHT, Scaling.NATIVE])
def test_a_shared_game_refuses_a_canvas_sized_from_one_screen(scaling):
    assert Game(print, max_players=2).scaling is Scaling.LETTERBOX
    with pytest.raises(ValueError, match=f"{scaling.name} sizes the canvas from one screen"):
        Game(print, max_players=2, scaling=scaling)
