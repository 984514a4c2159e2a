import pytest

from tests.maps.editors import draw_art
from tickwire import Engine, TileMap


@pytest.fixture
def assets(tmp_path):
    folder = tmp_path / "assets"
    folder.mkdir()
    draw_art(folder)
    return folder


@pytest.fixture
def load(assets):
    """Saves a map, and loads it into the scene of a new engine."""

    def load(content, name="level.tmx", **options):
        (assets / name).parent.mkdir(exist_ok=True)
        (assets / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return TileMap(Engine(assets=assets, crash_guard=False).scene, name, **options)

    return load
