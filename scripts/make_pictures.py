"""Photograph the demos, for their menu and for the README.

python scripts/make_pictures.py
"""

import io
import math
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from tickwire.cli.demo import create_demo_site
from tickwire.examples import catalogue
from tickwire.examples.doodle import match
from tickwire.examples.menu import PICTURES
from tickwire.host import Host
from tickwire.testing import Fingers, serve
from tickwire.testing.chromium import launch_chromium

README_PICTURE = Path(__file__).resolve().parents[1] / "docs/demos.png"
WIDE, TALL, CARD = (720, 450), (360, 640), (400, 250)
IN_README = ("doodle", "starfall", "platformer", "tower", "lab")
Visit = Callable[[str], Page]


def doodle(page: Page, visit: Visit) -> None:
    link = page.evaluate("tickwire.connection.welcome.link")
    pages = [page, visit(link), visit(link)]
    for each, name in zip(pages, ("Fox", "Owl", "Bear"), strict=True):
        _enter(each, name)
    page.get_by_role("button", name="Start a game").tap()
    page.get_by_text("Draw: ").wait_for()
    _enter(pages[1], "daisy")
    _enter(pages[2], "wheel")
    # The pad is at the same place on either canvas, which a wide screen shows lower down.
    x, y = 180, 205 if page.evaluate("innerWidth < innerHeight") else 250
    ring = [(x + 46 * math.cos(n / 4), y + 46 * math.sin(n / 4)) for n in range(27)]
    turns = [n * math.pi / 5 for n in range(10)]
    rays = [[(x + r * math.cos(t), y + r * math.sin(t)) for r in (66, 110)] for t in turns]
    page.get_by_role("button", name="Yellow").tap()
    fingers = Fingers(page)
    for start, *rest in (ring, *rays):
        finger = fingers.press(*start)
        for point in rest:
            finger.move_to(*point)
        finger.lift()


def starfall(page: Page, visit: Visit) -> None:
    page.get_by_role("button", name="Play").tap()
    page.wait_for_timeout(2800)
    width, height = page.evaluate("[innerWidth, innerHeight]")
    fingers = Fingers(page)
    fingers.press(width * 0.75, height * 0.8).move_by(25, -35)
    fingers.press(width * 0.25, height * 0.8).move_by(-12, 14)


def hockey(page: Page, visit: Visit) -> None:
    visit(page.evaluate("tickwire.connection.welcome.link"))
    page.wait_for_timeout(4000)


def _enter(page: Page, text: str) -> None:
    page.get_by_role("textbox").tap()
    page.get_by_role("textbox").fill(text)
    page.keyboard.press("Enter")
    page.wait_for_timeout(400)


def photograph(browser: Browser, site: str, name: str, size: tuple[int, int]) -> Image.Image:
    pages: list[Page] = []
    viewport: ViewportSize = {"width": size[0], "height": size[1]}

    def visit(url: str) -> Page:
        pages.append(browser.new_page(viewport=viewport, has_touch=True))
        pages[-1].goto(url)
        pages[-1].wait_for_selector("html[data-tickwire=live]")
        return pages[-1]

    page = visit(f"{site}{name}/")
    page.add_style_tag(content="#open-menu, #invite { display: none }")
    if pose := {"doodle": doodle, "starfall": starfall, "hockey": hockey}.get(name):
        pose(page, visit)
    page.wait_for_timeout(800)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    for each in pages:
        each.close()
    return picture


def main() -> None:
    match.WORDS[:] = ["sunshine"]
    with (
        TemporaryDirectory() as data,
        serve(create_demo_site(Host(data=Path(data), sandbox=True))) as server,
        sync_playwright() as playwright,
    ):
        browser = launch_chromium(playwright)
        for name in (*(demo.name for demo in catalogue()), "lab"):
            card = photograph(browser, server.url, name, WIDE).resize(
                CARD, Image.Resampling.LANCZOS
            )
            card.save(PICTURES / f"{name}.webp", quality=80)
        strip = Image.new("RGB", ((TALL[0] + 8) * len(IN_README) - 8, TALL[1]), "#33406b")
        for place, name in enumerate(IN_README):
            strip.paste(photograph(browser, server.url, name, TALL), ((TALL[0] + 8) * place, 0))
        strip.save(README_PICTURE, optimize=True)


if __name__ == "__main__":
    main()
