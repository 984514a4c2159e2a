"""Doriax's `Particles`, with its initializers and modifiers."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from tickwire.actions import EaseType
from tickwire.actions.curves import CURVES
from tickwire.draw.particles.plan import (
    MAX_FRAMES,
    MAX_LIFETIME,
    MAX_RATE,
    MAX_STOPS,
    Track,
    amount,
    particle_count,
    up_to,
)
from tickwire.geometry import Color, checks
from tickwire.lua.conventions import inert, itself
from tickwire.lua.particles import Particles, TimedBurst
from tickwire.lua.rows import Class, Enum, Method, Property

Numbers = Callable[[Any], Sequence[float]]

_AREAS = {name: name.lower() for name in ("Box", "Sphere", "Hemisphere", "Circle", "Cone")}
_WINDOW = "fromTime: number, toTime: number"
_EASE = "ease: EaseType|function?"
_LENGTH = up_to(1e9)


def degrees(rotation: Sequence[float] | float) -> float:
    """An angle, or how far a quaternion turns about z."""
    if isinstance(rotation, float | int):
        return amount(rotation)
    return math.degrees(2 * math.atan2(rotation[3], rotation[0]))


def _plane(vector: Sequence[float] | float) -> Sequence[float]:
    return [*map(amount, (vector, vector) if isinstance(vector, float) else vector[:2])]


def _rgb(color: Any) -> Color:
    return Color.of(color)._replace(a=1.0)


def _one(check: Callable[[Any], float]) -> Numbers:
    return lambda value: [check(value)]


def _initializer(name: str, kind: str, field: str, numbers: Numbers, **also: Any) -> Method:
    def initialize(particles: Particles, low: Any, high: Any = None) -> None:
        ends = (low, low if high is None else high)
        given = [n for end in ends for n in checks.checked(f"set{name}Initializer", numbers, end)]
        particles.__core__.set(
            **{field: tuple(sorted(given) if field == "life" else given)}, **also
        )

    return Method(f"set{name}Initializer(min: {kind}, max: {kind}?)", initialize)


def _modify(
    particles: Particles,
    track: str,
    window: tuple[float, float],
    ends: tuple[Sequence[float], Sequence[float]],
    ease: EaseType | Callable[[float], float] | None,
) -> None:
    """A window with no length removes the modifier."""
    node = particles.__core__
    others = {name: each for name, each in node.plan.modifiers.items() if name != track}
    if amount(window[0]) >= amount(window[1]):
        return node.set(modifiers=others)
    curve = ease if callable(ease) else CURVES.get(ease or EaseType.LINEAR)

    def between(time: float) -> list[float]:
        share = checks.checked("a modifier's ease", checks.number, curve(time) if curve else time)
        return [start + (end - start) * share for start, end in zip(*ends, strict=True)]

    straight = curve is CURVES[EaseType.LINEAR]
    made = Track.through(enumerate(ends)) if straight else Track.sampled(between)
    return node.set(modifiers=others | {track: made._replace(window=window)})


def _modifier(name: str, kind: str, numbers: Numbers) -> Method:
    def modify(
        particles: Particles, begin: float, end: float, start: Any, finish: Any, ease: Any = None
    ) -> None:
        _modify(particles, name.lower(), (begin, end), (numbers(start), numbers(finish)), ease)

    return Method(f"set{name}Modifier({_WINDOW}, from: {kind}, to: {kind}, {_EASE})", modify)


def _frame_ids(ids: Sequence[int]) -> list[int]:
    if len(ids[: MAX_FRAMES + 1]) > MAX_FRAMES:
        raise ValueError(f"Particles take at most {MAX_FRAMES} frames.")
    return list(ids)


def _choose_frames(particles: Particles, first: Any, last: int | None = None) -> None:
    particles.__core__.frames = _frame_ids(first if last is None else range(first, last + 1))


def _play_frames(
    particles: Particles, begin: float, end: float, ids: list[int], ease: Any = None
) -> None:
    reel = _frame_ids(ids)
    _modify(particles, "frame", (begin, end), ([0], [1]), ease)
    particles.__core__.reel = reel


def _round(name: str) -> Method:
    def initialize(particles: Particles, radius: float, inner: float = 0.0) -> None:
        span = min(_LENGTH(inner), _LENGTH(radius)), radius
        particles.__core__.set(area=_AREAS[name], radius=span)

    return Method(f"set{name}PositionInitializer(radius: number, innerRadius: number?)", initialize)


def _cone(particles: Particles, angle: float, height: float) -> None:
    particles.__core__.set(area="cone", cone=(min(89, _LENGTH(angle)), _LENGTH(height)))


def _burst(time: float, fewest: float, most: float | None = None) -> TimedBurst:
    counts = [checks.checked("a burst's count", particle_count, n) for n in (fewest, most or 0)]
    return TimedBurst(checks.checked("a burst's time", _LENGTH, time), counts[0], max(counts))


def _set_bursts(particles: Particles, bursts: list[TimedBurst]) -> None:
    if len(bursts) > MAX_STOPS:
        raise ValueError(f"Particles take at most {MAX_STOPS} bursts.")
    particles.__core__.bursts = bursts


def _set_gradient(particles: Particles, stops: Sequence[tuple[float, Any]]) -> None:
    if len(stops) > MAX_STOPS:
        raise ValueError(f"A gradient has at most {MAX_STOPS} stops.")
    particles.__core__.gradient = tuple((checks.fraction(at), _rgb(color)) for at, color in stops)


def _fields(records: list[Any], *names: str) -> list[Any]:
    if not all(isinstance(each, dict) and each.keys() >= {*names[:2]} for each in records):
        raise TypeError(f"expected a list of tables with the fields {', '.join(names)}")
    return [tuple(map(each.get, names)) for each in records]


def _of_plan(signature: str, field: str, check: Callable[[Any], Any] = lambda it: it) -> Property:
    name = signature.partition(":")[0]
    return Property(
        signature,
        lambda particles: getattr(particles.__core__.plan, field),
        lambda particles, value: particles.__core__.set(
            **{field: checks.checked(name, check, value)}
        ),
    )


def _set_rate(particles: Particles, rate: float) -> None:
    particles.__core__.rate = checks.checked("rate", up_to(MAX_RATE), rate)


_PARTICLES = [
    Method("reset()", "__core__.reset", doc="Removes the particles, and rewinds the bursts."),
    Property("rate: Length", "__core__.rate", _set_rate, doc="Births a second."),
    Property("emitter: boolean", "__core__.emitter", doc="Starting turns it on."),
    Property("loop: boolean", "__core__.loop", doc="If false, it emits `maxParticles` and stops."),
    _of_plan("maxParticles: integer", "most", particle_count),
    _of_plan("localSpace: boolean", "local"),
    _of_plan("emitterShape: ParticleEmitterShape", "area"),
    inert("maxPerUpdate: integer", 100),
    _initializer("Life", "number", "life", _one(up_to(MAX_LIFETIME))),
    _initializer("Position", "Vector3", "corners", _plane, area="box"),
    *map(_round, ("Sphere", "Hemisphere", "Circle")),
    Method("setConePositionInitializer(degrees: number, height: number)", _cone),
    _modifier("Position", "Vector3", _plane),
    _initializer("Velocity", "Vector3", "velocity", _plane),
    _modifier("Velocity", "Vector3", _plane),
    _initializer("Acceleration", "Vector3", "acceleration", _plane),
    _modifier("Acceleration", "Vector3", _plane),
    _initializer("Color", "Color", "colors", lambda color: [_rgb(color).packed()]),
    _modifier("Color", "Color", _rgb),
    _initializer("Alpha", "number", "alpha", _one(amount)),
    _modifier("Alpha", "number", _one(amount)),
    _initializer("Size", "number", "size", _one(_LENGTH)),
    _modifier("Size", "number", _one(_LENGTH)),
    _initializer("Rotation", "Quaternion|Angle", "rotation", _one(degrees)),
    _modifier("Rotation", "Quaternion|Angle", _one(degrees)),
    _initializer("Scale", "Vector3|number", "scale", _plane),
    _modifier("Scale", "Vector3|number", _plane),
    *(
        Method(f"{name}({given})", _choose_frames)
        for name in (
            "setSpriteInitializer",
            "setSpriteIntializer",
        )  # Doriax spells it the second way.
        for given in ("frames: integer[]", "first: integer, last: integer")
    ),
    Method(f"setSpriteModifier({_WINDOW}, frames: integer[], {_EASE})", _play_frames),
    Method(
        "addBurst(time: number, minCount: integer, maxCount: integer?)",
        lambda it, *burst: _set_bursts(it, [*it.__core__.bursts, _burst(*burst)]),
    ),
    Method(
        "setBursts(bursts: any[])",
        lambda it, bursts: _set_bursts(
            it, [_burst(*each) for each in _fields(bursts, "time", "minCount", "maxCount")]
        ),
        doc="Each is a table with `time`, `minCount` and `maxCount`.",
    ),
    Method("clearBursts()", lambda it: _set_bursts(it, [])),
    Method(
        "addColorGradientStop(share: number, color: Color)",
        lambda it, *stop: _set_gradient(it, [*it.__core__.gradient, stop]),
        doc="`share` is of a particle's life. A gradient replaces the colour modifier.",
    ),
    Method(
        "setColorGradient(stops: any[])",
        lambda it, stops: _set_gradient(it, _fields(stops, "time", "color")),
        doc="Each is a table with `time` and `color`.",
    ),
    Method("clearColorGradient()", lambda it: _set_gradient(it, [])),
    Method(
        "setColorGradientUseSRGB(useSRGB: boolean)",
        lambda it, use: setattr(it.__core__, "gradient_in_srgb", use),
    ),
    itself("Particles"),
]

TABLE = [
    Class(
        "Particles",
        Particles,
        _PARTICLES,
        base="Action",
        doc="Its target is a `Points` or a `Sprite`. A modifier's times are a particle's ages.",
    ),
    Enum("ParticleEmitterShape", _AREAS),
]
