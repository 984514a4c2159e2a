import re
from random import Random

import pytest

from tickwire import Button, Game, Scaling
from tickwire.lua import eval_lua

GAME = Game(lambda engine: None, canvas=(360, 640), scaling=Scaling.LETTERBOX)
EVENTS = ("pan", "pinch", "swipe", "long_press", "double_tap")


def watch(player):
    heard = {name: [] for name in EVENTS}
    for name, gestures in heard.items():
        getattr(player.engine, f"on_{name}").add("hear", gestures.append)
    return heard


def counts(heard):
    return {name: len(gestures) for name, gestures in heard.items() if gestures}


def test_a_pinch_reports_its_scale_and_leaves_the_touches_alone(play_and_phone):
    player, ends = play_and_phone(GAME), []
    heard = watch(player)
    player.engine.on_touch_end.add("hear", lambda *touch: ends.append(touch))
    player.pinch(at=(180, 300), start=100, end=200)
    first, *_, last = heard["pinch"]
    assert (first.phase, last.phase, len(ends)) == ("start", "end", 2)
    assert (last.scale, last.position) == (pytest.approx(2), (180, 300))
    assert counts(heard).keys() == {"pinch"}


def test_a_pinchs_rotation_keeps_counting_past_a_whole_turn(play):
    player = play(GAME)
    heard = watch(player)
    player.press(at=(180, 300))
    finger = player.press(at=(280, 300))
    for at in [(180, 400), (80, 300), (180, 200), (280, 300), (180, 400)]:
        finger.move_to(*at)
    assert [pinch.rotation for pinch in heard["pinch"]] == pytest.approx([90, 180, 270, 360, 450])


def test_a_quick_slide_is_a_pan_and_a_swipe_but_one_that_rests_is_only_a_pan(play):
    player = play(GAME)
    heard = watch(player)
    for rest in (0, 0.4):
        finger = player.press(at=(300, 300))
        for _ in range(5):
            player.step()
            finger.move_by(-20, 4)
        player.wait(rest)
        finger.lift()
    assert [swipe.direction for swipe in heard["swipe"]] == ["left"]
    assert sum(pan.delta.x for pan in heard["pan"]) == -200
    speeds = [pan.velocity.x for pan in heard["pan"] if pan.phase == "end"]
    assert speeds == [pytest.approx(-1200), 0]


def test_a_long_press_fires_once_and_is_no_part_of_a_double_tap(play):
    player = play(GAME)
    heard = watch(player)
    finger = player.press(at=(50, 50))
    player.wait(0.45)
    assert not counts(heard)
    player.wait(1)
    finger.lift()
    for pause in (0, 0.5, 0.1, 0.1):
        player.wait(pause)
        player.tap(at=(50, 50))
    assert counts(heard) == {"long_press": 1, "double_tap": 1}


def test_a_finger_on_a_widget_makes_no_gesture(play):
    player = play(GAME)
    heard = watch(player)
    player.drag(Button(player.engine.scene), by=(200, 0))
    assert not counts(heard)


@pytest.mark.parametrize("seed", range(20))
def test_every_continuous_gesture_ends_exactly_once(play, seed):
    player, chance, fingers = play(GAME), Random(seed), []
    heard = watch(player)
    for _ in range(120):
        roll, at = chance.random(), (chance.uniform(0, 360), chance.uniform(0, 640))
        if roll < 0.2 or not fingers:
            fingers.append(player.press(at=at))
        elif roll < 0.7:
            chance.choice(fingers).move_to(*at)
        elif roll < 0.95:
            finger = fingers.pop(chance.randrange(len(fingers)))
            chance.choice([finger.lift, finger.cancel])()
        else:
            chance.choice([player.blur, player.rotate, player.player.release_input])()
    player.drop()
    for name in ("pan", "pinch"):
        assert re.fullmatch("(sm*[ec])*", "".join(gesture.phase[0] for gesture in heard[name]))
    assert heard["pinch"]


def test_lua_hears_gestures(play):
    player = play(GAME)
    eval_lua(player.engine, "Engine.onPinch = function(p) last = p.phase .. p.scale end")
    player.pinch(at=(180, 300), start=100, end=150)
    assert eval_lua(player.engine, "return last") == "end1.5"


def test_a_flick_after_a_rest_has_the_velocity_of_the_flick(play):
    player = play(GAME)
    heard, finger = watch(player), player.press(at=(50, 300))
    player.step(20)
    for _ in range(6):
        player.step()
        finger.move_by(20, 0)
    finger.lift()
    assert heard["pan"][-1].velocity == pytest.approx((1200, 0))
