"""Only the client and a game's assets are served."""

import http.client
from urllib.parse import quote

import httpx
import pytest
from fastapi import FastAPI

from tests.host import tally
from tickwire import Game, Text, create_app


@pytest.fixture
def game(tmp_path):
    assets = tmp_path / "assets"
    (assets / "maps").mkdir(parents=True)
    (assets / "maps/café 1.json").write_text("{}")
    for secret in (tmp_path / "game.py", assets / ".env"):
        secret.write_text("secret")
    (assets / "link.txt").symlink_to(tmp_path / "game.py")
    return Game(tally.setup, assets=assets)


def test_no_path_reaches_a_file_outside_the_assets(site, game, tmp_path):
    server = site(game)
    for path in (
        "/game.py",
        "/assets/../game.py",
        "/assets/%2e%2e/game.py",
        "/assets/..%2fgame.py",
        "/assets/..%5cgame.py",
        f"/assets/{tmp_path}/game.py",
        "/assets/.env",
        "/assets/link.txt",
        "/assets/%00",
        "/src/../../pyproject.toml",
        "/src/../package.json",
        "/inspector/",
        "/docs",
    ):
        connection = http.client.HTTPConnection("127.0.0.1", server.port)
        connection.request("GET", path)
        assert connection.getresponse().status == 404, path
        connection.close()


def test_an_asset_of_the_current_version_is_cached_for_good(site, seated, game):
    server = site(game)
    version = seated(server.url).welcome.assets["maps/café 1.json"]
    url = server.url + quote("assets/maps/café 1.json")
    current = httpx.get(url, params={"v": version})
    assert (current.text, "immutable" in current.headers["cache-control"]) == ("{}", True)
    assert httpx.get(url, params={"v": "old"}).headers["cache-control"] == "no-cache"
    assert httpx.get(url, headers={"if-none-match": current.headers["etag"]}).status_code == 304


def test_a_game_mounts_in_the_authors_own_app(site, seated, tmp_path):
    outer, inner = FastAPI(), create_app(tally.game, data=tmp_path)
    outer.mount("/games/tally", inner)
    server = site(outer)
    url = server.url + "games/tally/"
    assert httpx.get(url + "src/main.js").headers["content-type"].startswith("text/javascript")
    caller = seated(url)
    caller.see(f"{url}?room={caller.welcome.room}")
    server.run(inner.state.host.close())


def test_the_first_frame_takes_a_handful_of_requests(site, tickwire_page):
    page, asked = tickwire_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(site(Game(lambda engine: Text(engine.scene, "Hello"))).url)
    page.get_by_text("Hello").wait_for(state="attached")
    assert len(asked) <= 6
