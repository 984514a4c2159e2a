"""What a 2D joint asks of the solver, in scene points, degrees and SI units."""

from __future__ import annotations

import math
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from tickwire.geometry import Vector2


class Joint2DType(IntEnum):
    """Box2D's names: a pin is `REVOLUTE`, and a slider is `PRISMATIC`."""

    DISTANCE = 0
    REVOLUTE = 1
    PRISMATIC = 2
    MOUSE = 3
    WHEEL = 4
    WELD = 5
    MOTOR = 6
    SPRING = 7


class Layout(NamedTuple):
    """How two bodies are joined. Each anchor is in its object's coordinates, before scaling."""

    type: Joint2DType
    anchor_a: Vector2
    anchor_b: Vector2
    axis: Vector2
    """A unit vector that turns with A."""
    angle: float
    """B's angle less A's, when they were joined."""


@dataclass
class Tuning:
    """The settings that a game may change afterwards. `Joint2D` describes each."""

    limits: tuple[float, float] | None = None
    motor_speed: float | None = None
    max_motor_force: float = 1000.0
    length: float = 0.0
    frequency: float = 2.0
    damping_ratio: float = 0.3
    target: Vector2 = Vector2()  # noqa: RUF009
    break_force: float = math.inf
    break_torque: float = math.inf
    collide_connected: bool = False
