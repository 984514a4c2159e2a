"""What a map costs on the wire, and how rooms and recordings share it."""

import pytest

from tests.maps.editors import animation, landscape, layer, tileset, tmx
from tests.room.test_thin_links import opened, tick
from tickwire import Camera, Game, Sprite, TileMap
from tickwire.replay import Divergence, Recording, RecordingRoom, Replay


@pytest.fixture
def large(assets):
    sheet = tileset(animation(0, (1, 100), (2, 100)), "noise.png")
    (assets / "large.tmx").write_text(tmx(sheet, layer(landscape(500), encoding="zlib")))
    made = []
    room, pages = opened(lambda e: made.append(TileMap(e.scene, "large.tmx")), 2, assets=assets)

    def cost(frames, **options):
        before = pages[1].bytes
        for _ in range(frames):
            tick(room, pages, **options)
        return pages[1].bytes - before

    return made[0], cost


def test_a_large_map_is_sent_once_and_then_only_the_tiles_that_change(large):
    level, cost = large
    assert 10_000 < cost(1) < 100_000
    assert cost(60) < 40  # Two heartbeats.
    level.layer("ground").set_tile(400, 400, 9, flip_x=True)
    assert 10 < cost(1) < 80


def test_a_page_that_misses_frames_is_not_sent_the_map_again(large):
    level, cost = large
    movers = [Sprite(level.scene) for _ in range(9)]
    cost(1, gap=200)
    spent = 0
    for column in range(30):
        level.layer("ground").set_tile(column, 0, 9)
        for sprite in movers:
            sprite.x += 1
        spent += cost(1, gap=200)
    assert 30 * 6 < spent + cost(20) < 2000


def digging(assets):
    def setup(engine):
        ground = TileMap(engine.scene, "level.tmx", solid="ground").layer("ground")
        engine.on_touch_start.add("dig", lambda _, *at: ground.set_tile(*ground.cell_at(at), 0))

    return Game(setup, canvas=(360, 640), assets=assets)


def test_a_change_stays_in_its_room(play, assets):
    (assets / "level.tmx").write_text(tmx(tileset(), layer([[1, 2]])))
    first = play(game := digging(assets))
    first.tap(at=(20, 8))
    assert [each.find("ground").get_tile(1, 0) for each in (first, play(game))] == [0, 2]


def test_rooms_share_a_maps_outline_only_while_they_would_trace_the_same_one(play, assets):
    (assets / "level.tmx").write_text(tmx(tileset(), layer([[1, 2], [1, 1]])))
    game = Game(lambda engine: TileMap(engine.scene, "level.tmx"), assets=assets)

    def floors(before=lambda ground: None, after=lambda ground: None, only=()):
        player = play(game)
        ground = player.find("ground")
        before(ground)
        ground.make_solid(only)
        after(ground)
        player.step(2)
        hits = (ground.scene.physics.ray_cast_2d((x, -99), (x, 99)) for x in (8, 24))
        return [round(hit.point.y) for hit in hits]

    def dig(column):
        return lambda ground: ground.set_tile(column, 0, 0)

    assert floors(before=dig(0)) == [16, 0]
    assert floors(after=dig(1)) == [0, 16]
    assert floors(after=dig(0)) == [16, 0]
    assert floors(only=[1]) == [0, 16]
    assert floors(lambda ground: setattr(ground.scene, "camera", Camera(ground.scene))) == [-32] * 2
    assert floors() == [0, 0]


def test_a_recording_replays_until_the_map_is_edited(play, assets):
    (assets / "level.tmx").write_text(tmx(tileset(), layer([[1, 2]])))
    player = play(digging(assets))
    player.step(2)
    player.tap(at=(20, 8))
    player.step(2)
    recording = Recording.parse(player.room.recording())
    again = RecordingRoom(digging(assets), **recording.options)
    Replay(recording, again).run()
    assert again.engine.scene.find("ground").get_tile(1, 0) == 0

    (assets / "level.tmx").write_text(tmx(tileset(), layer([[3, 2]])))
    with pytest.raises(Divergence):
        Replay(recording, RecordingRoom(digging(assets), **recording.options)).run()
