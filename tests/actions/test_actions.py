from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tickwire import (
    Action,
    ActionComponent,
    ActionState,
    AlphaAction,
    ColorAction,
    DestroyedError,
    Engine,
    Object,
    PositionAction,
    RotationAction,
    ScaleAction,
    Script,
    Sprite,
    SpriteAnimation,
    TimedAction,
)


def test_a_request_takes_effect_between_update_and_post_update(engine, run):
    action, order = TimedAction(engine.scene), []
    engine.on_update.add("log", lambda: order.append(action.state))
    action.on_start = lambda: order.append(("start", action.state))
    engine.on_post_update.add("log", lambda: order.append("post"))
    action.start()
    assert action.is_stopped
    run()
    assert order == [ActionState.STOPPED, ("start", ActionState.RUNNING), "post"]


def test_an_action_samples_zero_first_and_stops_on_its_end_without_a_step(engine, box, run, listen):
    move = PositionAction(engine.scene, box, (0, 0), (0.3, 8), 1.0)
    heard = listen(move, ("start", "step", "stop"))
    move.on_stop.add("time", lambda: heard.append((move.time, move.value)))
    move.start()
    assert run(6, lambda: box.y) == [0, 2, 4, 6, 8, 8]
    assert heard == ["start", *["step"] * 4, "stop", (1, 1)]
    assert (box.x, move.time, move.value, move.time_count) == (0.3, 0, 0, 0)


def test_sixty_sixtieths_finish_a_second(engine):
    timer = TimedAction(engine.scene)
    timer.start()
    states = [engine.system_update(1 / 60) or timer.is_running for _ in range(62)]
    assert states.count(True) == 60


@pytest.mark.parametrize(
    ("kind", "field", "start", "end", "halfway"),
    [
        (PositionAction, "position", (0, 0, 5), (10, 20, 9), (5, 10)),
        (RotationAction, "rotation", 0, 720, 360),
        (ScaleAction, "scale", None, 3, (2, 2)),
        (ColorAction, "color", "black", (1, 0, 1, 0), (0.5, 0, 0.5, 0.5)),
        (AlphaAction, "alpha", 0, None, 0.5),
    ],
)
def test_each_kind_drives_its_property(engine, box, run, kind, field, start, end, halfway):
    action = kind(engine.scene)
    action.set_action(start, end, 0.5)
    action.target = box.entity
    action.start()
    assert run(2, lambda: getattr(box, field))[1] == halfway


@pytest.mark.parametrize(
    ("options", "values"),
    [
        ({"duration": 0}, [1, 1]),
        ({"speed": 2}, [0, 0.5, 1, 1]),
        ({"duration": 0.625, "loop": True}, [0, 0.4, 0.8, 0.2, 0.6]),
        ({"duration": 0.5, "ping_pong": True}, [0, 0.5, 1, 0.5, 0, 0]),
        ({"duration": 0.25, "ping_pong": True, "loop": True}, [0, 1, 0, 1]),
    ],
)
def test_timing_options_shape_the_run(engine, box, run, listen, options, values):
    fade = AlphaAction(engine.scene, box, 0, 1, **options)
    heard = listen(fade)
    fade.start()
    assert run(len(values), lambda: box.alpha) == pytest.approx(values, abs=1e-6)
    assert heard == (["start"] if fade.loop else ["start", "stop"])


def test_resuming_fires_start_again_and_stop_then_start_restarts(engine, run, listen):
    timer = TimedAction(engine.scene, duration=9)
    heard, counts = listen(timer), []
    for requests in ["start"], ["pause"], [], ["start"], ["stop", "start"], ["stop"]:
        for request in requests:
            getattr(timer, request)()
        counts += run(1, lambda: timer.time_count)
    assert heard == ["start", "pause", "start", "stop", "start", "stop"]
    assert counts == [0.25, 0.25, 0.25, 0.5, 0.25, 0]


def test_a_request_that_does_not_apply_is_not_kept(engine, run, listen):
    timer = TimedAction(engine.scene, duration=0.5)
    heard = listen(timer)
    for request in timer.stop, timer.pause, timer.start, timer.start:
        request()
        run()
    run(5)
    assert heard == ["start", "stop"]


@given(st.lists(st.sampled_from(["start", "pause", "stop", "frame"]), max_size=25))
@settings(derandomize=True, deadline=None)
def test_events_always_alternate_and_the_last_start_or_stop_is_obeyed(steps):
    engine = Engine(crash_guard=False)
    action, states = Action(engine.scene), [ActionState.STOPPED]
    for event in action.on_start, action.on_pause, action.on_stop:
        event.add("log", lambda: states.append(action.state))
    for step in [*steps, "frame"]:
        engine.system_update(0.1) if step == "frame" else getattr(action, step)()
    pairs = list(pairwise(states))
    assert all(before is not after for before, after in pairs)
    assert (ActionState.STOPPED, ActionState.PAUSED) not in pairs
    decisive = ["stop", *(step for step in steps if step in ("start", "stop"))]
    assert action.is_stopped == (decisive[-1] == "stop")


def test_on_stop_may_restart_the_action_or_destroy_it(engine, run, listen):
    timer = TimedAction(engine.scene, duration=0)
    heard = listen(timer)
    timer.on_stop = lambda: timer.start() if len(heard) < 4 else timer.destroy()
    timer.start()
    run(4)
    assert heard == ["start", "stop"] * 2
    with pytest.raises(DestroyedError, match="TimedAction"):
        timer.start()


def test_system_pause_holds_actions_and_pausing_game_events_does_not(engine, run):
    timer = TimedAction(engine.scene)
    timer.start()
    engine.pause_game_events(True)
    run()
    engine.system_pause()
    assert run(2, lambda: timer.time_count) == [0.25, 0.25]


def test_events_are_those_of_the_component_and_are_cleared_with_the_scenes(engine):
    timer = TimedAction(engine.scene)
    Script(timer).register_component_event(ActionComponent, "on_step", print)
    assert timer.on_step is timer.get_component(ActionComponent).on_step
    assert len(timer.on_step) == 1
    engine.clear_component_subscriptions(engine.scene)
    assert (len(timer.on_step), timer.ease(0.5)) == (0, 0.5)


def test_an_action_stops_when_its_target_is_destroyed(engine, box, run, listen):
    fade = AlphaAction(engine.scene, box, 1, 0)
    heard = listen(fade)
    fade.start()
    run()
    box.destroy()
    run()
    assert heard == ["start", "stop"]
    with pytest.raises(DestroyedError, match="'box'"):
        fade.start()


def test_an_owned_target_goes_with_its_action(engine, box):
    action = Action(engine.scene, box)
    action.owned_target = True
    action.destroy()
    assert not box.alive


def test_a_curve_that_gives_no_number_stops_only_its_action(engine, run, caplog):
    engine.crash_guard = True
    bad, good = TimedAction(engine.scene, ease=lambda time: None), TimedAction(engine.scene)
    bad.start()
    good.start()
    run()
    assert (bad.is_stopped, good.is_running) == (True, True)
    assert "expected a number, not None" in caplog.text


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda s, o: ColorAction(s, o, "red", "blue"), "has no color to animate"),
        (lambda s, o: PositionAction(s, o, (0, 0), "left"), "position of <Object"),
        (lambda s, o: TimedAction(s, duration=-1), "duration of .* 0 or more"),
        (lambda s, o: TimedAction(s, lop=True), "takes no argument 'lop'"),
        (lambda s, o: SpriteAnimation(s, o), "needs a Sprite"),
    ],
)
def test_a_bad_argument_is_named_and_leaves_no_action(engine, make, message):
    group = Object(engine.scene)
    with pytest.raises((TypeError, ValueError), match=message):
        make(engine.scene, group)
    assert engine.scene.entities == (group,)


def test_a_sprite_animation_shows_each_frame_for_its_time(engine, run):
    hero = Sprite(engine.scene, "sheet.png")
    hero.slice_sheet(4)
    walk = SpriteAnimation(engine.scene, hero, [1, 2], fps=4, loop=True)
    walk.start()
    assert run(3, lambda: hero.frame) == [1, 2, 1]
    walk.set_animation([3, 0], [500, 250], True)
    assert run(4, lambda: hero.frame) == [3, 3, 0, 3]
    walk.set_animation(3, 1, 250)
    assert (run(4, lambda: hero.frame), walk.is_stopped) == ([3, 2, 1, 1], True)
    with pytest.raises(LookupError, match="no frame 4"):
        walk.set_animation(0, 4, 100)
    with pytest.raises(ValueError, match="2 frames but 1 times"):
        walk.set_animation([0, 1], [100])
