import pytest

from tickwire import Animation, PositionAction, RotationAction, Sprite, TimedAction


@pytest.fixture
def corner(engine, box):
    """Moves the box right for half a second, and then down from wherever it is."""
    timeline = Animation(engine.scene, box)
    timeline.add_action_frame(0.5, PositionAction(engine.scene, None, None, (4, 4), 0.5))
    timeline.add_action_frame(0, PositionAction(engine.scene, None, (0, 0), (4, 0), 0.5))
    timeline.start()
    return timeline


def test_each_action_starts_at_its_time_and_the_timeline_stops_after_the_last(
    corner, box, run, listen
):
    heard, last = listen(corner), listen(corner.action_frames[0].action)
    assert (run(2, lambda: box.position), last) == ([(0, 0), (2, 0)], [])
    assert run(3, lambda: box.position) == [(4, 0), (4, 2), (4, 4)]
    assert (heard, last, corner.duration) == (["start", "stop"], ["start", "stop"], 1)


def test_a_loop_finishes_every_action_and_keeps_the_overshoot(corner, box, run, listen):
    corner.loop, corner.speed = True, 1.5
    heard, last = listen(corner), listen(corner.action_frames[0].action)
    positions = run(4, lambda: box.position)
    assert positions == [(0, 0), (3, 0), (4, 2), pytest.approx((1, 0))]
    assert (heard, last) == (["start"], ["start", "stop"])


def test_pausing_stopping_and_destroying_reach_the_running_action(corner, box, run, listen):
    heard = listen(corner.action_frames[1].action)
    run()
    for request in corner.pause, corner.start, corner.stop, corner.start, corner.destroy:
        request()
        run()
    assert heard == ["start", "pause", "start", "stop", "start", "stop"]


def test_a_frames_duration_stretches_an_action_or_cuts_off_one_that_loops(engine, box, run):
    timeline = Animation(engine.scene, box)
    spin = RotationAction(engine.scene, None, 0, 90, 0.5, loop=True)
    timeline.add_action_frame(0, PositionAction(engine.scene, None, (0, 0), (4, 0), 9), duration=1)
    timeline.add_action_frame(0, spin, duration=0.75)
    timeline.start()
    assert run(5, lambda: (box.x, round(box.rotation))) == [
        (0, 0),
        (1, 45),
        (2, 0),
        (3, 45),
        (4, 45),
    ]
    assert spin.is_stopped


def test_one_action_may_serve_several_targets_in_a_nested_timeline(engine, box, run):
    other, turn = Sprite(engine.scene), RotationAction(engine.scene, None, None, 90, 0.25)
    outer, inner = Animation(engine.scene), Animation(engine.scene)
    inner.add_action_frame(0, turn, box)
    inner.add_action_frame(0.25, turn.entity, other.entity)
    outer.add_action_frame(0.25, inner)
    outer.start()
    assert run(4, lambda: (box.rotation, other.rotation)) == [(0, 0), (0, 0), (90, 0), (90, 90)]
    with pytest.raises(ValueError, match="cannot hold itself"):
        inner.add_action_frame(0, outer)


def test_an_action_that_is_destroyed_or_stopped_drops_out(corner, box, run):
    down, right = (frame.action for frame in corner.action_frames)
    run(2)
    right.stop()
    down.destroy()
    run(3)
    assert (corner.is_stopped, box.y) == (True, 0)


def test_a_handler_may_destroy_the_timeline_and_with_it_the_actions_it_owns(engine, run):
    timeline, timer = Animation(engine.scene), TimedAction(engine.scene)
    timeline.owned_actions = True
    timeline.add_action_frame(0, timer)
    timer.on_start = timeline.destroy
    timeline.start()
    run(2)
    assert engine.scene.entities == ()
