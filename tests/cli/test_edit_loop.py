"""`tickwire new`, and then `tickwire run` with a phone watching."""

import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

import tickwire
from tests.launching import command

GAME = """\
from tickwire import Game, Sprite, Text
from words import GREETING

def setup(engine):
    print("A room opened.")
    Text(engine.scene, GREETING, position=(0, 200))
    Sprite(engine.scene, "tile é.png", size=(200, 200))
    engine.on_touch_start.add("divide", lambda *touch: 1 / 0)

game = Game(setup, canvas=(360, 640))
"""
CORNER = """(wanted) => `${document.querySelector("canvas")?.getContext("2d")
  .getImageData(50, 50, 1, 1).data}` === wanted"""
PATIENCE = 30_000


@pytest.mark.parametrize(
    "flags", [[], ["--lua"], ["--shared"], ["--shared", "--lua"]], ids=" ".join
)
def test_a_new_game_passes_its_own_tests_and_is_never_overwritten(tmp_path, flags):
    folder = tmp_path / "mon jeu é"
    assert "tickwire run" in command("new", folder, *flags).stdout
    tested = subprocess.run([sys.executable, "-m", "pytest"], cwd=folder, capture_output=True)
    passed = b"4 passed" if "--shared" in flags else b"3 passed"
    assert passed in tested.stdout, tested.stdout.decode()
    again = command("new", folder)
    assert (again.returncode, "already holds files" in again.stderr) == (1, True)


def test_each_save_reaches_the_phone_and_an_error_leaves_the_server_up(
    launch, tickwire_page, tmp_path
):
    folder = tmp_path / "my game"
    (folder / "assets").mkdir(parents=True)
    tile, words = folder / "assets/tile é.png", folder / "words.py"
    (folder / "Game.PY").write_text(GAME, encoding="utf-8-sig", newline="\r\n")
    words.write_text("GREETING = 'one'")
    Image.new("RGB", (4, 4), "red").save(tile)
    server, page = launch("run", folder), tickwire_page()
    page.goto(server.url)
    expect(page.get_by_text("one", exact=True)).to_be_attached(timeout=PATIENCE)
    server.says("A room opened.")

    words.write_text("GREETING = 'two'")
    expect(page.get_by_text("two", exact=True)).to_be_attached(timeout=PATIENCE)
    Image.new("RGB", (4, 4), "blue").save(tile)
    page.wait_for_function(CORNER, arg="0,0,255,255")

    problem = page.locator("#problem")
    words.write_text("\nGREETING = '<b>three")
    expect(problem).to_contain_text("words.py:2", timeout=PATIENCE)
    expect(problem).to_contain_text("'<b>three")
    server.says(r'words.py", line 2')

    words.write_text("GREETING = 4")
    expect(problem).to_contain_text("expected text, not 4", timeout=PATIENCE)

    words.write_text("GREETING = 'four'")
    expect(page.get_by_text("four", exact=True)).to_be_attached(timeout=PATIENCE)
    page.wait_for_selector("html[data-tickwire=live]")
    expect(problem).to_be_hidden()
    assert "earlier game" not in page.text_content("body")
    page.touchscreen.tap(100, 400)
    expect(problem).to_contain_text("Game.PY:8", timeout=PATIENCE)
    server.says("ZeroDivisionError")


def test_the_phone_keeps_the_first_error_and_not_those_that_follow_from_it(phone, tmp_path):
    starter = (Path(tickwire.__file__).parent / "cli/templates/solo/game.py").read_text("utf-8")
    typo = starter.replace("nets[pointer] = Circle", "nets[pointer] = Circel")
    line = typo[: typo.index("Circel")].count("\n") + 1
    (tmp_path / "game.py").write_text(typo, "utf-8")
    player = phone(tmp_path, development=True)
    with phone.expect_failure("NameError"):
        finger = player.press(at=(100, 400))
    with phone.expect_failure("KeyError"):
        finger.lift()
    problem = player.page.locator("#problem")
    for _ in ("at once", "after a reload"):
        expect(problem).to_contain_text("was retired: NameError: name 'Circel' is not defined")
        expect(problem).to_contain_text(f"game.py:{line}")
        player.reload()
