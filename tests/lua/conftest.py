import textwrap
from pathlib import Path

import pytest

from tickwire import Engine
from tickwire.lua import eval_lua

ASSETS = Path(__file__).parents[2] / "server/tickwire/examples/starfall/assets"


@pytest.fixture
def engine(tmp_path):
    """A headless engine with no crash guard, whose game folder is `tmp_path`."""
    engine = Engine(seed=0, assets=ASSETS, crash_guard=False)
    engine.__core__.folder = tmp_path
    return engine


@pytest.fixture
def lua(engine):
    """Runs Lua in `engine`, where `scene` is the main scene, and returns its result."""
    eval_lua(engine, "scene = Engine.scene")
    return lambda source, *args: eval_lua(engine, source, *args)


@pytest.fixture
def write(tmp_path):
    """Saves a file in the game's folder, and returns its path."""

    def write(name, source):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        is_text = isinstance(source, str)
        path.write_bytes(textwrap.dedent(source).lstrip("\n").encode() if is_text else source)
        return path

    return write
