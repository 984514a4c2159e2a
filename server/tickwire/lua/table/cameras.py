"""What a camera's type decides, and the ways to steer one in perspective."""

from collections.abc import Callable
from typing import Any

from tickwire.engine import Engine
from tickwire.geometry import Quaternion, Ray, Rect, Vector3
from tickwire.lua.rows import Class, Extend, Method, New, Property
from tickwire.lua.state import State
from tickwire.lua.table.objects import PERSPECTIVE, perspective
from tickwire.lua.table.rays import LuaRay
from tickwire.model import world_placement
from tickwire.scene import Camera, Camera3D, CameraType, Object, Primitive, Scene
from tickwire.scene.perspective import UndecidedCameras

_RIGHT, _UP, _BACK = Vector3(1, 0, 0), Vector3(0, 1, 0), Vector3(0, 0, 1)


def _new(engine: Engine, scene: Scene) -> Camera:
    """Doriax's starts in perspective, where a game that is all flat could show nothing."""
    camera = Camera(scene)
    undecided = scene.get_system(UndecidedCameras)
    undecided[camera.__core__] = None
    if any(isinstance(entity, Primitive) for entity in scene.entities):
        undecided.see_in_depth()
    return camera


def _set_type(camera: Camera, kind: int) -> None:
    perspective(camera).switch(None if kind == PERSPECTIVE else CameraType(kind))


def _clip(name: str) -> Property:
    setting = f"{name}_clip"
    return Property(
        f"{name}Clip: number",
        lambda it: getattr(_lens(it) if it.__core__.lens else perspective(it), setting),
        lambda it, distance: perspective(it).update(**{setting: distance}),
        doc="Only a perspective camera clips.",
    )


def _set_perspective(camera: Camera, yfov: float, aspect: float, near: float, far: float) -> None:
    _set_type(camera, PERSPECTIVE)
    lens = _lens(camera)
    lens.yfov, lens.near_clip, lens.far_clip = yfov, near, far  # The lens refuses what is wrong.
    perspective(camera).update(yfov=yfov, near_clip=near, far_clip=far)


def _set_flat(camera: Camera, *clips: float) -> None:
    _set_type(camera, CameraType.ORTHO)
    perspective(camera).frame(*clips[:4])


def _lens(camera: Camera) -> Camera3D:
    if camera.__core__.lens is None:
        raise TypeError(f"{camera!r} is flat. Call setPerspective first.")
    return camera.__core__.lens.handle


def _moving(move: Callable[[Camera3D, float], object]) -> Callable[[Camera, float], None]:
    """Let the lens make a move, then hand that move to the camera which carries it."""

    def call(camera: Camera, amount: float) -> None:
        lens = _lens(camera)
        move(lens, amount)
        position, lens.position = lens.world_position, (0, 0, 0)
        camera.__core__.pose.place_in_world(position, camera.__core__.pose.world.rotation)

    return call


def _zoom(lens: Camera3D, distance: float) -> None:
    step = lens.__core__.eye().rotation.rotate(_BACK) * -distance
    lens.__core__.pose.place_in_world(lens.world_position + step, lens.world_rotation)


def _target(camera: Camera) -> Vector3:
    return Vector3.of(perspective(camera).target)


def _axis(camera: Camera, axis: Vector3) -> Vector3:
    """Where one of the view's own axes points in the scene."""
    return (
        camera.__core__.lens.eye() if camera.__core__.lens else camera.__core__.pose.world
    ).rotation.rotate(axis)


def _axis_getters(name: str, axis: Vector3, doc: str = "") -> list[Method]:
    def local(camera: Camera) -> Vector3:
        return (
            world_placement(camera.__core__.parent).rotation.inverse().rotate(_axis(camera, axis))
        )

    return [
        Method(f"getWorld{name}(): Vector3", lambda camera: _axis(camera, axis), doc=doc),
        Method(f"get{name}(): Vector3", local),
    ]


def _slider(name: str, heading: Callable[[Camera], Vector3]) -> Method:
    def slide(camera: Camera, distance: float) -> None:
        step, (position, rotation, _) = heading(camera) * distance, camera.__core__.pose.world
        camera.__core__.pose.place_in_world(position + step, rotation)
        perspective(camera).update(target=_target(camera) + step)

    return Method(f"{name}(distance: number)", slide, doc="Moves the camera and its target.")


def _turner(name: str, pivot: Callable[[Camera], Vector3]) -> Method:
    def turn(camera: Camera, degrees: float) -> None:
        by = Quaternion.from_angle_axis(degrees, pivot(camera))
        position, rotation, _ = camera.__core__.pose.world
        if _lens(camera).target is None:
            State.of(camera.scene.engine).release(camera)
            camera.__core__.pose.place_in_world(position, by * rotation)
        else:
            perspective(camera).update(target=position + by.rotate(_target(camera) - position))

    return Method(f"{name}(angle: Angle)", turn, doc="Turns a perspective camera where it is.")


def _screen_to_ray(camera: Camera | Camera3D, x: float, y: float) -> LuaRay:
    if isinstance(camera, Camera) and camera.__core__.lens is None:
        return LuaRay(*Ray(Vector3(*camera.to_world((x, y)), 10), Vector3(0, 0, -20)))
    return LuaRay(*(_lens(camera) if isinstance(camera, Camera) else camera).screen_to_ray(x, y))


def _flatten(camera: Camera) -> None:
    """Steering is for flat cameras, so it settles the type of one that has none yet."""
    if camera.__core__.lens is not None:
        raise TypeError(f"{camera!r} is in perspective. Set its type to CAMERA_ORTHO first.")
    _set_type(camera, camera.type)


def _follow(
    camera: Camera, obj: Object | None = None, bounds: Rect | None = None, smoothing: float = 0.0
) -> None:
    _flatten(camera)
    camera.follow(obj, bounds=bounds, smoothing=smoothing or 0.0)


def _pan_and_zoom(camera: Camera, enabled: bool | None = None, *zooms: float | None) -> None:
    _flatten(camera)
    named = zip(("min_zoom", "max_zoom"), zooms, strict=False)
    limits: dict[str, Any] = {name: zoom for name, zoom in named if zoom is not None}
    camera.pan_and_zoom(enabled is not False, **limits)


_RAY = Method("screenToRay(x: number, y: number): Ray", _screen_to_ray)
_YFOV = Property(
    "yfov: Angle",
    lambda it: perspective(it).yfov,
    lambda it, yfov: perspective(it).update(yfov=yfov),
)

_CAMERA = [
    New("(scene: Scene)", _new),
    Property(
        "type: CameraType", lambda it: PERSPECTIVE if it.__core__.lens else it.type, _set_type
    ),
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
    _clip("near"),
    _clip("far"),
    Property(
        "target: Vector3",
        _target,
        lambda it, at: perspective(it).update(target=at, aimed=True),
        doc="What a perspective camera faces.",
    ),
    Method("disableTarget()", lambda camera: perspective(camera).update(aimed=False)),
    Method("isUsingTarget(): boolean", lambda camera: perspective(camera).aimed),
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
        lambda it: it.__core__.pose.world.position.distance(_target(it)),
    ),
    Method(
        "follow(object: Object?, bounds: Rect?, smoothing: number?)",
        _follow,
        doc="Keeps the object at the centre of a flat camera. `nil` ends that.",
    ),
    Method(
        "panAndZoom(enabled: boolean?, minZoom: number?, maxZoom: number?)",
        _pan_and_zoom,
        doc="Lets fingers and the mouse steer a flat camera, with no round trip.",
    ),
    Property("bounds: Rect?", doc="A box in the scene that a flat camera's view stays inside."),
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
