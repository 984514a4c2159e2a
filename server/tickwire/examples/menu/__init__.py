"""The demo server's front page: the main game, with a menu of the others on top."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from tickwire.examples import MAIN, Demo
from tickwire.host.files import WEB

_LAB = ("lab", "Touch Lab", "Find out how this device ends and cancels touches.")


def page(demos: Iterable[Demo]) -> str:
    """The page's HTML. Each demo must be served in a folder of its name, beside this page."""
    main, *others = (demo[:3] for demo in demos)
    cards = "".join(
        f'<a href="{escape(name)}/"><b>{escape(title)}</b><span>{escape(blurb)}</span></a>'
        for name, title, blurb in [main, _LAB, *others]
    )
    menu = Path(__file__).with_name("menu.html").read_text(encoding="utf-8")
    client = (WEB / "index.html").read_text(encoding="utf-8")
    return (
        client.replace("</body>", menu.replace("<!-- demos -->", cards) + "</body>")
        .replace('"src/', f'"{MAIN}/src/')
        .replace('name="tickwire-server" content=""', f'name="tickwire-server" content="{MAIN}/"')
    )
