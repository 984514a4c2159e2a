from tests.maps.editors import animation, draw_art, layer, tileset, tmx

GAME = """\
from tickwire import Game, TileMap
game = Game(lambda engine: TileMap(engine.scene, "level.tmx", scale=8), canvas=(360, 640))
"""
CORNER = """(wanted) => `${document.querySelector("canvas")?.getContext("2d")
  .getImageData(50, 50, 1, 1).data}` === wanted"""


def test_saving_the_map_reloads_the_game_and_its_tiles_animate(launch, tickwire_page, tmp_path):
    (assets := tmp_path / "game/assets").mkdir(parents=True)
    draw_art(assets)
    (assets.parent / "game.py").write_text(GAME)
    (assets / "level.tmx").write_text(tmx(tileset(), layer([[1]])))
    server, page = launch("run", assets.parent), tickwire_page()
    page.goto(server.url)
    page.wait_for_function(CORNER, arg="255,0,0,255")

    (assets / "level.tmx").write_text(tmx(tileset(animation(0, (1, 90), (2, 90))), layer([[1]])))
    page.wait_for_function(CORNER, arg="0,255,0,255")
    page.wait_for_function(CORNER, arg="0,0,255,255")
