"""What each level builds. A tower stands on y = 0."""

import colorsys
import math
from collections.abc import Iterator

from tickwire import Body3D, BodyType, Primitive, Scene

Bricks = Iterator[Primitive]


def brick(scene: Scene, x: float, y: float, z: float, turn: float = 0) -> Primitive:
    """Colours run round the wheel, from cyan at the foot."""
    color = colorsys.hsv_to_rgb((0.5 + y * 0.11) % 1, 0.6, 1)
    return Primitive(scene, name="brick", color=color, position=(x, y, z), rotation=(0, turn, 0))


def stack(scene: Scene) -> Bricks:
    for floor in range(9):
        for across in (-0.62, 0, 0.62):
            x, z = (across, 0) if floor % 2 else (0, across)
            made = brick(scene, x, 0.25 + floor * 0.5, z, 90 * (floor % 2))
            yield made.create_box(1.8, 0.5, 0.54)


def cans(scene: Scene) -> Bricks:
    for floor in range(5):
        for place in range(5 - floor):
            x = (place - (4 - floor) / 2) * 0.76
            yield brick(scene, x, 0.45 + floor * 0.9, 0).create_cylinder(0.35, 0.9)


def temple(scene: Scene) -> Bricks:
    for floor, reach in enumerate((1.0, 0.8, 0.6)):
        for x in (-reach, reach):
            for z in (-reach, reach):
                yield brick(scene, x, 0.55 + floor * 1.3, z).create_cylinder(0.2, 1.1)
            yield brick(scene, 0, 1.2 + floor * 1.3, x * 0.65).create_box(
                2 * reach + 0.5, 0.2, reach * 1.2
            )
    corners = [(x, 0, z) for x in (-0.6, 0.6) for z in (-0.6, 0.6)]
    yield brick(scene, 0, 3.9, 0).create_convex_hull([*corners, (0, 0.8, 0)])


def keep(scene: Scene) -> Bricks:
    for floor in range(7):
        for place in range(7):
            turn = (place + floor % 2 / 2) * 360 / 7
            x, z = (1.25 * part(math.radians(turn)) for part in (math.sin, math.cos))
            yield brick(scene, x, 0.3 + floor * 0.6, z, turn).create_box(0.92, 0.6, 0.5)


TOWERS = (stack, cans, temple, keep)


def build(scene: Scene, level: int) -> list[Body3D]:
    bricks = TOWERS[(level - 1) % len(TOWERS)](scene)
    return [Body3D(each, BodyType.DYNAMIC, mass=2, friction=0.4) for each in bricks]
