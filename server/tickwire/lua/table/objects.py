"""Entities, objects with a place, and cameras."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from tickwire.geometry import Quaternion, Vector2, Vector3
from tickwire.lua.conventions import ignored, itself, noted
from tickwire.lua.rows import Class, Enum, Method, Property
from tickwire.lua.script import LuaScript, script_on
from tickwire.lua.shadow import notes
from tickwire.lua.state import State
from tickwire.lua.table.rays import LuaRay
from tickwire.scene import Camera, CameraType, Entity, Object
from tickwire.scene.space.object import flat_rotation, flat_scale, world_placement

Numbers = Sequence[float]

PERSPECTIVE = 2
"""Lua's third type of camera. `cameras.py` has its rows, and those that differ by type."""


def _add_script(entity: Entity, path: str, properties: Any = None) -> LuaScript:
    found = State.of(entity.scene.engine).sources.inside(path)
    return LuaScript(entity, found, **(properties or {}))


def _move(target: Object, position: Numbers) -> None:
    target.position, target.z = position[:2], position[2]


def _about_z(degrees: float) -> Numbers:
    half = math.radians(degrees) / 2
    return math.cos(half), 0.0, 0.0, math.sin(half)


def _rotate(target: Object, rotation: Numbers | float) -> None:
    """A turn out of the plane shows as the squeeze that it causes, so half a turn mirrors."""
    w, x, y, z = _about_z(rotation) if isinstance(rotation, float) else rotation
    scale, kept = flat_scale(target), notes(target)
    if x or y:
        across = Vector2(1 - 2 * (y * y + z * z), 2 * (x * y + w * z))
        down = Vector2(2 * (x * y - w * z), 1 - 2 * (x * x + z * z))
        degrees = down.angle() - 90 if down.length() >= across.length() else across.angle()
        kept["squeeze"] = across.rotated(-degrees).x, down.rotated(-degrees).y
        target._tilt = degrees, Quaternion.of((w, x, y, z))
        State.of(target.scene.engine).release(target)
    else:
        degrees = rotation if isinstance(rotation, float) else math.degrees(2 * math.atan2(z, w))
        kept["squeeze"], target._tilt = (1, 1), None
    target.rotation = degrees
    _resize(target, scale)


def _resize(target: Object, scale: Numbers | float) -> None:
    x, y, z = (scale,) * 3 if isinstance(scale, float) else scale
    across, down = notes(target).get("squeeze", (1, 1))
    target.scale = x * across, y * down
    target._depth = None if (x, y, z) == (*target.scale, 1) else (target.scale, Vector3(x, y, z))


def _lineage(target: Object) -> list[Object]:
    return [each for each in (target, *target._ancestors()) if isinstance(each, Object)]


def _world_scale(target: Object) -> Numbers:
    scales = [(*each.scale, 1.0) for each in _lineage(target)]
    return [math.prod(axis) for axis in zip(*scales, strict=True)]


def _remove_child(parent: Object, child: Entity) -> None:
    if child.parent is parent:
        child.parent = None


def stepper(step: int) -> Callable[[Object], None]:
    def swap(target: Object) -> None:
        family = target.parent.children if target.parent else target.scene.entities
        level = [e for e in family if isinstance(e, Object) and e.parent is target.parent]
        order = sorted((each for each in level if each.z == target.z), key=Object._draw_key)
        place = order.index(target) + step
        if 0 <= place < len(order):
            other = order[place]
            target._order, other._order = [e._order or e.entity for e in (other, target)]

    return swap


def _clips(camera: Camera) -> list[float]:
    """Left, right, bottom and top, from the camera's position."""
    (x, y), (width, height) = notes(camera).get("corner", (0, 0)), camera._span()
    low, high = (y, y + height) if camera.type is CameraType.ORTHO else (y + height, y)
    return [x, x + width, low, high]


def _frame(camera: Camera, left: float, right: float, bottom: float, top: float) -> None:
    position = _eye(camera)
    notes(camera)["corner"] = min(left, right), min(bottom, top)
    camera.span = abs(right - left), abs(top - bottom)
    _move_eye(camera, position)


def _set_ortho(camera: Camera, *clips: float) -> None:
    camera.type = CameraType.ORTHO
    _frame(camera, *clips[:4])


def _eye(camera: Camera) -> Numbers:
    return *(camera.position - notes(camera).get("corner", (0, 0))), camera.z


def _move_eye(camera: Camera, position: Numbers) -> None:
    x, y = notes(camera).get("corner", (0, 0))
    _move(camera, (position[0] + x, position[1] + y, position[2]))


def _clip(place: int, side: str) -> Property:
    def write(camera: Camera, value: float) -> None:
        clips = _clips(camera)
        clips[place] = value
        _frame(camera, *clips)

    return Property(f"{side}Clip: number", lambda camera: _clips(camera)[place], write)


def _follow_canvas(camera: Camera, follow: bool) -> None:
    camera.span = None if follow else camera._span()


_ENTITY = [
    Property("scene: Scene", readonly=True),
    Property("entity: integer", readonly=True),
    Property("name: string"),
    Property("alive: boolean", readonly=True),
    noted("entityOwned: boolean", True, doc="An entity lives until it is destroyed, either way."),
    Method("destroy()", doc="With its children and scripts."),
    Method(
        "addScript(path: string, properties: table?): table?",
        _add_script,
        doc="Attaches a script file, and gives its instance.",
    ),
    Method("getScript(className: string?): table?", script_on),
]

NODE = [
    Property("visible: boolean"),
    Property("opacity: number", "alpha", doc="Fades this object and its children."),
    Property("parent: Entity?"),
    Method("addChild(child: Entity)"),
    Method("removeChild(child: Entity)", _remove_child),
    Method("removeParent()", lambda target: setattr(target, "parent", None)),
    Property("visibleInHierarchy: boolean", "shown", readonly=True),
    Method(
        "getRay(direction: Vector3): Ray",
        lambda target, direction: LuaRay(world_placement(target).position, direction),
    ),
    ignored("updateTransform()"),
]
"""What flat and solid objects have in common."""

_OBJECT = [
    Property(
        "position: Vector3",
        lambda target: (*target.position, target.z),
        _move,
        shortcut="Position",
        doc="Among siblings, a higher `z` is drawn in front.",
    ),
    Property("rotation: Quaternion|Angle", flat_rotation, _rotate, shortcut="Rotation"),
    Property("scale: Vector3|number", flat_scale, _resize),
    *NODE,
    Method("moveToTop()", "bring_to_front"),
    Method("moveToBottom()", "send_to_back"),
    Method("moveToLast()", "bring_to_front", doc="An older name of `moveToTop`."),
    Method("moveToFirst()", "send_to_back", doc="An older name of `moveToBottom`."),
    Method("moveUp()", stepper(1)),
    Method("moveDown()", stepper(-1)),
    Method(
        "getWorldPosition(): Vector3",
        lambda target: (*target.world_position, sum(each.z for each in _lineage(target))),
    ),
    Method(
        "getWorldRotation(): Quaternion",
        lambda target: _about_z(sum(each.rotation for each in _lineage(target))),
    ),
    Method("getWorldScale(): Vector3", _world_scale),
    itself("Object", "Transform"),
]

_CAMERA = [
    Property("position: Vector3", _eye, _move_eye),
    Method("activate()", lambda camera: setattr(camera.scene, "camera", camera)),
    *(_clip(place, side) for place, side in enumerate(("left", "right", "bottom", "top"))),
    Property("autoResize: boolean", lambda camera: camera.span is None, _follow_canvas),
    Property("magnification: number", "zoom", doc="Enlarges about the centre of the canvas."),
    Method("lookAt(point: Vector2)", doc="Moves so that this point is at the centre."),
    Method("toWorld(point: Vector2): Vector2", doc="Where a touch is in the scene."),
    Method("toCanvas(point: Vector2): Vector2"),
    itself("Camera"),
    ignored("updateCamera()"),
]

TABLE = [
    Class(
        "EntityHandle",
        Entity,
        _ENTITY,
        doc="`Type(scene)` makes an entity, and `Type(scene, entity)` gives one that exists.",
    ),
    Class("Object", Object, _OBJECT, base="EntityHandle"),
    Class(
        "Camera",
        Camera,
        _CAMERA,
        base="Object",
        doc="Until it is given a type, it is `CAMERA_PERSPECTIVE` in a scene that has a `Shape`, "
        "and `CAMERA_ORTHO` in any other.",
    ),
    Enum(
        "CameraType",
        {f"CAMERA_{kind.name}": kind for kind in CameraType} | {"CAMERA_PERSPECTIVE": PERSPECTIVE},
    ),
]
