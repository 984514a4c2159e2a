import pytest

from tests.maps.editors import draw_art
from tickwire import Game, Scaling, TileMap


@pytest.fixture
def show(phone, tmp_path):
    """Saves a map, and opens it over black. Returns the player and the map."""
    draw_art(tmp_path)

    def show(content, name="level.tmx", device="phone"):
        (tmp_path / name).write_text(content)

        def setup(engine):
            engine.scene.background = "black"
            TileMap(engine.scene, name, name="map")

        game = Game(setup, canvas=(360, 640), scaling=Scaling.LETTERBOX, assets=tmp_path)
        player = phone(game, device=device)
        return player, player.find("map")

    return show
