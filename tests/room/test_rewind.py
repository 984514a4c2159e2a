"""A tap hits what the player saw."""

import pytest

from tickwire import Button, Camera, CameraType, Circle, Game, Object, Room, Sprite
from tickwire.protocol import client, driver


def gallery(engine):
    """A target that crosses the canvas at 300 units a second."""
    scene, hits = engine.scene, []
    cart = Object(scene, name="cart")
    Circle(scene, 15, parent=cart, position=(0, 100), name="target").ui.on_click.add(
        "hit", lambda x, y: hits.append((round(x), round(y)))
    )
    engine.on_update.add("roll", lambda: setattr(cart, "x", 300 * engine.time))
    engine.hits = hits


def opened(setup, seconds):
    room = Room(Game(setup))
    room.receive(1, driver.Join())
    run(room, seconds)
    return room


def run(room, seconds):
    room.drain()
    for _ in range(round(seconds * 60)):
        room.step(1 / 60)
        room.drain()
        room.receive(1, client.Ack(0))


def tap(room, x, y, seen):
    room.receive(1, client.TouchStart(1, x, y, seen=seen))
    room.receive(1, client.TouchEnd(1, x, y, seen=seen))


@pytest.mark.parametrize(
    ("x", "seen", "hit"),
    [
        (240, 800, True),
        (300, 800, False),
        (240, None, False),
        (300, None, True),
        (150, 0, True),
        (30, 100, False),
        (300, 10**9, True),
    ],
)
def test_a_tap_is_tested_against_the_frame_that_it_names_up_to_half_a_second_ago(x, seen, hit):
    room = opened(gallery, 1)
    tap(room, x, 100, seen)
    assert len(room.engine.hits) == hit
    assert room.engine.scene.find("cart").x == pytest.approx(300)


def test_a_button_that_the_player_had_not_yet_seen_does_not_steal_the_tap():
    room, clicks = opened(lambda engine: Button(engine.scene, name="old"), 1), []
    run(room, 0.05)
    Button(room.engine.scene, name="new")
    run(room, 0.05)
    for button in room.engine.scene.entities:
        button.on_click.add("hear", lambda x, y, name=button.name: clicks.append(name))
    tap(room, 5, 5, 1000)
    tap(room, 5, 5, 1100)
    assert clicks == ["old", "new"]


def test_a_games_own_picking_sees_through_the_camera_as_it_was():
    def setup(engine):
        scene = engine.scene
        scene.camera = Camera(scene, CameraType.UI)
        Circle(scene, 10, position=(500, 50), name="duck", pickable=True)
        engine.on_update.add("pan", lambda: setattr(scene.camera, "x", 300 * engine.time))

    room, picked = opened(setup, 1), []
    engine = room.engine
    engine.on_touch_start.add(
        "pick", lambda _, x, y: picked.append(engine.current_player.pick(x, y))
    )
    tap(room, 260, 50, 800)
    tap(room, 260, 50, None)
    assert picked == [engine.scene.find("duck"), None]


def test_a_scene_with_nothing_to_hit_keeps_no_history():
    assert opened(lambda engine: Sprite(engine.scene), 0.1).engine.scene.__core__.history is None


def test_a_lagged_tap_on_what_is_drawn_hits_and_replays(play_and_phone, play, tmp_path):
    player = play_and_phone(game := Game(gallery))
    player.lag(0.2)
    player.wait(1)
    player.tap(at=(270, 100))
    player.wait(0.3)
    assert player.engine.hits == [(15, 15)]
    assert play.replay(game, player.room.save(tmp_path / "tap.tickwire")).engine.hits == [(15, 15)]
