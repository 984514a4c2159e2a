"""Starfall's colours, its sky, and its sparks."""

import numpy as np

from tickwire import AnchorPreset, Batch, Object, Point, Scene, Script, Sprite

TEXT, MUTED, RAISED = "#eef2ff", "#97a3c7", "#222b4a"
CYAN, PINK, AMBER, GREEN = "#4cc9f0", "#f72585", "#fbbf24", "#4ade80"
VIOLET = "#a78bfa"


def glow(parent: Object, size: float, color: str, alpha: float = 0.6) -> Sprite:
    return Sprite(
        parent.scene,
        "glow.png",
        parent=parent,
        size=(size, size),
        pivot=(0.5, 0.5),
        color=color,
        alpha=alpha,
    )


def sky(scene: Scene) -> None:
    """Nebulae and stars. They stand still, so they cost nothing after the first frame."""
    middle = Object(scene, anchor_preset=AnchorPreset.CENTER, z=-1)
    glow(middle, 700, "#4338ca", 0.5).position = (-150, -170)
    glow(middle, 620, "#be185d", 0.3).position = (190, 190)
    chance = np.random.default_rng(7)
    stars = Batch(scene, 260, size=(1.6, 1.6), parent=middle)
    stars.positions = chance.uniform(-500, 500, (260, 2))
    stars.scales = chance.uniform(0.6, 1.4, 260)
    stars.alphas = chance.uniform(0.15, 0.8, 260)


class Sparks(Script):
    """Bursts of one colour, all in one Batch."""

    def __init__(self, scene: Scene, color: str) -> None:
        self.batch = Batch(scene, 120, size=(5, 5), color=color, z=2)
        super().__init__(self.batch)
        self.batch.count = 0
        self.velocities = np.zeros((self.batch.capacity, 2))
        self.chance = np.random.default_rng(self.engine.random.getrandbits(32))
        self.register_engine_event("on_update")

    def burst(self, at: Point, count: int) -> None:
        batch = self.batch
        new = slice(batch.count, min(batch.capacity, batch.count + count))
        batch.count = new.stop
        batch.positions[new] = at
        batch.alphas[new] = self.chance.uniform(0.6, 1, new.stop - new.start)
        self.velocities[new] = self.chance.normal(0, 130, (new.stop - new.start, 2))

    def on_update(self) -> None:
        batch, dt = self.batch, self.engine.deltatime
        if batch.count:
            alive = np.flatnonzero(batch.alphas[: batch.count] > 0)
            count = batch.count = len(alive)
            self.velocities[:count] = self.velocities[alive] * 0.05**dt
            batch.positions[:count] = batch.positions[alive] + self.velocities[:count] * dt
            batch.alphas[:count] = batch.alphas[alive] - 1.6 * dt
