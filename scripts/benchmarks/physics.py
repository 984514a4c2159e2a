"""A tick with 200 awake 2D bodies, beside pymunk stepping the same world alone."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import pymunk

from benchmarks.figures import Figure, interleave, seconds_each
from tickwire import Body2D, BodyType, Circle, Engine, Game, Object, Room, Sprite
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
BALLS = [
    ((n % 15 * 80, n // 15 * 80), (30 + 20 * math.cos(n), 20 * math.sin(n))) for n in range(200)
]
"""The place and velocity of each. They drift apart with no gravity."""
SETTLING_TICKS = 120


def measure(quick: bool) -> Iterator[Figure]:
    for name, setup, space, reach in [
        ("Tick with 200 crates in a turning drum", _setup, _bare_drum(), 340),
        ("Tick with 200 balls that rarely touch", _setup_balls, _bare_balls(), 4000),
    ]:
        room = Room(Game(setup))
        ticks: dict[str, Callable[[], None]] = {"tickwire": _room_tick(room)}
        ticks["pymunk"] = partial(_bare_tick, space)
        for tick in ticks.values():
            for _ in range(SETTLING_TICKS):
                tick()
        runs = {k: partial(seconds_each, tick, 30 if quick else 120) for k, tick in ticks.items()}
        samples = interleave(5 if quick else 11, runs).values()
        bodies = [each for each in room.engine.scene.entities if isinstance(each, Sprite | Circle)]
        if not all(b.get_body_2d().awake and b.position.length() < reach for b in bodies):
            raise RuntimeError("A body fell asleep or escaped, so the figures would mislead.")
        ours, theirs = ([seconds * 1e6 for seconds in each] for each in samples)
        yield Figure(name, "µs", ours, "pymunk", theirs, 2)


def _setup_balls(engine: Engine) -> None:
    engine.scene.physics.gravity_2d = (0, 0)
    for place, velocity in BALLS:
        body = Body2D(Circle(engine.scene, 6, position=place), BodyType.DYNAMIC)
        body.linear_velocity = velocity


def _bare_balls() -> pymunk.Space:
    space = _space()
    for place, velocity in BALLS:
        ball = pymunk.Body()
        ball.position, ball.velocity = place, velocity
        shape = pymunk.Circle(ball, 6)
        shape.density = 1 / 64**2
        space.add(ball, shape)
    return space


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


def _space() -> pymunk.Space:
    """With Tickwire's own settings, so that the solver has the same work on both sides."""
    space = pymunk.Space()
    space.collision_slop, space.collision_bias = 0.004 * 64, 0.75**240
    space.sleep_time_threshold, space.idle_speed_threshold = 0.5, 0.05 * 64
    return space


def _bare_drum() -> pymunk.Space:
    space = _space()
    space.gravity = (0, -9.81 * 64)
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
    return space


def _bare_tick(space: pymunk.Space) -> None:
    for _ in range(SUB_STEPS):
        space.step(1 / 60 / SUB_STEPS)
