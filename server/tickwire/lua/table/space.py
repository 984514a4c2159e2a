"""3D objects, lights and the perspective camera."""

from collections.abc import Callable, Sequence
from typing import Any

from tickwire.geometry import Color, Ray, Vector3
from tickwire.lua.conventions import COLOR_AND_ALPHA, NO_EFFECT, itself, noted
from tickwire.lua.rows import Class, Enum, Extend, Method, Property
from tickwire.lua.shadow import notes
from tickwire.lua.table.actions import _TWEEN
from tickwire.lua.table.objects import PERSPECTIVE, _remove_child, _set_ortho
from tickwire.lua.table.rays import LuaRay
from tickwire.scene import (
    Camera,
    Camera3D,
    CameraType,
    Light,
    LightType,
    Object3D,
    Primitive,
    Scene,
)
from tickwire.scene.space.object import place_in_world, world_placement

_AMBIENT = "global illumination"
_DETAIL = "slices: integer?, stacks: integer?"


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


def _set_type(camera: Camera, kind: int) -> None:
    """Lua has one class of camera, so a flat one carries a `Camera3D` as its child."""
    if kind == PERSPECTIVE:
        camera._lens = camera._lens or Camera3D(camera.scene, parent=camera)
        camera.type = CameraType.UI
        _focus(camera)
    else:
        if camera._lens is not None:
            camera._lens.destroy()
        camera._lens, camera.type = None, CameraType(kind)


def _focus(camera: Camera) -> None:
    """Give the lens, if there is one, what Lua has set."""
    lens, kept = camera._lens, notes(camera)
    if lens is not None:
        lens.target = kept.get("target", (0, 0, 0)) if kept.get("aimed", True) else None
        lens.yfov = kept.get("yfov", 60.0)
        lens.near_clip = kept["nearClip"] if kept.get("nearClip", 0) > 0 else 0.1
        lens.far_clip = kept["farClip"] if kept.get("farClip", 0) > 0 else 1000.0


def _aim(camera: Camera, aimed: bool = True) -> None:
    notes(camera)["aimed"] = aimed
    _focus(camera)


def _clip(name: str, flat: float) -> Property:
    kept = noted(f"{name}Clip: number", flat, _focus)

    def read(camera: Camera) -> Any:
        return getattr(camera._lens, f"{name}_clip") if camera._lens else kept.get(camera)

    return Property(kept.signature, read, kept.set, doc="Only a perspective camera clips.")


def _set_perspective(camera: Camera, yfov: float, aspect: float, near: float, far: float) -> None:
    _set_type(camera, PERSPECTIVE)
    lens = _lens(camera)
    lens.yfov, lens.near_clip, lens.far_clip = yfov, near, far
    notes(camera).update(yfov=yfov, nearClip=near, farClip=far)


def _set_flat(camera: Camera, *clips: float) -> None:
    _set_type(camera, CameraType.ORTHO)
    _set_ortho(camera, *clips)


def _lens(camera: Camera) -> Camera3D:
    if camera._lens is None:
        raise TypeError(f"{camera!r} is flat. Call setPerspective first.")
    return camera._lens


def _moving(move: Callable[[Camera3D, float], object]) -> Callable[[Camera, float], None]:
    """Let the lens make a move, then hand that move to the camera which carries it."""

    def call(camera: Camera, amount: float) -> None:
        lens = _lens(camera)
        move(lens, amount)
        position, lens.position = lens.world_position, (0, 0, 0)
        place_in_world(camera, position, world_placement(camera).rotation)

    return call


def _ahead(lens: Camera3D) -> Vector3:
    return lens._eye().rotation.rotate((0, 0, -1))


def _zoom(lens: Camera3D, distance: float) -> None:
    place_in_world(lens, lens.world_position + _ahead(lens) * distance, lens.world_rotation)


def _screen_to_ray(camera: Camera | Camera3D, x: float, y: float) -> LuaRay:
    if isinstance(camera, Camera) and camera._lens is None:
        return LuaRay(*Ray(Vector3(*camera.to_world((x, y)), 10), Vector3(0, 0, -20)))
    return LuaRay(*(_lens(camera) if isinstance(camera, Camera) else camera).screen_to_ray(x, y))


_OBJECT = [
    Property("position: Vector3"),
    Property("rotation: Quaternion"),
    Property("scale: Vector3|number"),
    Property("visible: boolean"),
    Property("opacity: number", "alpha", doc="Fades this object and its children."),
    Property("parent: Entity?"),
    Method("addChild(child: Entity)"),
    Method("removeChild(child: Entity)", _remove_child),
    Method("removeParent()", lambda target: setattr(target, "parent", None)),
    Method("getWorldPosition(): Vector3", "world_position"),
    Method("getWorldRotation(): Quaternion", "world_rotation"),
    Method("getWorldScale(): Vector3", lambda target: world_placement(target).scale),
    itself("Object3D", "Transform"),
    Method("updateTransform()", lambda target: None, doc=NO_EFFECT),
    _TWEEN,
]

_SHAPE = [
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
    noted("receiveShadows: boolean", True),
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
    noted("bias: number", 0.005),
    noted("shadowMapSize: integer", 1024),
    noted("numCascades: integer", 1),
]

_RAY = Method("screenToRay(x: number, y: number): Ray", _screen_to_ray)
_YFOV = noted("yfov: Angle", 60.0, _focus)

_CAMERA = [
    Property("type: CameraType", lambda it: PERSPECTIVE if it._lens else it.type, _set_type),
    Method(
        "setOrtho(left: number, right: number, bottom: number, top: number, near: number?, "
        "far: number?)",
        _set_flat,
    ),
    Method(
        "setPerspective(yfov: Angle, aspect: number, near: number, far: number)",
        _set_perspective,
        doc="The aspect is always that of the canvas.",
    ),
    _YFOV,
    Method("getYFov(): Angle", _YFOV.get),
    Method("setYFov(yfov: Angle)", _YFOV.set),
    _clip("near", -10),
    _clip("far", 10),
    noted("target: Vector3", (0, 0, 0), _aim, doc="What a perspective camera faces."),
    Method("disableTarget()", lambda camera: _aim(camera, False)),
    Method("isUsingTarget(): boolean", lambda camera: notes(camera).get("aimed", True)),
    Method("getWorldDirection(): Vector3", lambda camera: _ahead(_lens(camera))),
    Method(
        "getDistanceFromTarget(): number",
        lambda it: world_placement(it).position.distance(notes(it).get("target", (0, 0, 0))),
    ),
    Method("rotatePosition(angle: Angle)", _moving(Camera3D.orbit)),
    Method("elevatePosition(angle: Angle)", _moving(lambda lens, angle: lens.orbit(0, angle))),
    Method("zoom(distance: number)", _moving(_zoom), doc="Moves a perspective camera forward."),
    _RAY,
    Method(
        "toCanvas3D(point: Vector3): Vector2?",
        lambda camera, point: _lens(camera).to_canvas(point),
        doc="Where a perspective camera draws a point; nil if that is behind it.",
    ),
]

_CAMERA_3D = [
    Property("target: Vector3?"),
    Property("yfov: Angle"),
    Property("nearClip: number"),
    Property("farClip: number"),
    Method("activate()", lambda camera: setattr(camera.scene, "camera", camera)),
    Method("orbit(around: Angle, up: Angle?)"),
    Method("toCanvas(point: Vector3): Vector2?"),
    _RAY,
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
    Class("Camera3D", Camera3D, _CAMERA_3D, base="Object3D", doc="Python's perspective camera."),
    Enum("LightType", LightType),
    Extend("Camera", _CAMERA),
    Extend("Scene", _SCENE),
]
