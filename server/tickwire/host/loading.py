"""Turns a path into a `Game`."""

import importlib
import os
import sys
from contextlib import suppress
from pathlib import Path
from types import ModuleType

from tickwire.errors import TickwireError, suggest
from tickwire.game import Game

_ENTRY_NAMES = ("game.py", "main.lua", "main.py")
_PACKAGE = "_tickwire_game"


class _GameFolder(str):
    """An entry of `sys.path` that was put there for a game."""


def load_game(path: Path | str) -> Game:
    """Load a `.py` file that defines `game`, a `main.lua`, or a folder that holds one.

    Every call reads the game afresh, with the modules beside it. Raises TickwireError if there
    is no game there, and otherwise whatever the game's own code raises.
    """
    entry = find_entry(path)
    return _load_lua(entry) if entry.suffix.lower() == ".lua" else _load_python(entry)


def find_entry(path: Path | str) -> Path:
    """The file that a game starts from, as an absolute path."""
    given = Path(path).expanduser()
    if given.is_dir():
        files = {file.name.lower(): file for file in sorted(given.iterdir()) if file.is_file()}
        found = [files[name] for name in _ENTRY_NAMES if name in files]
        found = found or sorted(given.glob("lua/main.lua"))  # Where Doriax's projects keep it.
        if not found:
            raise TickwireError(
                f"The folder {given} holds no game.py or main.lua. Name the game's file, or "
                "start one with: tickwire new FOLDER"
            )
        if "game.py" in files and "main.lua" in files:
            raise TickwireError(f"The folder {given} holds both game.py and main.lua. Name one.")
        return found[0].resolve()
    if not given.exists():
        near = [file.name for file in given.parent.iterdir()] if given.parent.is_dir() else []
        raise TickwireError(f"There is no file or folder {given}.{suggest(given.name, near)}")
    if given.suffix.lower() not in (".py", ".lua"):
        raise TickwireError(f"{given} is not a game: that is a .py file, a .lua file or a folder.")
    return given.resolve()


def _load_lua(entry: Path) -> Game:
    from tickwire import lua

    program = lua.load(entry)
    return Game(program, **program.options)


def _load_python(entry: Path) -> Game:
    try:
        source = entry.read_bytes()
    except OSError as error:
        raise TickwireError(f"{entry} cannot be read: {error.strerror}.") from None
    if b"\0" in source:
        raise TickwireError(f"{entry} is not UTF-8 text. If it is UTF-16, save it as UTF-8.")
    code = compile(source, entry, "exec", dont_inherit=True)
    _enter(entry.parent)
    module = sys.modules[f"{_PACKAGE}.{entry.stem}"] = ModuleType(f"{_PACKAGE}.{entry.stem}")
    module.__file__, module.__package__ = str(entry), _PACKAGE
    exec(code, vars(module))
    game = vars(module).get("game")
    if not isinstance(game, Game):
        has = "does not define `game`" if game is None else f"has `game` = {game!r:.60}"
        raise TickwireError(f"{entry} {has}. End the file with: game = Game(setup)")
    return game


def _enter(folder: Path) -> None:
    """Let a game import its neighbours, by name or relatively, and not those of an earlier one."""
    earlier = [entry for entry in sys.path if isinstance(entry, _GameFolder)]
    folders = {folder, *map(Path, earlier)}
    for name, module in list(sys.modules.items()):
        if _is_neighbour(name, module, folders):
            del sys.modules[name]
            # Bytecode is trusted by the source's size and whole second, which a quick edit keeps.
            if cached := vars(module).get("__cached__"):
                with suppress(OSError):
                    Path(cached).unlink()
    sys.path[:] = [_GameFolder(folder), *(e for e in sys.path if not isinstance(e, _GameFolder))]
    package = sys.modules[_PACKAGE] = ModuleType(_PACKAGE)
    package.__path__ = [str(folder)]
    importlib.invalidate_caches()


def _is_neighbour(name: str, module: object, folders: set[Path]) -> bool:
    top = name.partition(".")[0]
    if top == _PACKAGE:
        return True
    file = getattr(module, "__dict__", {}).get("__file__")
    if top in ("tickwire", "__main__") or not isinstance(file, str):
        return False
    return any(
        file.startswith((f"{folder / top}.py", f"{folder / top}{os.sep}")) for folder in folders
    )
