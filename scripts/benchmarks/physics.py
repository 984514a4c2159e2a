"""A tick with 200 awake 2D bodies, beside pymunk stepping the same world alone."""

import math
from collections.abc import Callable
from functools import partial

import pymunk

from benchmarks.figures import interleave, seconds_each
from tickwire import Body2D, BodyType, Engine, Game, Object, Room, Sprite
from tickwire.physics.world import SUB_STEPS
from tickwire.protocol import client, driver

SIDE = 20
CRATES = [(n % 16 * 24 - 180 + n // 16, n // 16 * 24 - 180) for n in range(200)]
DRUM = [
    ((0, -260), (560, 40)),
    ((0, 260), (560, 40)),
    ((-260, 0), (40, 560)),
    ((260, 0), (40, 560)),
]
"""The centre and size of each wall of a square drum. It turns, so every crate keeps moving."""
RADIANS_A_SECOND = 0.5
SETTLING_TICKS = 120


def measure(quick: bool) -> dict[str, list[float]]:
    """Samples of the CPU microseconds in one tick, under "tickwire" and "pymunk"."""
    room = Room(Game(_setup))
    ticks = {"tickwire": _room_tick(room), "pymunk": _bare_tick()}
    for tick in ticks.values():
        for _ in range(SETTLING_TICKS):
            tick()
    runs = {name: partial(seconds_each, tick, 30 if quick else 120) for name, tick in ticks.items()}
    samples = interleave(5 if quick else 11, runs)
    crates = [each for each in room.engine.scene.entities if isinstance(each, Sprite)]
    if not all(c.get_body_2d().awake and c.position.length() < 340 for c in crates):
        raise RuntimeError("A crate fell asleep or left the drum, so the figures would mislead.")
    return {name: [seconds * 1e6 for seconds in each] for name, each in samples.items()}


def _setup(engine: Engine) -> None:
    drum = Body2D(Object(engine.scene), BodyType.KINEMATIC)
    for center, size in DRUM:
        drum.create_centered_box_shape(*size, center)
    drum.angular_velocity = math.degrees(RADIANS_A_SECOND)
    for place in CRATES:
        crate = Sprite(engine.scene, position=place, size=(SIDE, SIDE), pivot=(0.5, 0.5))
        Body2D(crate, BodyType.DYNAMIC)


def _room_tick(room: Room) -> Callable[[], None]:
    """Everything up to the bytes for one player, who confirms each frame."""
    room.receive(1, driver.Join())
    frames = 0

    def tick() -> None:
        nonlocal frames
        room.step(1 / 60)
        frames += len(room.drain())
        room.receive(1, client.Ack(frames))

    return tick


def _bare_tick() -> Callable[[], None]:
    """With Tickwire's own tolerances, so that both sides have as many contacts to solve."""
    space = pymunk.Space()
    space.gravity = (0, -9.81 * 64)
    space.collision_slop, space.collision_bias = 0.004 * 64, 0.75**240
    drum = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
    drum.angular_velocity = RADIANS_A_SECOND
    space.add(drum)
    for (x, y), (width, height) in DRUM:
        box = pymunk.BB(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        space.add(pymunk.Poly.create_box_bb(drum, box))
    for place in CRATES:
        crate = pymunk.Body()
        crate.position = place
        shape = pymunk.Poly.create_box(crate, (SIDE, SIDE))
        shape.density = 1 / 64**2
        space.add(crate, shape)
    for each in space.shapes:
        each.friction = 0.6**0.5

    def tick() -> None:
        for _ in range(SUB_STEPS):
            space.step(1 / 60 / SUB_STEPS)

    return tick
