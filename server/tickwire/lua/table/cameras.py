"""What a camera's type decides, and the ways to steer one in perspective."""

from collections.abc import Callable
from typing import Any

from tickwire.engine import Engine
from tickwire.geometry import Quaternion, Ray, Vector3
from tickwire.lua.conventions import noted, scene_notes
from tickwire.lua.rows import Class, Extend, Method, New, Property
from tickwire.lua.shadow import notes
from tickwire.lua.state import State
from tickwire.lua.table.objects import PERSPECTIVE, _set_ortho
from tickwire.lua.table.rays import LuaRay
from tickwire.scene import Camera, Camera3D, CameraType, Primitive, Scene
from tickwire.scene.space.object import place_in_world, world_placement

_RIGHT, _UP, _BACK = Vector3(1, 0, 0), Vector3(0, 1, 0), Vector3(0, 0, 1)


def _new(engine: Engine, scene: Scene) -> Camera:
    """Doriax's starts in perspective, where a game that is all flat could show nothing."""
    camera = Camera(scene)
    State.of(engine).proxy(camera)
    _untyped(scene).append(camera.entity)
    if any(isinstance(entity, Primitive) for entity in scene.entities):
        see_in_depth(scene)
    return camera


def _untyped(scene: Scene) -> list[int]:
    ids: list[int] = scene_notes(scene).setdefault("untyped cameras", [])
    return ids


def see_in_depth(scene: Scene) -> None:
    """Give perspective to the cameras that Lua has made in this scene and given no type."""
    while _untyped(scene):
        camera = scene._entities.get(_untyped(scene).pop())
        if isinstance(camera, Camera) and not notes(camera).get("typed"):
            _set_type(camera, PERSPECTIVE)


def _set_type(camera: Camera, kind: int) -> None:
    """Lua has one class of camera, so a flat one carries a `Camera3D` as its child."""
    notes(camera)["typed"] = True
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


def _zoom(lens: Camera3D, distance: float) -> None:
    step = lens._eye().rotation.rotate(_BACK) * -distance
    place_in_world(lens, lens.world_position + step, lens.world_rotation)


def _target(camera: Camera) -> Vector3:
    return Vector3.of(notes(camera).get("target", (0, 0, 0)))


def _axis(camera: Camera, axis: Vector3) -> Vector3:
    """Where one of the view's own axes points in the scene."""
    return (camera._lens._eye() if camera._lens else world_placement(camera)).rotation.rotate(axis)


def _axis_getters(name: str, axis: Vector3, doc: str = "") -> list[Method]:
    def local(camera: Camera) -> Vector3:
        return world_placement(camera.parent).rotation.inverse().rotate(_axis(camera, axis))

    return [
        Method(f"getWorld{name}(): Vector3", lambda camera: _axis(camera, axis), doc=doc),
        Method(f"get{name}(): Vector3", local),
    ]


def _slider(name: str, heading: Callable[[Camera], Vector3]) -> Method:
    def slide(camera: Camera, distance: float) -> None:
        step, (position, rotation, _) = heading(camera) * distance, world_placement(camera)
        place_in_world(camera, position + step, rotation)
        notes(camera)["target"] = _target(camera) + step
        _focus(camera)

    return Method(f"{name}(distance: number)", slide, doc="Moves the camera and its target.")


def _turner(name: str, pivot: Callable[[Camera], Vector3]) -> Method:
    def turn(camera: Camera, degrees: float) -> None:
        by = Quaternion.from_angle_axis(degrees, pivot(camera))
        position, rotation, _ = world_placement(camera)
        if _lens(camera).target is None:
            State.of(camera.scene.engine).release(camera)
            place_in_world(camera, position, by * rotation)
        else:
            notes(camera)["target"] = position + by.rotate(_target(camera) - position)
            _focus(camera)

    return Method(f"{name}(angle: Angle)", turn, doc="Turns a perspective camera where it is.")


def _screen_to_ray(camera: Camera | Camera3D, x: float, y: float) -> LuaRay:
    if isinstance(camera, Camera) and camera._lens is None:
        return LuaRay(*Ray(Vector3(*camera.to_world((x, y)), 10), Vector3(0, 0, -20)))
    return LuaRay(*(_lens(camera) if isinstance(camera, Camera) else camera).screen_to_ray(x, y))


_RAY = Method("screenToRay(x: number, y: number): Ray", _screen_to_ray)
_YFOV = noted("yfov: Angle", 60.0, _focus)

_CAMERA = [
    New("(scene: Scene)", _new),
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
    Method("getWorldTarget(): Vector3", _target),
    *_axis_getters("Direction", _BACK, "As in Doriax, it points backward, away from the target."),
    *_axis_getters("Right", _RIGHT),
    Method("getWorldUp(): Vector3", lambda camera: _axis(camera, _UP)),
    _slider("slide", lambda camera: _axis(camera, _RIGHT)),
    _slider("slideUp", lambda camera: _axis(camera, _UP)),
    _slider("slideForward", lambda camera: -_axis(camera, _BACK)),
    _slider("walkForward", lambda camera: _UP.cross(_axis(camera, _RIGHT)).normalized()),
    _turner("rotateView", lambda camera: _UP),
    _turner("elevateView", lambda camera: _axis(camera, _RIGHT)),
    Property(
        "aspect: number",
        lambda camera: camera.scene.engine.canvas_width / camera.scene.engine.canvas_height,
        lambda camera, aspect: None,
        doc="Always that of the canvas.",
    ),
    Method(
        "getDistanceFromTarget(): number",
        lambda it: world_placement(it).position.distance(_target(it)),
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

TABLE = [
    Class("Camera3D", Camera3D, _CAMERA_3D, base="Object3D", doc="Python's perspective camera."),
    Extend("Camera", _CAMERA),
]
