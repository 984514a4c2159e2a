import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from starlette.staticfiles import StaticFiles

import tickwire.examples
from tickwire import Button, Game, Sprite, TickwireError
from tickwire.cli.export import export
from tickwire.testing import serve

GLOW = Path(tickwire.examples.__file__).parent / "hockey/assets/glow.png"


def setup(engine):
    Sprite(engine.scene, "glow.png")
    button = Button(engine.scene, "Play", position=(20, 200))
    button.on_click.add("play", lambda x, y: setattr(button, "label", "Playing"))


def test_an_exported_client_plays_in_a_frame_on_an_allowed_site(tickwire_page, tmp_path):
    (tmp_path / "assets").mkdir()
    shutil.copy(GLOW, tmp_path / "assets")
    (tmp_path / "portal.html").write_text('<iframe src="my game/" width="340" height="600">')
    with (
        serve(StaticFiles(directory=tmp_path, html=True)) as portal,
        serve(Game(setup, assets=tmp_path / "assets"), origins=[portal.url]) as server,
    ):
        export(server.url, tmp_path / "my game")
        page = tickwire_page()
        with page.expect_response(lambda response: "glow.png" in response.url) as picture:
            page.goto(f"{portal.url}portal.html")
        frame = page.frame_locator("iframe")
        frame.get_by_role("button", name="Play").tap()
        frame.get_by_role("button", name="Playing").wait_for()
        assert picture.value.headers["access-control-allow-origin"] == portal.url.rstrip("/")
        page.close()


def test_a_zip_has_the_page_at_its_root_and_the_address_as_text(tmp_path):
    export('https://example.com/"><b>', tmp_path / "new" / "Game.ZIP")
    with ZipFile(tmp_path / "new" / "Game.ZIP") as archive:
        assert b'content="https://example.com/&quot;&gt;&lt;b&gt;"' in archive.read("index.html")
        assert {"src/icon.svg", "src/services/poki.js"} < set(archive.namelist())


def test_it_replaces_an_earlier_export_and_nothing_else(tmp_path):
    export("https://old.example", tmp_path)
    export("https://new.example", tmp_path)
    assert "new.example" in (tmp_path / "index.html").read_text("utf-8")
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(TickwireError, match="would replace"):
        export("https://new.example", tmp_path)
    with pytest.raises(TickwireError, match="cannot be written"):
        export("https://new.example", tmp_path / "index.html")
    with pytest.raises(TickwireError, match="looks like https"):
        export("example.com", tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"
