"""`tickwire new`."""

import json
import shlex
from pathlib import Path
from typing import Annotated

import typer

from tickwire.errors import TickwireError

_TEMPLATES = Path(__file__).with_name("templates")


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The game's new folder.")],
    lua: Annotated[bool, typer.Option("--lua", help="Write it in Lua.")] = False,
    shared: Annotated[bool, typer.Option("--shared", help="Make it for several phones.")] = False,
) -> None:
    """Start a small game, with a passing test."""
    names = ("main.lua" if lua else "game.py", "test_game.py")
    template = _TEMPLATES / ("shared" if shared else "solo")
    files = {name: (template / name).read_text(encoding="utf-8") for name in names}
    files[".gitignore"] = "__pycache__/\ntest-results/\n"
    if lua:
        files |= _editor_support()
    try:
        if folder.exists() and any(not file.name.startswith(".") for file in folder.iterdir()):
            raise TickwireError(f"{folder} already holds files. Choose a new or empty folder.")
        (folder / "assets").mkdir(parents=True)
        for name, text in files.items():
            if not (folder / name).exists():
                (folder / name).parent.mkdir(exist_ok=True)
                (folder / name).write_text(text, encoding="utf-8")
    except OSError as error:
        raise TickwireError(f"Cannot write a game to {folder}: {error.strerror}.") from None
    typer.echo(
        f"Wrote {folder / names[0]} and its test. Next:\n\n"
        f"  cd {shlex.quote(str(folder))}\n"
        "  tickwire run . --lan   # play it; each save reloads it\n"
        "  pytest                 # test it"
    )


def _editor_support() -> dict[str, str]:
    """What the Lua language server needs to complete and check the engine's names."""
    from tickwire.lua import definitions

    settings = {"runtime.version": "Lua 5.4", "workspace.library": [".luals"]}
    return {".luals/tickwire.lua": definitions(), ".luarc.json": json.dumps(settings, indent=2)}
