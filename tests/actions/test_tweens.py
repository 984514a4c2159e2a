import pytest

from tickwire import Sound, tween


def test_a_tween_moves_properties_calls_then_and_leaves_nothing(engine, box, run):
    arrivals = []
    tween(box, 0.5, x=8, size=(0, 64), color="red", then=lambda: arrivals.append(box.x))
    run(2)
    assert (box.x, box.size, box.color) == (4, (16, 48), (1, 0.5, 0.5, 1))
    run(2)
    assert (arrivals, engine.scene.entities) == ([8], (box,))


def test_a_delayed_tween_starts_from_the_value_at_that_time(box, run):
    tween(box, 0.5, x=8, delay=0.375)
    box.x = 4
    assert run(5, lambda: box.x) == [4, 4, 5, 7, 8]


def test_a_later_tween_takes_over_only_the_properties_that_it_names(engine, box, run):
    finished = []
    tween(box, 1, x=8, y=8, then=lambda: finished.append("both"))
    tween(box, 1, alpha=0, then=lambda: finished.append("fade"))
    run(2)
    tween(box, 0.25, x=-1, alpha=1)
    run(4)
    assert (box.position, box.alpha, finished) == ((-1, 8), 1, ["both"])
    assert engine.scene.entities == (box,)


@pytest.mark.parametrize("frames", [0, 2])
@pytest.mark.parametrize("end", [lambda made: made.stop(), lambda made: made.target.destroy()])
def test_a_tween_that_is_cut_short_goes_without_calling_then(box, run, frames, end):
    made = tween(box, 0.5, x=8, then=pytest.fail)
    run(frames)
    end(made)
    run()
    assert not made.alive
    made.stop()


def test_a_paused_tween_goes_with_its_target(box, run):
    made = tween(box, 1, x=8, loop=True)
    made.pause()
    run()
    box.destroy()
    run()
    assert not made.alive


def test_with_no_properties_it_is_a_timer(engine, box, run):
    tween(box, 0.5, then=box.destroy)
    assert run(3, lambda: len(engine.scene.entities)) == [2, 2, 0]


def test_an_overshoot_stops_at_what_a_property_can_take(engine, run):
    music = Sound(engine.scene)
    tween(music, 1, volume=0, ease="back_out")
    assert run(5, lambda: music.volume)[2:] == [0, 0, 0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"alhpa": 0}, "no alhpa to animate. Did you mean 'alpha'"),
        ({"visible": False}, "not a number, vector or colour"),
        ({"world_position": (1, 1)}, "read-only"),
        ({"color": "rde"}, "color of <Sprite 'box'>: expected a colour"),
        ({"x": float("nan")}, "finite"),
        ({"then": 3}, "without calling it"),
        ({"delay": -1}, "delay of"),
    ],
)
def test_a_bad_argument_is_refused_at_the_call(engine, box, arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        tween(box, 1, **arguments)
    assert engine.scene.entities == (box,)
