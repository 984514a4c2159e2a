"""The benchmark's game. `node/colyseus.mjs` and `lua/main.lua` follow the same rules.

Each tick, every STRIDE-th object gets a new x, y and rotation. A touch moves a marker. In the "mix"
style, nine rooms in ten only wait for touches.
"""

import os
from itertools import count
from math import cos, pi, sin

import numpy as np

from tickwire import Batch, Engine, Game, Scaling, Sprite

OBJECTS = int(os.environ.get("BENCH_OBJECTS", "200"))
STRIDE = int(os.environ.get("BENCH_STRIDE", "4"))
STYLE = os.environ.get("BENCH_STYLE")
RADIANS = pi / 180
OPENED = count()


def orbit(engine: Engine, objects: int = OBJECTS, stride: int = STRIDE) -> None:
    marker = Sprite(engine.scene, size=(40, 40), color="red")
    sprites = [Sprite(engine.scene, size=(8, 8)) for _ in range(objects)]
    tick = 0

    def update() -> None:
        nonlocal tick
        tick += 1
        for i in range(0, objects, stride):
            sprite, degrees = sprites[i], (tick + i) % 360
            angle = degrees * RADIANS
            sprite.set_pose(400 + 300 * cos(angle), 300 + 200 * sin(angle), degrees)

    def update_by_property() -> None:
        nonlocal tick
        tick += 1
        for i in range(0, objects, stride):
            sprite, degrees = sprites[i], (tick + i) % 360
            angle = degrees * RADIANS
            sprite.position = (400 + 300 * cos(angle), 300 + 200 * sin(angle))
            sprite.rotation = degrees

    engine.on_touch_start.add("mark", lambda pointer, x, y: setattr(marker, "x", x))
    if STYLE == "ticking":
        engine.on_update.add("nothing", lambda: None)
    elif stride and (STYLE != "mix" or next(OPENED) % 10 == 0):
        engine.on_update.add("orbit", update_by_property if STYLE == "properties" else update)


def orbit_in_bulk(engine: Engine) -> None:
    batch = Batch(engine.scene, OBJECTS, size=(8, 8))
    index = np.arange(OBJECTS, dtype=np.int32)

    def update() -> None:
        degrees = ((index + engine.frame_count) % 360).astype(np.float32)
        angle = degrees * RADIANS
        batch.positions[:, 0] = 400 + 300 * np.cos(angle)
        batch.positions[:, 1] = 300 + 200 * np.sin(angle)
        batch.rotations = degrees

    engine.on_update.add("orbit", update)


game = Game(
    orbit_in_bulk if STYLE == "batch" else orbit,
    canvas=(800, 600),
    scaling=Scaling.LETTERBOX,
    max_players=int(os.environ.get("BENCH_SEATS", "1")),
)
