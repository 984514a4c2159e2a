"""Piles of 200 bodies, changed at random from inside every callback."""

import hashlib
import math
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from tests.physics.yard import Yard
from tickwire import BodyType

FLAGS = ("contact_events", "enable_hit_events", "pre_solve_events")


class Chaos(Yard):
    def __init__(self, seed):
        super().__init__()
        self.random = Random(seed)
        self.log = []
        self.open = set()
        self.floor(contact_events=True)
        for x in (-210, 210):
            self.box("wall", (x, 500), (20, 1000), BodyType.STATIC)
        self.bodies = [self.spawn((n % 20 * 19 - 190, 9 + n // 20 * 19)) for n in range(200)]
        for n in range(12):  # Stacks to the side, which sleep until something disturbs them.
            self.bodies += [self.box("debris", (300 + 40 * n, y), (18, 18)) for y in (9, 27)]
        for kind in ("contact", "sensor_contact"):
            self.subscribe(f"begin_{kind}_2d", lambda pair, kind=kind: self.begin((kind, *pair)))
            self.subscribe(
                f"end_{kind}_2d", lambda pair, kind=kind: self.open.remove((kind, *pair))
            )
        for name in ("hit_contact_2d", "should_collide_2d", "pre_solve_2d"):
            self.subscribe(name, lambda pair: None)
        for event in (self.engine.on_fixed_update, self.engine.on_update):
            event.add("meddle", lambda: self.meddle(self.random.choice(self.bodies)))

    def begin(self, pair):
        assert pair not in self.open
        self.open.add(pair)

    def subscribe(self, name, keep_books):
        def meddle(a, shape_a, b, shape_b, *details):
            if self.random.random() < (0.02 if name == "pre_solve_2d" else 0.15):
                self.meddle(self.random.choice((a, b, self.random.choice(self.bodies))))
            return self.random.random() < 0.98

        def note(a, shape_a, b, shape_b, *details):
            self.log.append((name, a.entity, shape_a, b.entity, shape_b, details))
            keep_books((a, shape_a, b, shape_b))
            return True

        getattr(self.physics, name).add("meddle", meddle)
        getattr(self.physics, name).add("note", note)

    def spot(self):
        return self.random.uniform(-190, 190), self.random.uniform(0, 250)

    def spawn(self, at):
        options = {flag: self.random.random() < 0.2 for flag in FLAGS}
        options |= {"restitution": self.random.choice((0, 0, 0.3, 0.6))}
        if self.random.random() < 0.5:
            return self.ball("debris", at, 9, **options)
        return self.box("debris", at, (18, 18), **options)

    def meddle(self, body):
        if not body.alive or body.object.name != "debris" or not self.scene.alive:
            return
        pick = self.random.choice
        shape = pick(body.shapes) if body.shapes else None
        flag = pick((*FLAGS, "sensor"))
        deeds = [
            body.destroy,
            body.object.destroy,
            body.load,
            body.remove_all_shapes,
            lambda: self.bodies.extend(self.spawn(self.spot()) for _ in range(3)),
            lambda: body.create_chain_shape([(-9, 0), (0, 9), (9, 0)], contact_events=True),
            lambda: body.create_capsule_shape((-5, 0), (5, 0), 4, sensor=True),
            lambda: setattr(body, "position", self.spot()),
            lambda: setattr(body.object, "position", self.spot()),
            lambda: setattr(body.object, "scale", pick((0.5, (-1, 1)))),
            lambda: setattr(body, "linear_velocity", self.spot()),
            lambda: setattr(body, "type", pick(list(BodyType))),
            lambda: setattr(
                body, pick(("enabled", "awake", "fixed_rotation")), pick((True, False))
            ),
            lambda: shape and setattr(shape, flag, not getattr(shape, flag)),
            lambda: body.apply_force((0, 5), self.spot()),
            lambda: body.apply_linear_impulse_to_center((0.1, 0)),
            lambda: self.log.append((len(body.contacts), body.mass)),
            lambda: self.log.append(repr(self.physics.ray_cast_2d(self.spot(), self.spot()))),
        ]
        pick(deeds)()

    def fingerprint(self):
        poses = [(body.position, body.angle) for body in self.bodies if body.alive]
        assert all(math.isfinite(x + y + angle) for (x, y), angle in poses)
        return hashlib.sha256(repr((self.log, poses)).encode()).hexdigest()


def run(seed, frames=45):
    chaos = Chaos(seed)
    for _ in range(frames):
        chaos.step(dt=chaos.random.choice((1 / 60, 1 / 60, 1 / 25, 1 / 200)))
    return chaos


@pytest.mark.parametrize("seed", range(3))
def test_every_begin_gets_one_end_whatever_the_handlers_do(seed):
    chaos = run(seed)
    chaos.fingerprint()
    assert chaos.open
    chaos.physics.pre_solve_2d.add("destroy", lambda *args: chaos.scene.destroy())
    chaos.step(3)
    assert not chaos.scene.alive
    assert chaos.open == set()
    fired = Counter(entry[0] for entry in chaos.log)
    assert all(fired[name] > 10 for name in chaos.physics.__events__ if name.endswith("_2d"))


def test_another_process_gets_the_same_events_and_poses():
    program = "from tests.physics.test_chaos import run; print(run(7).fingerprint())"
    root = Path(__file__).parents[2]
    other = subprocess.check_output([sys.executable, "-c", program], cwd=root, timeout=120)
    assert other.decode().strip() == run(7).fingerprint()
