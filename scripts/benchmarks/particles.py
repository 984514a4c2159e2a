"""2,000 particles from an `Emitter`, beside a `Batch` of as many."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.figures import Figure, interleave, seconds_each
from tickwire import Batch, Emitter, Engine, Game, Room, Scaling
from tickwire.protocol import client, driver
from tickwire.testing import serve
from tickwire.testing.chromium import launch_chromium

COUNT, TICKS, ROUNDS = 2000, 600, 7
_DRAW = """() => {
  const { renderer } = tickwire;
  const began = performance.now();
  for (let i = 0; i < 20; i++) {
    renderer.draw();
    renderer.canvas.getContext("2d").getImageData(0, 0, 1, 1);
  }
  return (performance.now() - began) / 20;
}"""


def _emitter(engine: Engine) -> None:
    Emitter(
        engine.scene,
        position=(180, 320),
        rate=COUNT / 2,
        lifetime=2,
        speed=(0, 80),
        shape="square",
        size=4,
        alpha_curve=[1, 0],
    ).skip(2)


def _batch(engine: Engine) -> None:
    batch = Batch(engine.scene, COUNT, position=(180, 320), size=(4, 4))
    velocities = np.random.default_rng(0).uniform(-60, 60, (COUNT, 2))
    births = np.linspace(0, 2, COUNT)

    def move() -> None:
        ages = (engine.time + births) % 2
        batch.positions, batch.alphas = velocities * ages[:, None], 1 - ages / 2

    engine.on_update.add("move", move)


GAMES = {
    name: Game(setup, canvas=(360, 640), scaling=Scaling.LETTERBOX)
    for name, setup in {"Emitter": _emitter, "Batch": _batch}.items()
}


def _ticker(game: Game, sizes: list[int]) -> Callable[[], None]:
    room = Room(game)
    room.receive(1, driver.Join())

    def tick() -> None:
        room.step(1 / 60)
        sizes.extend(len(out.data) for out in room.drain() if isinstance(out, driver.Send))
        room.receive(1, client.Ack(len(sizes)))

    tick()
    return tick


def measure(quick: bool) -> Iterator[Figure]:
    rounds, drawing = 1 if quick else ROUNDS, {}
    sizes: dict[str, list[int]] = {name: [] for name in GAMES}
    runs = {n: partial(seconds_each, _ticker(game, sizes[n]), TICKS) for n, game in GAMES.items()}
    seconds = interleave(rounds, runs)
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(viewport={"width": 360, "height": 640})
        for name, game in GAMES.items():
            with serve(game) as server:
                page.goto(server.url)
                page.wait_for_function("window.tickwire?.live")
                drawing[name] = [page.evaluate(_DRAW) for _ in range(rounds)]
    for what, unit, got in [
        ("CPU per tick", "µs", {name: [s * 1e6 for s in seconds[name]] for name in GAMES}),
        ("Traffic", "B/s", {name: [sum(sizes[name][1:]) * 60 / TICKS / rounds] for name in GAMES}),
        ("Drawing", "ms", drawing),
    ]:
        yield Figure(f"{what}, 2,000 particles", unit, got["Emitter"], "a Batch", got["Batch"])
