"""Runs every Python and Lua block in the README and the manual, and follows their links."""

import re
import shutil
from pathlib import Path

import pytest

from tests.atlases import pack_hero
from tests.maps.editors import supply_maps
from tickwire import Button, Engine, Game

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SAMPLES = ROOT / "server/tickwire/examples/starfall/assets"


def blocks():
    for page in PAGES:
        text, game = page.read_text(encoding="utf-8"), ""
        for match in re.finditer(r"(?ms)^```(python|lua)\n(.*?)^```", text):
            language, code = match.groups()
            game = code if re.search(r"(?m)^game = ", code) else game
            line = text.count("\n", 0, match.start()) + 1
            yield pytest.param(language, code, game, id=f"{page.name}:{line}")


def supply_assets(folder, code):
    """A reader has their own pictures and sounds under the names that a block uses."""
    if "TileMap(" in code:
        supply_maps(folder / "assets")
    for name, suffix in re.findall(r"""["']([\w/ -]+\.(png|wav))["']""", code):
        path = folder / "assets" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(SAMPLES / {"png": "glow.png", "wav": "hit.wav"}[suffix], path)
    if "hero.json" in code:
        pack_hero(folder / "assets")


def exercise(player):
    player.step(5)
    player.drag(at=player.engine.canvas_size / 2, by=(20, 20))
    player.press(at=(30, 30)).cancel()
    player.step(60)


@pytest.mark.parametrize(("language", "code", "game"), list(blocks()))
def test_block_runs(language, code, game, request, pytester):
    folder = pytester.path
    supply_assets(folder, game + code)
    (folder / "game.py").write_text(game, encoding="utf-8")
    if re.search(r"(?m)^def test_", code):
        (folder / "test_game.py").write_text(code, encoding="utf-8")
        result = pytester.runpytest_subprocess("-q", "-p", "no:hypothesispytest")
        assert result.ret == 0
        return

    play = request.getfixturevalue("play")
    if language == "lua" and re.search(r"\nreturn \w+\s*$", code):
        from tickwire import LuaScript

        script = folder / "script.lua"
        script.write_text(code, encoding="utf-8")
        attach = Game(lambda e: LuaScript(Button(e.scene, "Go"), script), assets=folder / "assets")
        exercise(play(attach))
    elif language == "lua":
        (folder / "main.lua").write_text(code, encoding="utf-8")
        exercise(play(folder / "main.lua"))
    elif code == game:
        exercise(play(folder / "game.py"))
    else:
        engine = Engine(assets=folder / "assets", crash_guard=False)
        exec(compile(code, "block.py", "exec"), {"engine": engine, "__name__": "block"})
        for _ in range(60):
            engine.system_draw(1 / 60)


def recipe(title, folder):
    text = (ROOT / "docs/recipes.md").read_text(encoding="utf-8")
    code = re.search(rf"(?ms)^## {title}$.*?^```python\n(.*?)^```", text)[1]
    (folder / "game.py").write_text(code, encoding="utf-8")
    return folder / "game.py"


def test_the_lobby_passes_start_to_the_next_player_when_the_first_leaves(play, tmp_path):
    first = play(recipe("A lobby", tmp_path))
    second = first.invite()
    assert not second.find_all("start")
    first.player.kick("Goodbye")
    second.step()
    second.tap("start")
    assert second.find("status").text == "Playing with 1"
    assert second.engine.room.locked


def test_the_turns_recipe_ignores_a_player_out_of_turn(play, tmp_path):
    first = play(recipe("Turns", tmp_path))
    second = first.invite()
    second.tap("roll")
    assert first.find("result").text == ""
    first.tap("roll")
    first.step()
    assert first.find("turn").text == "Player 2 to roll"


def test_a_hidden_hand_shows_only_the_card_that_is_played(play, tmp_path):
    first = play(recipe("A hidden hand", tmp_path))
    second = first.invite()
    card = second.find_all("card")[0]
    assert card not in first.find_all("card")
    label = card.label
    second.tap(card)
    assert first.find("table").text == f"Player 2 played {label}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, _, heading in re.findall(
        r"\]\((?!http)([^)#\s]*)(#([\w-]+))?\)", page.read_text("utf-8")
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if heading:
            titles = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8").lower())
            assert heading in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]
