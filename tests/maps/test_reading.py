import json
import zlib
from base64 import b64encode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.maps.editors import (
    DIAGONAL,
    ENCODINGS,
    X,
    animation,
    layer,
    ldtk,
    ldtk_level,
    shaped,
    tag,
    tileset,
    tmx,
)
from tickwire import AssetError, Camera, Color, MapLayer, Rect

ROWS = [[1, 0, 2 | X], [5 | DIAGONAL, 4, 0]]


def tiles(ground):
    left, top, columns, rows = map(int, ground.cells)
    return [[ground.get_tile(left + x, top + y) for x in range(columns)] for y in range(rows)]


def properties(**values):
    kinds = {int: "int", float: "float", bool: "bool", str: "string"}
    each = (tag("property", name=k, type=kinds[type(v)], value=v) for k, v in values.items())
    return tag("properties", "".join(each))


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_gives_the_same_tiles_and_flips(load, encoding):
    ground = load(tmx(tileset(), layer(ROWS, encoding=encoding))).layer("ground")
    assert tiles(ground) == [[1, 0, 2], [5, 4, 0]]
    assert ground.get_flips(2, 0) == (True, False, False)
    assert ground.get_flips(0, 1) == (False, False, True)
    assert ground.get_tile(-1, 0) == ground.get_tile(3, 0) == 0


@pytest.mark.parametrize("old", [False, True])
def test_json_of_old_and_new_versions_is_read_with_an_external_tileset(load, assets, old):
    sheet = {"name": "tiles", "image": "flat.png", "tilewidth": 16, "tileheight": 16}
    if old:
        sheet |= {"tileproperties": {"1": {"hurts": 3}}}
    else:
        sheet |= {"tiles": [{"id": 1, "properties": [{"name": "hurts", "value": 3}]}]}
    (assets / "tiles.tsj").write_text(json.dumps(sheet))
    size = {"width": 2, "height": 1}
    document = size | {"tilewidth": 16, "tileheight": 16, "backgroundcolor": "#ff0000"}
    document["tilesets"] = [{"firstgid": 1, "source": "../tiles.tsj"}]
    document["layers"] = [size | {"type": "tilelayer", "name": "ground", "data": [2, 0]}]
    level = load(json.dumps(document), "maps/level.tmj")
    assert tiles(level.layer("ground")) == [[2, 0]]
    assert level.tile_properties(level.tile_number("tiles", 1)) == {"hurts": 3}
    assert (level.size, level.background) == ((32, 16), Color.of("red"))


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16"])
def test_a_file_may_have_a_byte_order_mark_windows_lines_and_any_name(load, codec):
    text = tmx(tileset(), layer(ROWS, name="forêt")).replace("\n", "\r\n")
    text = text.replace("UTF-8", codec.removesuffix("-sig"))
    assert load(text.encode(codec), "Niveau é 1.TMX").layer("forêt").get_tile(1, 1) == 4


def test_objects_have_the_properties_of_their_tile_their_template_and_their_own(load, assets):
    coin = tag("tile", properties(worth=1, shiny=True), id=1, type="coin")
    (assets / "tiles.tsx").write_text(tileset(coin))
    model = tag("object", properties(worth=5, spin=0.5), gid=2, name="gold")
    link = tag("tileset", firstgid=1, source="tiles.tsx")
    (assets / "gold.tx").write_text(tag("template", link + model))
    placed = tag("object", properties(worth=9), id=7, template="gold.tx", x=32, y=48)
    later = tag("tileset", firstgid=11, source="tiles.tsx")
    level = load(tmx(properties(title="One"), later, tag("objectgroup", placed)))
    gold = level.find_object("coin")
    assert level.find_objects("gold") == [gold] == [level.find_object(7)]
    assert (gold.tile, gold.center, gold.size) == (12, (40, 40), (16, 16))
    assert gold.properties == {"worth": 9, "shiny": True, "spin": 0.5}
    assert level.properties == {"title": "One"}
    gold.remove()
    with pytest.raises(LookupError, match="no object 'gold'"):
        level.find_object("gold")


def test_a_colour_property_is_the_colour_that_the_editor_shows(load):
    colors = {"red": "#80ff0000", "unset": ""}
    typed = [{"name": name, "type": "color", "value": value} for name, value in colors.items()]
    xml = tmx(tag("properties", "".join(tag("property", **each) for each in typed)))
    text = json.dumps({"tilewidth": 16, "tileheight": 16, "properties": typed})
    for level in (load(xml), load(text, "level.tmj")):
        assert level.properties == {"red": "#ff000080", "unset": ""}


def test_points_are_in_the_scene_whichever_way_y_points(load):
    path = tag("object", tag("polyline", points="0,0 10,5"), name="path", x=8, y=16)
    inner = tag("objectgroup", path, name="marks") + layer(ROWS)
    content = tmx(tileset(), tag("group", inner, name="cave", offsetx=4))
    level = load(content, position=(100, 200), scale=2)
    ground = level.layer("cave/ground")
    assert level.find_object("path").points == [(124, 232), (144, 242)]
    assert (ground.cell_center(1, 1), level.bounds) == ((156, 248), Rect(100, 200, 256, 256))
    level.scene.camera = Camera(level.scene)
    assert level.find_object("path").points == [(124, 168), (144, 158)]
    assert (ground.cell_at((156, 152)), level.bounds) == ((1, 1), Rect(100, -56, 256, 256))


def test_an_infinite_map_has_negative_cells_and_grows_but_a_finite_one_refuses(load):
    endless = load(tmx(tileset(), layer(ROWS, chunks=[(-3, -2), (0, 0)]), infinite=1))
    ground = endless.layer("ground")
    assert endless.bounds == Rect(-48, -32, 96, 64)
    ground.set_tile(-40, 30, 3)
    assert [ground.get_tile(*cell) for cell in [(-3, -2), (1, 1), (-40, 30)]] == [1, 4, 3]
    with pytest.raises(ValueError, match="4,194,304 cells"):
        ground.set_tile(10**6, 10**6, 1)
    ground = load(tmx(tileset(), layer(ROWS))).layer("ground")
    with pytest.raises(IndexError, match=r"no cell \(3, 0\)"):
        ground.set_tile(3, 0, 1)
    with pytest.raises(ValueError, match="no tile 6"):
        ground.set_tile(0, 0, 6)
    with pytest.raises(TypeError, match="cell_at"):
        ground.set_tile(0.5, 0, 1)


def test_ldtk_gives_its_first_level_or_a_named_one_from_a_file_of_its_own(load, assets):
    (assets / "Lake.ldtkl").write_text(json.dumps(ldtk_level("Lake")))
    project = ldtk(ldtk_level(), {"identifier": "Lake", "externalRelPath": "Lake.ldtkl"})
    cave = load(project, "world.ldtk")
    assert (cave.level, cave.levels, cave.properties) == ("Cave", ("Cave", "Lake"), {"par": 30})
    assert [each.name for each in cave.layers] == ["Walls", "Rules", "Things"]
    assert tiles(cave.layer("Rules"))[0] == [3, 5, 4, 0]
    assert [cave.layer("Walls").get_value(x, 1) for x in range(5)] == [1, 1, 2, 1, 0]
    assert cave.tile_type(4) == "Ice"
    door = cave.find_object("Door")
    assert (door.position, door.center, door.properties) == ((24, 16), (24, 8), {"to": "Lake"})
    assert load(project, "world.ldtk", level="Lake").level == "Lake"
    with pytest.raises(AssetError, match=r"world.ldtk has no level 'Lak'.*Lake"):
        load(project, "world.ldtk", level="Lak")


BOMB = tag(
    "data", b64encode(zlib.compress(bytes(1 << 24))).decode(), encoding="base64", compression="zlib"
)
BROKEN = {
    "it is empty": "",
    "unclosed token: line 3": tmx(tileset())[:-10],
    "it is isometric": tmx(orientation="isometric"),
    "it is hexagonal": tmx(orientation="hexagonal"),
    "it is a tileset": tileset(),
    "'tilewidth' is missing": "{}",
    "tileset 'gone.tsx'": tmx(tag("tileset", firstgid=1, source="gone.tsx")),
    "letter case differs from 'flat.png'": tmx(tileset(image="Flat.PNG")),
    "'../outside.png', which is outside": tmx(tileset(image="../outside.png")),
    "'C:/art/a.png', which is outside": tmx(tileset(image="C:/art/a.png")),
    "uses tile 6": tmx(tileset(), layer([[6]])),
    "does not fill 3 by 3": tmx(tileset(), layer(ROWS, height=3)),
    "does not fill 2 by 2": tmx(tag("layer", BOMB, width=2, height=2)),
    "up to 4,194,304 cells": tmx(tileset(), layer(ROWS, width=10**5, height=10**5)),
    "out of range": tmx(tileset(), layer(ROWS, offsetx="nan")),
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_map_is_refused_with_its_name_and_the_cause(load, assets, cause):
    (assets.parent / "outside.png").write_bytes((assets / "flat.png").read_bytes())
    with pytest.raises(AssetError, match=r"level\.tmx") as refusal:
        load(BROKEN[cause])
    assert cause in str(refusal.value)


def test_a_broken_tileset_is_blamed_and_not_its_map(load, assets):
    (assets / "tiles.tsx").write_text(tileset(tilewidth="wide"))
    with pytest.raises(AssetError, match=r"^tiles.tsx cannot be loaded.*wide"):
        load(tmx(tag("tileset", firstgid=1, source="tiles.tsx")))


def test_a_misspelt_solid_layer_is_named_with_a_suggestion(load):
    with pytest.raises(AssetError, match=r"no layer 'Ground'.*ground"):
        load(tmx(tileset(), layer(ROWS)), solid="Ground")


def test_a_layer_cannot_be_made_without_a_map(load):
    with pytest.raises(TypeError, match="Only a TileMap"):
        MapLayer(load(tmx()).scene)


WHOLE = {
    "level.tmx": tmx(
        tileset(animation(0, (1, 50)) + shaped(1, "0,16 16,0 16,16")),
        layer(ROWS, tintcolor="#ff0000"),
        tag("objectgroup", tag("object", properties(a=1), gid=1, x=1, y=2)),
    ),
    "world.ldtk": ldtk(ldtk_level()),
}


@settings(max_examples=50)
@given(st.sampled_from(list(WHOLE)), st.floats(0, 1), st.sampled_from(["", "-", "0", "9e9", "x"]))
def test_a_damaged_file_either_plays_or_is_refused(load, name, where, damage):
    text = WHOLE[name]
    digits = [at for at, mark in enumerate(text) if mark.isdigit()]
    at = digits[int(where * (len(digits) - 1))]
    try:
        level = load(text[:at] + damage + text[at + 1 :], name)
    except AssetError as error:
        assert name in str(error)
    else:
        assert all(each.__core__.record() for each in (level, *level.layers))
