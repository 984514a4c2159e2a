"""What a page is told of particles: how each is born, and how it changes with age."""

from __future__ import annotations

import struct
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from tickwire.geometry import checks

MAX_PARTICLES = 20_000
MAX_RATE = 100_000
MAX_LIFETIME = 3600
MAX_STOPS = 256
MAX_FRAMES = 1024
_LARGEST = 1e9
_SAMPLES = 64

Span = tuple[float, float]
"""Each particle takes a random number between these two."""
Corners = tuple[float, float, float, float]
"""Each particle takes a random vector between (x, y) and (x, y)."""
Area = Literal["box", "disc", "sphere", "hemisphere", "circle", "cone"]
"""The last four are solids and a level disc, seen from the front."""


def amount(value: float) -> float:
    if abs(checks.number(value)) > _LARGEST:
        raise ValueError(f"expected a number within ±{_LARGEST:,.0f}, not {value!r}")
    return float(value)


def up_to(most: float) -> Callable[[float], float]:
    def check(value: float) -> float:
        if not 0 <= checks.number(value) <= most:
            raise ValueError(f"expected 0 to {most:,.0f}, not {value!r}")
        return float(value)

    return check


def particle_count(value: float) -> int:
    return int(up_to(MAX_PARTICLES)(value))


class Track(NamedTuple):
    """Values along a time from 0 to 1, which is a particle's life unless there is a `window`."""

    rows: bytes
    """In float32: a time, and then the `width` numbers of the value at that time."""
    width: int
    window: Span | None = None
    """The ages, in seconds, at which the track begins and ends."""

    @classmethod
    def through(cls, stops: Iterable[tuple[float, Sequence[float]]]) -> Track:
        rows = [(time, *map(amount, value)) for time, value in sorted(stops, key=lambda s: s[0])]
        if not 1 <= len(rows) <= MAX_STOPS:
            raise ValueError(f"expected 1 to {MAX_STOPS} values, not {len(rows)}")
        return cls(b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows), len(rows[0]) - 1)

    @classmethod
    def sampled(cls, curve: Callable[[float], Sequence[float]]) -> Track:
        return cls.through((n / _SAMPLES, curve(n / _SAMPLES)) for n in range(_SAMPLES + 1))


class Plan(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Lengths are in the source's coordinates, angles in degrees and times in seconds."""

    seed: int = 0
    most: int = 0
    """While this many are alive, no more are born."""
    local: bool = False
    """Whether particles go on moving with their source after birth."""
    rigid: bool = False
    """Whether the source's scale affects only where they are born, and `acceleration` turns with
    it. Otherwise the scale affects everything but `acceleration`, which keeps the scene's axes."""
    life: Span = (1, 1)
    area: Area = "box"
    corners: Corners = (0, 0, 0, 0)
    radius: Span = (0, 0)
    cone: tuple[float, float] = (0, 0)
    """The angle between its axis and its side, and its height."""
    velocity: Corners = (0, 0, 0, 0)
    speed: Span = (0, 0)
    direction: Span = (0, 360)
    acceleration: Corners = (0, 0, 0, 0)
    drag: float = 0
    size: Span | None = None
    scale: Corners = (1, 1, 1, 1)
    rotation: Span = (0, 0)
    spin: Span = (0, 0)
    alpha: Span = (1, 1)
    colors: tuple[int, ...] = (0xFFFFFFFF,)
    mix: Literal["pick", "blend", "channels"] = "pick"
    """Takes one of `colors`, a colour between the two, or each channel from between the two."""
    frames: tuple[Corners, ...] = ()
    """Parts of the texture, of which each particle takes one. Up to 1, they are in fractions."""
    reel: tuple[Corners, ...] = ()
    """The parts that the "frame" modifier moves through."""
    curves: dict[str, Track] = {}
    """These multiply "speed", "size", "alpha" and "color", and add to "rotation"."""
    modifiers: dict[str, Track] = {}
    """These replace "position", "velocity", "acceleration", "size", "scale", "rotation", "alpha",
    "color" and "frame", from the start of their windows."""
