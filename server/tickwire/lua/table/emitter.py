"""Tickwire's own particles."""

from typing import Any

from tickwire.draw import Emitter
from tickwire.engine import Engine
from tickwire.geometry import Vector2
from tickwire.lua.rows import Class, Method, New, Property, snake_case
from tickwire.scene import Scene

_RANGES = "lifetime radius speed direction size particleAlpha particleRotation spin"
_CURVES = "speedCurve sizeCurve colorCurve alphaCurve rotationCurve"
_RENAMED = {"opacity": "alpha", "localSpace": "local"}
_PLANAR = ("position", "area", "gravity", "velocity", "sheet", "scale")


def _flat(value: Any) -> Any:
    """Drops the z of a Vector3, or of a list of them."""
    if isinstance(value, list):
        return [*map(_flat, value)]
    return Vector2(*value[:2]) if isinstance(value, tuple) else value


def _new(engine: Engine, scene: Scene, settings: dict[str, Any]) -> Emitter:
    named = {_RENAMED.get(key, snake_case(str(key))): value for key, value in settings.items()}
    return Emitter(scene, **{k: _flat(v) if k in _PLANAR else v for k, v in named.items()})


_EMITTER = [
    New("(scene: Scene, entity: Entity)", lambda engine, scene, found: found),
    New("(scene: Scene, settings: table)", _new, doc="Any of its properties, and `burst`."),
    Method("burst(count: integer, at: Vector2?)"),
    Method("skip(seconds: number)"),
    Method("clear()"),
    Method("finish()", doc="Stops emitting, and destroys it once its particles have died."),
    Property("active: boolean", readonly=True),
    *(Property(f"{name}: number") for name in ("rate", "drag", "timeScale")),
    *(Property(f"{name}: integer") for name in ("maxParticles", "seed")),
    *(Property(f"{name}: boolean") for name in ("emitting", "additive", "smooth", "animated")),
    Property("localSpace: boolean", "local"),
    *(Property(f"{name}: Vector2") for name in ("area", "gravity", "sheet")),
    *(Property(f"{name}: any", doc="A number, or a list of two.") for name in _RANGES.split()),
    Property(
        "velocity: any",
        set=lambda emitter, value: setattr(emitter, "velocity", _flat(value)),
        doc="A vector, or a list of two.",
    ),
    Property("color: any", doc="A colour, or a list of two."),
    Property("palette: Color[]"),
    *(
        Property(f"{name}: any", doc="A list, a table by shares of a life, or a function.")
        for name in _CURVES.split()
    ),
    Property(
        "texture: Asset?", set=lambda emitter, name: setattr(emitter, "texture", name or None)
    ),
    Property("shape: string"),
]

TABLE = [
    Class("Emitter", Emitter, _EMITTER, base="Object", doc="Its particles' angles are in degrees.")
]
