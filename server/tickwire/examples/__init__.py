"""The bundled games. Each folder here that holds a `game.py` or a `main.lua` is one."""

from pathlib import Path
from typing import NamedTuple

MAIN = "starfall"
"""The front page's game, which one player can start at once."""
_TITLES = {
    "doodle": "Draw and guess",
    "starfall": "Starfall",
    "platformer": "Platformer",
    "hockey": "Air hockey",
    "tower": "Tower",
    "flap": "Flap",
    "gallery": "Widget gallery",
    "shop": "Shop",
}


class Demo(NamedTuple):
    name: str
    title: str
    blurb: str
    path: Path


def catalogue() -> list[Demo]:
    """Every demo, the best first. The blurb is the first line of its file's description."""
    here, demos = Path(__file__).parent, []
    for name, title in _TITLES.items():
        for path in (*here.glob(f"{name}/game.py"), *here.glob(f"{name}/main.lua")):
            lines = path.read_text(encoding="utf-8").splitlines()
            blurb = next(line for line in lines if not line.startswith("--!")).strip('"- ')
            demos.append(Demo(name, title, blurb, path))
    return demos
