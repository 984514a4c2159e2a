"""The slips of a first hour, and what each is answered with."""

import sys
import sysconfig
from pathlib import Path

import pytest

from tickwire import AssetError, Body2D, BodyType, Button, Circle, Engine, Game, Sprite, Text
from tickwire.errors import format_trace, is_authors, locate


@pytest.fixture
def scene():
    return Engine().scene


@pytest.mark.parametrize(
    ("slip", "error", "message"),
    [
        (lambda s: Sprite(s, postion=(1, 2)), TypeError, "Did you mean 'position'"),
        (lambda s: Sprite(s, colour="red"), TypeError, "Did you mean 'color'"),
        (lambda s: Sprite(s, width=10), TypeError, r"then use its \.width"),
        (lambda s: Button(s, on_click=print), TypeError, r"then use its \.on_click"),
        (lambda s: Button(s, text="Play"), TypeError, "Did you mean 'label'"),
        (lambda s: Text(s, "Hello", size=24), TypeError, "font_size=24"),
        (lambda s: Sprite(s, color=(255, 0, 0)), ValueError, "divide bytes by 255"),
        (lambda s: setattr(Sprite(s).position, "x", 1), AttributeError, "Assign a whole"),
        (lambda s: setattr(s, "background_color", "red"), AttributeError, "background_color"),
        (lambda s: setattr(s.physics, "gravity", (0, 9)), AttributeError, "gravity"),
        (lambda s: Body2D(Circle(s), mass=2), TypeError, "its density"),
        (lambda s: s.engine.input.is_key_pressed("space"), TypeError, r"Key\.SPACE"),
        (lambda s: s.engine.input.was_key_pressed("a"), TypeError, r"Key\.A"),
        (lambda s: Game(print, scaling="letterbox"), ValueError, r"such as Scaling\."),
    ],
)
def test_a_slip_is_refused_in_words_that_say_what_to_do(scene, slip, error, message):
    with pytest.raises(error, match=message):
        slip(scene)


def test_coordinates_and_a_bodys_motion_can_be_given_as_keywords(scene):
    ball = Circle(scene, x=3, y=4)
    body = Body2D(ball, BodyType.DYNAMIC, linear_damping=2, gravity_scale=0, bullet=True)
    assert (ball.position, body.linear_damping, body.bullet) == ((3, 4), 2, True)
    scene.engine.system_update(0.1)
    assert body.position == (3, 4)


def test_settings_print_what_they_hold(scene):
    scene.engine.settings["best"] = 3
    assert repr(scene.engine.settings) == "Settings({'best': 3})"


def test_a_handler_with_the_wrong_parameters_is_reported_at_its_own_line(scene, caplog):
    line = sys._getframe().f_lineno + 1
    scene.engine.on_update.add("move", lambda dt: None)
    scene.engine.system_update(1 / 60)
    assert f"failed in on_update at {__file__}:{line} " in caplog.text


def test_a_traceback_keeps_the_authors_calls_and_leaves_out_the_engines(scene):
    scene.engine.scene_manager.register_scene("menu", lambda menu: Sprite(menu, "missing.png"))
    scene.engine.remove_all_scenes()
    with pytest.raises(AssetError) as caught:
        scene.engine.load_scene("menu")
    calls = [line for line in format_trace(caught.value).splitlines() if line.startswith("  File")]
    assert len(calls) == 2 and all(__file__ in call for call in calls)


def test_a_traceback_keeps_the_engines_calls_below_an_error_of_another_kind(scene):
    with pytest.raises(TypeError) as caught:
        Sprite(scene, size=None, position=3)
    assert "motion.py" in format_trace(caught.value)
    assert "test_mistakes.py" in locate(caught.value)


def test_the_tickwire_command_is_not_taken_for_the_authors_code():
    assert not is_authors(str(Path(sysconfig.get_path("scripts"), "tickwire")))
