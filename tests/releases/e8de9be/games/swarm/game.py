"""Batches: a plain one, one that is scaled and moved, and a child, under a camera that zooms."""

import numpy as np

from tickwire import Batch, Camera, CameraType, Engine, Game, Key, Object, Text, tween


def setup(engine: Engine) -> None:
    scene, chance = engine.scene, engine.random
    camera = scene.camera = Camera(scene, CameraType.UI)
    snow = Batch(scene, 24, size=(3, 3))
    bees = Batch(scene, 12, "sheet.png", position=(100, 200))
    hive = Object(scene, position=(200, 400))
    brood = Batch(scene, 8, size=(4, 4), color="gold", parent=hive)
    still = Batch(scene, 4, size=(6, 6))
    for batch in (snow, bees, brood, still):
        batch.positions = [(chance.uniform(0, 99), chance.uniform(0, 99)) for _ in batch.positions]
    label = Text(scene, "Calm", position=(20, 20))

    def drift() -> None:
        snow.positions[:, 1] += 61 * engine.deltatime
        bees.positions[:, 0] += 7 * engine.deltatime
        bees.rotations += np.arange(12)
        brood.positions[::2] -= 0.3
        hive.rotation += 1

    def stir(pointer: int, x: float, y: float) -> None:
        tween(bees, 0.3, scale=2.5, position=(x, y))
        still.scale, still.position = (3, 3), (x + 0.3, y)
        snow.count = chance.randint(10, 20)
        snow.alphas = np.arange(24) / 24
        brood.scales[3] = 1.75
        label.text = "Stirred"
        engine.settings["flakes"] = snow.count

    def key(key: Key, repeat: bool, mods: int) -> None:
        if key == Key.Z:
            camera.zoom = 3 if camera.zoom == 1 else 1
        elif key == Key.F:
            snow.positions[:2] = [(9000, 5), (np.nan, 0)]
        elif key == Key.S:
            still.positions[0] = (50.06, 50.06)
            bees.scale = (1, 1)
        else:
            still.destroy()

    engine.on_update.add("drift", drift)
    engine.on_touch_start.add("stir", stir)
    engine.on_key_down.add("key", key)


game = Game(setup, canvas=(360, 640), name="swarm")
