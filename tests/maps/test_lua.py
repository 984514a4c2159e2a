import pytest

from tests.maps.editors import layer, ldtk, ldtk_level, tileset, tmx
from tickwire import Engine
from tickwire.lua import eval_lua


@pytest.fixture
def lua(assets):
    (assets / "level.tmx").write_text(tmx(tileset(), layer([[0, 0], [1, 2]])))
    (assets / "world.ldtk").write_text(ldtk(ldtk_level(), ldtk_level("Lake")))
    engine = Engine(assets=assets, crash_guard=False)
    eval_lua(engine, "scene = Engine.scene")
    return lambda source: eval_lua(engine, source)


def test_a_script_reads_and_changes_a_map(lua):
    lua("""
        level = TileMap(scene, "level.tmx", "ground")
        ground = level:layer("ground")
        local cell = ground:cellAt(Vector2(20, 4))
        ground:setTile(cell.x, cell.y, level:tileNumber("tiles", 2), true)
    """)
    assert lua("return {ground:getTile(1, 0), ground:getFlips(1, 0)[1]}") == [3, True]
    assert lua("return {#level.layers, level.size.x, level.bounds.width}") == [1, 128, 128]
    assert lua("return ground:getBody2D():getNumShapes()") == 4


def test_a_script_spawns_from_a_levels_entities(lua):
    lua('level = TileMap(scene, "world.ldtk", {level = "Lake"}); door = level:findObject("Door")')
    found = lua("return {level.level, door.properties.to, door.center.y, door.layer.name}")
    assert found == ["Lake", "Lake", 8, "Things"]
    assert lua('return level:layer("Walls"):makeSolid({only = {"rock"}}):getNumShapes()') == 8
    assert lua("door:remove(); return #level.objects") == 0


def test_a_levels_number_may_be_the_result_of_a_division(lua):
    assert lua('return TileMap(scene, "world.ldtk", {level = 2 / 2}).level') == "Lake"


@pytest.fixture
def mosaic(lua):
    lua("""
        map = Tilemap(scene)
        map:setTexture("flat.png")
        map:addRect("red", 0, 0, 16, 16)
        map:addRect(Rect(16, 0, 16, 16))
        map:addRect(2, "noise", "noise.png", TextureFilter.NEAREST, Rect(0, 0, 1, 1))
        map:addTile("red", Vector2(0, 0), 10, 10)
        map:addTile("wall", 1, Vector2(10, 0), 10, 10)
        map:addTile("wall", "noise", Vector2(20, 5), 10, 10)
        map:addTile(3, "last", 2, Vector2(0, 10), 10, 10)
    """)


def test_doriaxs_tilemap_numbers_its_rects_and_tiles_from_zero(lua, mosaic):
    assert lua("return {map:getWidth(), map:getHeight()}") == [30, 20]
    assert lua('return {map:findRectByString("noise"), map:findTileByString("no")}') == [2, -1]
    assert lua("return map:getRect(1).rect.x") == 16
    lua('map:getTile("last").position = Vector2(50, 0)')
    assert lua("return map:getWidth()") == 60


def test_removing_from_a_tilemap_moves_later_rects_and_tiles_down(lua, mosaic):
    lua('map:removeRect("red")')
    assert lua("return {map:getTile(0).rectId, map:getTile(3).rectId}") == [-1, 1]
    lua('map:removeTile("wall")')
    assert lua('return map:findTileByString("last")') == 1
    lua("map:clearAll()")
    with pytest.raises(Exception, match="has no tile 0"):
        lua("map:getTile(0)")
