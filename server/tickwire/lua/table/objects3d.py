"""3D objects and lights."""

from collections.abc import Sequence

from tickwire.engine import Engine
from tickwire.geometry import Color
from tickwire.lua.conventions import COLOR_AND_ALPHA, inert, itself
from tickwire.lua.rows import Class, Enum, Extend, Method, New, Property
from tickwire.lua.table.actions import _TWEEN
from tickwire.lua.table.objects import NODE
from tickwire.scene import (
    Light,
    LightType,
    Object3D,
    Primitive,
    Scene,
)
from tickwire.scene.perspective import UndecidedCameras

_AMBIENT = "global illumination"
_DETAIL = "slices: integer?, stacks: integer?"


def _new_shape(engine: Engine, scene: Scene) -> Primitive:
    scene.get_system(UndecidedCameras).see_in_depth()
    return Primitive(scene)


def _cylinder(shape: Primitive, radius: float, *sizes: float) -> None:
    """Doriax's forms end in two counts or none, so an odd one out is the top radius."""
    top, height = (radius, sizes[0]) if len(sizes) % 2 else sizes[:2]
    shape.create_cylinder(radius, height, top_radius=top)


def _capsule(shape: Primitive, radius: float, *sizes: float) -> None:
    top, height = (radius, sizes[0]) if len(sizes) % 2 else sizes[:2]
    shape.create_capsule(max(radius, top), height)


def _maker(name: str, sizes: str, rest: str) -> Method:
    parameters = [f"{size}: number" for size in sizes.split()]
    make = getattr(Primitive, f"create_{name.lower()}")
    return Method(
        f"create{name}({', '.join(parameters)}, {rest})",
        lambda shape, *given: make(shape, *given[: len(parameters)]),
    )


def _set_cone(light: Light, inner: float, outer: float) -> None:
    light.inner_cone_angle, light.outer_cone_angle = inner, outer


def _ambient(scene: Scene) -> Light | None:
    return next((e for e in scene.entities if isinstance(e, Light) and e.name == _AMBIENT), None)


def _illuminate(
    scene: Scene, intensity: float | None, color: Sequence[float] | None = None
) -> None:
    light = _ambient(scene) or Light(scene, LightType.AMBIENT, intensity=0.3, name=_AMBIENT)
    light.intensity = light.intensity if intensity is None else intensity
    light.color = color or light.color


_OBJECT = [
    Property("position: Vector3"),
    Property("rotation: Quaternion"),
    Property("scale: Vector3|number"),
    *NODE,
    Method("getWorldPosition(): Vector3", "world_position"),
    Method("getWorldRotation(): Quaternion", "world_rotation"),
    Method("getWorldScale(): Vector3", lambda target: target.__core__.pose.world.scale),
    itself("Object3D", "Transform"),
    _TWEEN,
]

_SHAPE = [
    New("(scene: Scene)", _new_shape),
    _maker("Plane", "width depth", "tiles: integer?"),
    _maker("Wall", "width height", "tiles: integer?"),
    _maker("Box", "width height depth", "tiles: integer?"),
    _maker("Sphere", "radius", _DETAIL),
    _maker("Torus", "radius ringRadius", _DETAIL),
    *(
        Method(f"create{name}({sizes}, height: number{detail})", make)
        for name, make in (("Cylinder", _cylinder), ("Capsule", _capsule))
        for detail in ("", ", slices: integer, stacks: integer")
        for sizes in ("radius: number", "baseRadius: number, topRadius: number")
    ),
    Method("createConvexHull(points: Vector3[])"),
    *COLOR_AND_ALPHA,
    Property("shine: number"),
    Property("receiveLights: boolean"),
    Property("castShadows: boolean"),
]

_LIGHT = [
    Property("type: LightType"),
    Property("direction: Vector3"),
    Property(
        "color: Vector3|Color", lambda it: it.color[:3], lambda it, c: setattr(it, "color", c)
    ),
    Property("intensity: number", doc="At 1, a white surface that faces the light is white."),
    Property("range: number"),
    Property("innerConeAngle: Angle"),
    Property("outerConeAngle: Angle"),
    Method("setConeAngle(inner: Angle, outer: Angle)", _set_cone),
    Property("shadows: boolean", doc="Only a directional light casts them."),
    inert("bias: number", 0.005),
    inert("shadowMapSize: integer", 1024),
    inert("numCascades: integer", 1),
]

_SCENE = [
    Property(
        "globalIlluminationIntensity: number",
        lambda scene: getattr(_ambient(scene), "intensity", 0.3),
        _illuminate,
    ),
    Property(
        "globalIlluminationColor: Vector3",
        lambda scene: getattr(_ambient(scene), "color", Color(1, 1, 1))[:3],
        lambda scene, color: _illuminate(scene, None, color),
    ),
    Method("setGlobalIllumination(intensity: number, color: Color?)", _illuminate),
]

TABLE = [
    Class("Object3D", Object3D, _OBJECT, base="EntityHandle", doc="An `Object` serves as well."),
    Class(
        "Shape",
        Primitive,
        _SHAPE,
        base="Object3D",
        doc="A lit solid of one colour, at first a cube. Tiles, slices and stacks have no effect, "
        "and a capsule has the larger of two radii.",
    ),
    Class("Light", Light, _LIGHT, base="Object3D"),
    Enum("LightType", LightType),
    Extend("Scene", _SCENE),
]
