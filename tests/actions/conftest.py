import wave
from pathlib import Path
from shutil import copytree

import pytest
from PIL import Image

from tickwire import Engine, Sprite


@pytest.fixture(scope="session")
def assets(tmp_path_factory):
    folder = copytree(Path(__file__).parent / "assets", tmp_path_factory.mktemp("game") / "assets")
    Image.new("RGB", (40, 10)).save(folder / "sheet.png")
    with wave.open(str(folder / "second.wav"), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(16000))
    return folder


@pytest.fixture
def engine(assets):
    return Engine(assets=assets, crash_guard=False)


@pytest.fixture
def box(engine):
    return Sprite(engine.scene, name="box")


@pytest.fixture
def run(engine):
    """`run(frames, read)` runs frames of a quarter second, and lists `read()` after each."""

    def run(frames=1, read=lambda: None):
        return [engine.system_update(0.25) or read() for _ in range(frames)]

    return run


@pytest.fixture
def listen():
    """`listen(source)` gives a list that grows by each start, pause and stop of that source."""

    def listen(source, events=("start", "pause", "stop")):
        heard = []
        for event in events:
            getattr(source, f"on_{event}").add("listen", lambda event=event: heard.append(event))
        return heard

    return listen
