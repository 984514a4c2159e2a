"""`tickwire shake` as a user runs it."""

import re
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

import tickwire
from tickwire.cli import app

TEMPLATES = Path(tickwire.__file__).parent / "cli/templates/solo"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.mark.parametrize("entry", ["game.py", "main.lua"])
def test_a_starter_with_no_cancel_handler_gets_a_test_that_passes_once_it_is_mended(
    entry, tmp_path, phone
):
    folder, out = tmp_path / "Zoë's game", tmp_path / "found"
    folder.mkdir()
    sound = (TEMPLATES / entry).read_text("utf-8")
    (folder / entry).write_text(re.sub(r"(?im)^.*touch_?cancel.*\n", "", sound), "utf-8")

    result = run("shake", folder, "--trials", 1, "--out", out)
    assert result.exit_code == 1
    assert "the number of 'net' shown stays 1" in result.stdout
    assert run("replay", folder, out / "stuck_net.tickwire").stdout.startswith("Identical")
    test = out / "test_stuck_net.py"
    names = {"__file__": str(test)}
    exec(test.read_text("utf-8"), names)
    with pytest.raises(AssertionError):
        names["test_stuck_net"](phone=phone)

    shutil.copy(TEMPLATES / entry, folder)
    names["test_stuck_net"](phone=phone)
    result = run("shake", folder, "--trials", 2, "--out", tmp_path / "unused")
    assert (result.exit_code, result.stdout[:25]) == (0, "Nothing stuck in 2 trials")
    assert not (tmp_path / "unused").exists()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (None, "holds no game.py"),
        ("def setup(:", "SyntaxError"),
        ("from tickwire import Game\ngame = Game(lambda engine: 1 / 0)", "ZeroDivisionError"),
    ],
    ids=["missing", "does not load", "setup raises"],
)
def test_a_game_that_cannot_run_exits_with_2_and_the_cause(source, cause, tmp_path):
    if source:
        (tmp_path / "game.py").write_text(source)
    result = run("shake", tmp_path)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize("flags", [("--seconds", "nan"), ("--trials", 0), ("--device", "nokia")])
def test_a_bad_option_is_named(flags):
    result = run("shake", TEMPLATES / "game.py", *flags)
    assert (result.exit_code, flags[0] in result.stderr) == (2, True)
