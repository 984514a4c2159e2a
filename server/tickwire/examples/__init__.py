"""The bundled games. Each folder here that holds a `game.py` or a `main.lua` is one."""

from pathlib import Path
from typing import NamedTuple

MAIN = "starfall"
_TITLES = {"gallery": "Widget gallery", "hockey": "Air hockey"}


class Demo(NamedTuple):
    name: str
    title: str
    blurb: str
    path: Path


def catalogue() -> list[Demo]:
    """Every demo, the main one first. The blurb is the first line of its file's description."""
    here = Path(__file__).parent
    demos = []
    for path in (*here.glob("*/game.py"), *here.glob("*/main.lua")):
        name = path.parent.name
        lines = path.read_text(encoding="utf-8").splitlines()
        blurb = next(line for line in lines if not line.startswith("--!")).strip('"- ')
        demos.append(Demo(name, _TITLES.get(name, name.title()), blurb, path))
    return sorted(demos, key=lambda demo: (demo.name != MAIN, demo.title))
