"""Drawing in headless Chromium: tints that change, frames of a sheet, and wrapped text."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from benchmarks.figures import Figure, interleave
from tickwire import Game, Scaling, Scene, Sprite, Text
from tickwire.testing import serve
from tickwire.testing.chromium import launch_chromium

# Reading a pixel back makes the browser finish drawing, so both sides pay for their pixels.
_TIME = """async (change) => {
  const { renderer, world } = tickwire;
  const ctx = renderer.canvas.getContext("2d");
  const nodes = [...world.nodes()];
  const act = new Function("node", "n", change);
  const began = performance.now();
  for (let i = 0; i < 20; i++) {
    for (const node of nodes) act(node, (window.count = (window.count ?? 0) + 1));
    renderer.draw();
    ctx.getImageData(0, 0, 1, 1);
    await null;
  }
  return (performance.now() - began) / 20;
}"""
_RECOLOUR = "node.color = ((n * 7919) % 0xffffff) * 256 + 255"


def _large(scene: Scene) -> None:
    Sprite(scene, "sheet.png", size=(200, 200), color="red")


def _frames(count: int, scene: Scene) -> None:
    for n in range(count):
        sprite = Sprite(scene, "sheet.png", position=(n % 50 * 15.3, n // 50 * 14.6), color="red")
        sprite.region, sprite.size = (n % 10 * 64, 0, 64, 64), (16, 16)


def _paragraph(scene: Scene) -> None:
    Text(scene, "今日は晴れです。明日は雨でしょう。" * 20, size=(300, 0))


def measure(quick: bool) -> Iterator[Figure]:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        Image.new("RGBA", (2048, 2048), "#8080ff80").save(Path(folder, "sheet.png"))
        compare = partial(_compare, launch_chromium(playwright), Path(folder), 3 if quick else 5)
        yield compare("Fading a 2,048-pixel picture shown at 200", _large, _RECOLOUR)
        yield compare("Fading 5 frames of a 2,048-pixel sheet", partial(_frames, 5), _RECOLOUR)
        yield compare("Moving 2,000 tinted frames", partial(_frames, 2000), "node.x += 0.01")
        rewrite = "node.text = node.text.slice(1) + node.text[0]"
        yield compare("Wrapping 340 characters of Japanese anew", _paragraph, rewrite)


def _compare(
    browser: Browser, assets: Path, rounds: int, name: str, fill: Callable[[Scene], None], how: str
) -> Figure:
    game = Game(lambda e: fill(e.scene), canvas=(800, 600), scaling=Scaling.NATIVE, assets=assets)
    with serve(game) as server:
        page = browser.new_page(viewport={"width": 800, "height": 600})
        page.goto(server.url)
        page.wait_for_selector("html[data-tickwire=live]")
        runs = {change: partial(page.evaluate, _TIME, change) for change in (how, "")}
        changing, still = interleave(rounds, runs).values()
        page.close()
    return Figure(name, "ms", changing, "unchanged", still)
