"""A map of 500 by 500 tiles: its bytes, the time to load it, and the time to draw it."""

import base64
import tempfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.figures import Figure, interleave, seconds_each
from tickwire import Engine, Game, Room, Scaling, TileMap
from tickwire.protocol.driver import Join, Send
from tickwire.testing import serve
from tickwire.testing.chromium import launch_chromium

_MAP = """<map orientation="orthogonal" width="{0}" height="{0}" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>
<layer name="ground" width="{0}" height="{0}">
<data encoding="base64" compression="zlib">{1}</data></layer></map>"""

# Reading a pixel back makes the browser finish drawing, so both sides pay for their pixels.
_TIME_SCROLLING = """(bare) => {
  const { renderer, world, assets } = tickwire;
  const ctx = renderer.canvas.getContext("2d");
  const [[map], image] = [world.nodes(), assets.image("tiles.png")];
  const plain = () => {
    ctx.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    ctx.imageSmoothingEnabled = false;
    ctx.fillRect(0, 0, 360, 640);
    for (let y = map.y % 16; y < 640; y += 16) {
      for (let x = map.x % 16; x < 360; x += 16) ctx.drawImage(image, 0, 0, 16, 16, x, y, 16, 16);
    }
  };
  const began = performance.now();
  for (let i = 0; i < 100; i++) {
    map.x = map.y = -3 * i;
    if (bare) plain();
    else renderer.draw();
    ctx.getImageData(0, 0, 1, 1);
  }
  return (performance.now() - began) / 100;
}"""

# A changed plan makes the page unpack the layer and paint the screen anew.
_TIME_FIRST_DRAWING = """() => {
  const { renderer, world } = tickwire;
  const [, layer] = world.nodes();
  world.emit("changed", layer, { plan: layer.plan });
  const began = performance.now();
  renderer.draw();
  renderer.canvas.getContext("2d").getImageData(0, 0, 1, 1);
  return performance.now() - began;
}"""


def measure(quick: bool) -> Iterator[Figure]:
    rounds = 3 if quick else 7
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        Image.effect_noise((64, 64), 60).save(folder / "tiles.png")
        for side in (64, 500):
            (folder / f"{side}.tmx").write_text(_caves(side))
        yield from _serving(folder, rounds)
        with sync_playwright() as playwright:
            yield from _drawing(launch_chromium(playwright), folder, rounds)


def _caves(side: int) -> str:
    """Two thirds rock, of which nearly half is one of 15 variants, scattered at random."""
    chance = np.random.default_rng(0)
    coarse = Image.fromarray(chance.random((side // 8 + 1,) * 2, np.float32))
    rock = np.asarray(coarse.resize((side, side), Image.Resampling.BICUBIC)) > 0.4
    cells = rock * (chance.choice(16, (side, side), p=[0.55] + [0.03] * 15) + 1)
    packed = zlib.compress(cells.astype("<u4").tobytes())
    return _MAP.format(side, base64.b64encode(packed).decode())


def _game(folder: Path, side: int = 500, solid: str | None = None) -> Game:
    def setup(engine: Engine) -> None:
        TileMap(engine.scene, f"{side}.tmx", solid)

    return Game(setup, canvas=(360, 640), scaling=Scaling.LETTERBOX, assets=folder)


def _first_bytes(game: Game) -> int:
    room = Room(game)
    room.receive(1, Join(version=2))
    room.step(1 / 60)
    return sum(len(output.data) for output in room.drain() if isinstance(output, Send))


def _serving(folder: Path, rounds: int) -> Iterator[Figure]:
    game, solid = _game(folder), _game(folder, solid="ground")
    size = [(folder / "500.tmx").stat().st_size / 1000]
    yield Figure("Large map on the wire", "kB", [_first_bytes(game) / 1000], "its file", size)

    engine = Engine(assets=folder)
    ground = TileMap(engine.scene, "500.tmx", "ground").layers[0]
    edges = len(ground.get_body_2d().shapes)

    def dig() -> None:
        ground.set_tile(250, 250, 0 if ground.get_tile(250, 250) else 1)
        engine.system_draw(1 / 60)

    _first_bytes(solid)
    actions: dict[str, Callable[[], object]] = {
        "Reading it and opening the first room": lambda: _first_bytes(_game(folder)),
        "Opening a later room": partial(_first_bytes, game),
        f"Opening a later room with it solid ({edges:,} edges)": partial(_first_bytes, solid),
        "A frame that changes one solid tile": dig,
    }
    for name, action in actions.items():
        yield Figure(name, "ms", [1000 * seconds_each(action, 2) for _ in range(rounds)])


def _drawing(browser: Browser, folder: Path, rounds: int) -> Iterator[Figure]:
    def opened(side: int) -> Page:
        page = browser.new_page(viewport={"width": 360, "height": 640}, device_scale_factor=2)
        with serve(_game(folder, side)) as server:
            page.goto(server.url)
            page.wait_for_selector("html[data-tickwire=live]")
            page.evaluate("tickwire.connection.close()")
        return page

    large, small = opened(500), opened(64)
    first = [large.evaluate(_TIME_FIRST_DRAWING) for _ in range(rounds)]
    yield Figure("Unpacking it and drawing the first screen", "ms", first)
    runs = {
        "large": partial(large.evaluate, _TIME_SCROLLING, False),
        "small": partial(small.evaluate, _TIME_SCROLLING, False),
        "bare": partial(large.evaluate, _TIME_SCROLLING, True),
    }
    ours, little, bare = interleave(rounds, runs).values()
    yield Figure("Drawing it while it scrolls", "ms", ours, "a 64 by 64 map", little, 1.3)
    yield Figure("Drawing it while it scrolls", "ms", ours, "a call for each tile", bare)
