"""Runs whole Lua files: a game's `main.lua`, or any file for a Python game."""

from __future__ import annotations

import re
import tomllib
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tickwire.errors import suggest
from tickwire.geometry import Scaling
from tickwire.lua import sources
from tickwire.lua.failures import script_error
from tickwire.lua.state import State, new_runtime
from tickwire.lua.values import to_lua, to_python
from tickwire.services.vendors import GoogleAds, Product, Vendors

if TYPE_CHECKING:
    from tickwire.engine import Engine

_OPTIONS: dict[str, tuple[type, str]] = {
    "title": (str, '"Air hockey"'),
    "name": (str, '"hockey"'),
    "max_players": (int, "2"),
    "canvas": (list, "[360, 640]"),
    "display_canvas": (list, "[1280, 720]"),
    "send_rate": (int, "20"),
    "scaling": (str, '"LETTERBOX"'),
    "run_unattended": (bool, "true"),
    "product": (dict, '{ id = "gems", title = "100 gems", price = "1.99", currency = "USD" }'),
    "ads": (dict, '{ client = "ca-pub-123", reward_type = "coins", reward_amount = 10 }'),
    "portal": (str, '"poki"'),
}
_DECLARATION = re.compile(r"\s*--!\s*(\w+\s*=.*)")


class Program:
    """A `main.lua` as the `setup` of a game. `options` are the other arguments for `Game`.

    The file declares them in comments such as `--! max_players = 2`, since they are needed
    before any room, and so any Lua, exists.
    """

    def __init__(self, path: Path) -> None:
        self.path = path = path.resolve()
        self.folder = path.parent.parent if path.parent.name == "lua" else path.parent
        self._name = path.relative_to(self.folder).as_posix()
        self._source = sources.read(path)
        checked = new_runtime().globals().load(self._source, f"@{self._name}".encode(), b"t")
        if isinstance(checked, tuple):
            raise script_error(self.folder, checked[1].decode(errors="replace"), f"{self._name}:1")
        found = [entry for entry in sorted(self.folder.iterdir()) if entry.name.lower() == "assets"]
        self.options: dict[str, Any] = {
            "name": self.folder.name if path.stem.lower() == "main" else path.stem,
            "assets": found[0] if found else self.folder / "assets",
        }
        for number, line in enumerate(self._source.splitlines(), 1):
            if declaration := _DECLARATION.match(line.decode(errors="replace")):
                self.options |= self._option(declaration[1], number)

    def __call__(self, engine: Engine) -> None:
        engine.__core__.folder = self.folder
        state = State.of(engine)
        with engine.__core__.startup.together():
            state.call(state.compile(self._source, self._name))

    def _option(self, text: str, line: int) -> dict[str, Any]:
        key = text.partition("=")[0].strip()
        place = f"{self._name}:{line}"
        if key not in _OPTIONS:
            hint = suggest(key, _OPTIONS) or f" The options are {', '.join(_OPTIONS)}."
            raise script_error(self.folder, f"there is no option {key!r}.{hint}", place)
        kind, example = _OPTIONS[key]
        try:
            value = tomllib.loads(text)[key]
            if type(value) is kind:
                return self._keyword(key, value)
        except (tomllib.TOMLDecodeError, KeyError, TypeError):
            pass
        except ValueError as error:
            raise script_error(self.folder, str(error), place) from None
        raise script_error(self.folder, f"write this option as in --! {key} = {example}", place)

    def _keyword(self, key: str, value: Any) -> dict[str, Any]:
        """An option as `Game` takes it. Each `product` line adds to the last."""
        match key:
            case "scaling":
                value = Scaling[value.upper()]
            case "ads":
                value = GoogleAds(**value)
            case "portal":
                value = Vendors(portal=value).portal
            case "product":
                products = [*self.options.get("products", ()), Product(**value)]
                key, value = "products", list(Vendors(products).products.values())
        return {key: value}


def load(path: Path) -> Program:
    """Read a `main.lua`. Raises ScriptError for a mistake in its syntax or its options."""
    return Program(path)


def run_lua(engine: Engine, path: str | Path, *args: Any) -> Any:
    """Run a Lua file in this engine's Lua state, and return its first result.

    The path starts at the game's folder, and `args` are the file's `...`. Raises ScriptError.
    """
    state = State.of(engine)
    return _run(state, state.chunk(state.sources.script(path)), args)


def eval_lua(engine: Engine, source: str, *args: Any) -> Any:
    """Like `run_lua`, for source text: `eval_lua(engine, "return score + ...", 1)`."""
    state = State.of(engine)
    return _run(state, state.compile(source.encode(), "<lua>"), args)


def _run(state: State, chunk: Any, args: tuple[Any, ...]) -> Any:
    with state.engine.__core__.startup.together():
        result = state.call(chunk, *(to_lua(state, arg) for arg in args))
    return to_python(state, result)
