import copy

import pytest

from tickwire import Ease, EaseType, Engine, Script, TimedAction

BUILT_IN = [kind for kind in EaseType if kind is not EaseType.CUSTOM]
FAMILIES = sorted({kind.name.partition("_")[0] for kind in BUILT_IN} - {"LINEAR"})


def test_there_are_31_curves_and_each_runs_from_exactly_0_to_exactly_1():
    assert len(BUILT_IN) == 31
    assert {(Ease(kind)(0), Ease(kind)(1)) for kind in BUILT_IN} == {(0, 1)}


@pytest.mark.parametrize(
    ("name", "time", "value"),
    [
        ("linear", 0.3, 0.3),
        ("quad_in", 0.5, 0.25),
        ("cubic_in", 0.5, 0.125),
        ("quart_in", 0.5, 0.0625),
        ("quint_in", 0.5, 0.03125),
        ("sine_in", 2 / 3, 0.5),
        ("expo_in", 0.8, 0.25),
        ("circ_in", 0.6, 0.2),
        ("elastic_in", 0.8, -0.25),
        ("back_in", 0.5, -0.0876975),
        ("back_in_out", 0.25, -0.0996818),
        ("bounce_out", 0.2, 0.3025),
        ("bounce_out", 0.5, 0.765625),
        ("bounce_out", 0.8, 0.94),
        ("bounce_out", 0.95, 0.98453125),
    ],
)
def test_a_curve_has_its_textbook_value(name, time, value):
    assert Ease(name)(time) == pytest.approx(value, abs=1e-7)


@pytest.mark.parametrize("family", FAMILIES)
def test_out_mirrors_in_and_in_out_is_symmetric(family):
    rise, fall, both = (Ease(f"{family}_{ends}") for ends in ("in", "out", "in_out"))
    for time in (step / 20 for step in range(21)):
        assert fall(time) == pytest.approx(1 - rise(1 - time))
        assert both(time) == pytest.approx(1 - both(1 - time))


def test_the_newest_curve_answers_and_the_one_before_takes_over_from_it():
    ease = Ease()
    ease.add("half", lambda time: time / 2)
    ease.add("broken", lambda time: 1 / 0)
    twin = copy.copy(ease)
    assert (ease(0.5), ease.type, "broken" in twin) == (0.25, EaseType.CUSTOM, False)
    ease.remove("half")
    assert (ease(0.5), ease.type, twin(0.5)) == (0.5, EaseType.LINEAR, 0.25)
    ease.clear()
    assert ease(0.5) == 0


def test_a_scripts_curve_shapes_an_action_until_that_script_ends():
    engine = Engine()
    action, script = TimedAction(engine.scene, ease="quad_in"), Script(engine.scene)
    script.register_event(action.ease, lambda time: 7)
    action.start()
    engine.system_update(0.25)
    assert action.value == 7
    script.detach()
    engine.system_update(0.25)
    assert (action.value, action.function_type) == (0.0625, EaseType.QUAD_IN)


def test_an_unknown_curve_is_refused_with_a_hint():
    with pytest.raises(ValueError, match="Did you mean 'bounce_out'"):
        Ease("bounceOut")
