import io
import zlib
from base64 import b64decode
from random import Random

import numpy as np
import pytest
from PIL import Image

from tests.maps.editors import (
    BLACK,
    BLUE,
    DIAGONAL,
    LIME,
    RED,
    WHITE,
    X,
    Y,
    animation,
    landscape,
    layer,
    ldtk,
    ldtk_level,
    tag,
    tileset,
    tmx,
)
from tickwire import Camera, CameraType
from tickwire.lua import eval_lua


def screen(player):
    player.step()
    return np.asarray(Image.open(io.BytesIO(player.screenshot())).convert("RGB"))


def colors(player, *points):
    shown = screen(player)
    return [tuple(shown[y, x].tolist()) for x, y in points]


def test_flips_tints_and_objects_stay_upright_whichever_way_y_points(show):
    coin = tag("object", gid=5 | X, name="coin", x=0, y=64, width=32, height=32)
    flipped = layer([[5, 5 | X, 5 | Y, 5 | X | DIAGONAL]])
    tinted = layer([[4, 2]], offsety=16, tintcolor="#ff00ff")
    player, level = show(tmx(tileset(), flipped, tinted, tag("objectgroup", coin)))
    points = [(4, 4), (20, 4), (36, 4), (52, 4), (60, 4), (8, 24), (8, 40)]
    wanted = [RED, LIME, BLUE, BLUE, RED, (255, 0, 255), LIME]
    assert colors(player, *points) == wanted
    level.scene.camera, level.y = Camera(level.scene), 640
    assert colors(player, *points) == wanted
    level.find_object("coin").remove()
    assert colors(player, (8, 40)) == [BLACK]


def test_ldtk_stacks_shifts_and_fades_tiles_and_shows_int_grid_colours(show):
    player, level = show(ldtk(ldtk_level()), "world.ldtk")
    mixed, *others = colors(player, (8, 8), (20, 4), (36, 8), (52, 8), (8, 24), (40, 24))
    assert mixed == pytest.approx((127, 0, 127), abs=2)
    assert others == [LIME, BLACK, WHITE, LIME, BLUE]
    level.layer("Walls").set_value(0, 1, 2)
    level.layer("Rules").set_tile(0, 0, 0)
    assert colors(player, (8, 24), (8, 8)) == [BLUE, BLACK]


@pytest.mark.parametrize("objects", [False, True], ids=["tiles", "objects"])
def test_no_seam_or_neighbour_shows_at_any_zoom_or_turn(show, objects):
    squares = (
        tag("object", gid=2, x=x, y=y + 64, width=64, height=64)
        for x in range(0, 640, 64)
        for y in range(0, 640, 64)
    )
    lawn = tag("objectgroup", "".join(squares)) if objects else layer([[2] * 40] * 40)
    player, level = show(tmx(tileset(), lawn), device="pixel")
    camera = level.scene.camera = Camera(level.scene, CameraType.UI)
    for camera.zoom, camera.rotation, level.smooth in [(0.17, 0, 0), (1.37, 0, 1), (2.9, 20, 0)]:
        camera.look_at((320.3, 319.6))
        shown = screen(player)
        down, across = (side // 2 for side in shown.shape[:2])
        assert (shown[down - 140 : down + 140, across - 140 : across + 140] == LIME).all()


def test_a_scrolled_and_edited_map_looks_as_it_does_to_a_page_that_has_just_opened(show):
    large = tileset(tag("tileoffset", x=-5, y=3), "noise.png", tilewidth=32, tileheight=32)
    rows = (np.array(landscape(80)) % 5).tolist()
    player, level = show(tmx(large, layer(rows, chunks=[(0, 0)]), infinite=1))
    ground, chance = level.layer("ground"), Random(1)
    for step in range(12):
        level.position += (-70, -45) if step < 8 else (55, 30)
        for _ in range(chance.choice([1, 50])):
            cell = ground.cell_at((chance.uniform(0, 360), chance.uniform(0, 640)))
            ground.set_tile(*cell, chance.randrange(5), flip_diagonal=chance.random() < 0.5)
        if step == 2:
            ground.set_tile(-30, -30, 1)
        player.step()
    patched = screen(player)
    player.reload()
    assert patched.any() and (screen(player) == patched).all()


def test_parallax_and_repeats_follow_the_middle_of_the_view(show):
    strip = tag("imagelayer", tag("image", source="flat.png"), repeatx=1, offsety=100)
    far = layer([[1]], parallaxx=0.5, parallaxy=1)
    player, level = show(tmx(tileset(), far, strip, parallaxoriginx=180))
    assert colors(player, (8, 8), (8 + 240, 108), (8, 124)) == [RED, RED, BLACK]
    level.scene.camera = Camera(level.scene, CameraType.UI, position=(-96, 0))
    assert colors(player, (56, 8), (104, 8), (8, 108), (24, 108)) == [RED, BLACK, WHITE, RED]


def test_animated_tiles_follow_the_games_clock_and_pause_with_it(show):
    coin = tag("objectgroup", tag("object", gid=1, x=16, y=16))
    frames = animation(0, (1, 200), (2, 100), (3, 200))
    player, _ = show(tmx(tileset(frames), layer([[1]]), coin))
    assert colors(player, (8, 8), (24, 8)) == [LIME, LIME]
    player.wait(0.22)
    assert colors(player, (8, 8), (24, 8)) == [BLUE, BLUE]
    player.engine.system_pause()
    player.wait(0.7)
    assert colors(player, (8, 8)) == [BLUE]
    player.engine.system_resume()
    player.wait(0.12)
    assert colors(player, (8, 8)) == [WHITE]


def test_the_page_expands_every_kind_of_deflate_block(show):
    player, _ = show(tmx(tileset(), layer([[1]])))
    chance = Random(0)
    words = [chance.randbytes(chance.choice([1, 3, 9, 70, 600])) for _ in range(60)]
    plain = b"".join(chance.choices(words, k=600))
    expand = """async ([packed, size]) => {
      const { inflate } = await import("./src/maps/inflate.js");
      return btoa([...inflate(new Uint8Array(packed).buffer, size)].map((byte) =>
        String.fromCharCode(byte)).join(""));
    }"""
    for level, way, length in [(0, 0, 900), (6, zlib.Z_FIXED, 9000), (9, 0, len(plain))]:
        packer = zlib.compressobj(level, zlib.DEFLATED, -15, 9, way)
        packed = packer.compress(plain[:length]) + packer.flush(zlib.Z_FULL_FLUSH) + packer.flush()
        assert b64decode(player.page.evaluate(expand, [list(packed), length])) == plain[:length]


def test_luas_tilemap_draws_its_rects_upright_and_follows_each_change(show, phone, tmp_path):
    (assets := tmp_path / "game/assets").mkdir(parents=True)
    (assets / "flat.png").write_bytes((tmp_path / "flat.png").read_bytes())
    (assets.parent / "main.lua").write_text("""
        scene = Scene()
        scene:setBackgroundColor(0, 0, 0)
        Engine.setCanvasSize(360, 640)
        Engine.setScene(scene)
        scene.camera = Camera(scene)
        map = Tilemap(scene)
        map:setTexture("flat.png")
        map:addRect("mixed", 64, 0, 16, 16)
        map:addRect("lime", 16, 0, 16, 16)
        map:addTile("mixed", Vector2(0, 0), 100, 100)
        for x = 0, 9 do map:addTile("lawn", "lime", Vector2(x * 33.3, 100), 33.3, 50) end
    """)
    player = phone(assets.parent / "main.lua")
    assert colors(player, (20, 560), (80, 560), (20, 620)) == [RED, LIME, BLUE]
    assert (screen(player)[492:538, :330] == LIME).all()
    eval_lua(player.engine, 'map:removeTile("lawn"); map:getTile(0).position = Vector2(200, 0)')
    assert colors(player, (20, 560), (220, 560), (20, 500)) == [BLACK, RED, BLACK]
    eval_lua(player.engine, "map:setColor(0, 1, 1)")
    assert colors(player, (280, 620)) == [(0, 255, 255)]
