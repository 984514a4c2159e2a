"""Slides that take time, thin links, and aiming under lag."""

import pytest

from tests.testing.games import make_game
from tickwire import Camera, CameraType, Circle, Object, Text


def moves_by_frame(player):
    engine, moves = player.engine, []
    engine.on_touch_move.add("note", lambda finger, x, y: moves.append((engine.frame_count, x)))
    return moves


def test_a_drag_with_a_duration_moves_evenly_in_every_frame_of_it(play):
    player = play(make_game())
    moves = moves_by_frame(player)
    player.drag(at=(30, 100), by=(300, 0), duration=0.5)
    assert moves == [(n, pytest.approx(30 + 10 * n)) for n in range(1, 31)]
    assert player.engine.time == pytest.approx(0.5)


def test_both_fingers_of_a_pinch_share_its_duration(play):
    player = play(make_game())
    moves = moves_by_frame(player)
    player.pinch(at=(180, 300), start=40, end=160, duration=0.1)
    expected = [(n, 180 + side * (20 + 10 * n)) for n in range(1, 7) for side in (-1, 1)]
    assert [(frame, round(x)) for frame, x in moves] == expected


def test_more_steps_than_frames_take_no_longer(play):
    player = play(make_game())
    moves = moves_by_frame(player)
    player.press(at=(10, 10)).move_by(100, 0, steps=10, duration=0.05)
    assert (len(moves), moves[-1], player.engine.frame_count) == (10, (3, 110), 3)


@pytest.mark.parametrize("duration", [-1, float("nan"), "slow"])
def test_a_bad_duration_is_refused_before_any_finger_is_down(play, duration):
    player = play(make_game())
    for verb in (
        lambda: player.drag("stick", to="fire", duration=duration),
        lambda: player.pinch("stick", duration=duration),
    ):
        with pytest.raises((TypeError, ValueError), match="duration"):
            verb()
    assert player.engine.input.num_touches() == 0


def test_a_thin_link_holds_a_frame_for_as_long_as_its_bytes_take(play):
    player = play(make_game())
    player.lag(bandwidth=16_000)
    before, stick = player.locate("stick"), player.find("stick")
    stick.x += 100
    Text(player.engine.scene, "x" * 1000)  # 8,000 bits, which take half a second
    player.wait(0.45)
    assert player.locate(stick) == before
    player.wait(0.25)
    assert player.locate(stick) == before + (100, 0)  # noqa: RUF005


def test_a_refused_lag_changes_nothing(play):
    player = play(make_game())
    with pytest.raises(ValueError, match="bandwidth"):
        player.lag(1, bandwidth=-1)
    player.press("stick")
    assert player.engine.input.num_touches() == 1


def gallery(engine):
    """A cart goes right at 120 units a second, while the camera goes down at 60."""
    scene, engine.hits = engine.scene, []
    scene.background, scene.camera = "black", Camera(scene, CameraType.UI)
    cart = Object(scene)
    Circle(scene, 5, parent=cart, position=(20, 300), color="red", name="scenery")
    duck = Circle(scene, 5, parent=cart, position=(20, 400), name="duck")
    duck.ui.on_click.add("hit", lambda x, y: engine.hits.append(1))

    def roll():
        cart.x, scene.camera.y = 120 * engine.time, 60 * engine.time

    engine.on_update.add("roll", roll)


@pytest.mark.parametrize("latency", [0, 0.2, 1.6])
def test_locate_is_half_a_round_trip_behind_for_any_object(play, latency):
    player = play(make_game(gallery))
    player.step()
    player.lag(latency)
    player.wait(1)
    seen = player.engine.time - latency / 2
    assert player.locate("scenery") == pytest.approx((20 + 120 * seen, 300 - 60 * seen))
    assert player.find("scenery").world_position.x == pytest.approx(20 + 120 * player.engine.time)


def test_under_lag_locate_is_where_the_pixels_are_and_a_tap_by_name_hits(phone):
    player = phone(make_game(gallery))
    player.lag(0.3)
    player.wait(0.5)
    assert player.pixel(*player.locate("scenery")) == (255, 0, 0)
    player.tap("duck")
    player.wait(0.2)
    assert player.engine.hits == [1]


def test_locate_gives_the_present_for_what_is_not_yet_seen_and_once_lag_is_over(play):
    player = play(make_game(gallery))
    player.lag(0.2)
    player.wait(0.5)
    assert player.locate(Circle(player.engine.scene, 5, position=(50, 80))) == (50, 50)
    player.lag(0)
    player.wait(0.5)
    assert player.locate("scenery") == pytest.approx((140, 240))
