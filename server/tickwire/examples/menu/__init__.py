"""The menu that the demo server lays over each of its games."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from tickwire.examples import MAIN, Demo
from tickwire.host.files import client_page

PICTURES = Path(__file__).with_name("pictures")
_LAB = ("lab", "Touch Lab", "Find out how this device ends and cancels touches.")


def demo_page(demos: Iterable[Demo], root: str = "../") -> str:
    """A game's page, with the menu. `root` leads to the folders that the demos are served in."""
    cards = "".join(
        f'<a href="{root}{escape(name)}/">'
        f'<img src="{root}pictures/{escape(name)}.webp" alt="" loading="lazy" />'
        f"<b>{escape(title)}</b><span>{escape(blurb)}</span></a>"
        for name, title, blurb in [*(demo[:3] for demo in demos), _LAB]
    )
    menu = Path(__file__).with_name("menu.html").read_text(encoding="utf-8")
    menu = menu.replace("<!-- demos -->", cards).replace('action="', f'action="{root}')
    return client_page().replace("</body>", menu + "</body>")


def front_page(demos: Iterable[Demo]) -> str:
    """The main game's page, to be served beside the demos' folders."""
    return (
        demo_page(demos, root="")
        .replace('"src/', f'"{MAIN}/src/')
        .replace('name="tickwire-server" content=""', f'name="tickwire-server" content="{MAIN}/"')
    )
