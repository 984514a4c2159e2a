"""Entities, objects with a place, and cameras."""

from collections.abc import Callable, Sequence
from typing import Any

from tickwire.lua.conventions import ignored, inert, itself
from tickwire.lua.rows import Class, Enum, Method, Property
from tickwire.lua.script import LuaScript, script_on
from tickwire.lua.state import State
from tickwire.lua.table.rays import LuaRay
from tickwire.scene import Camera, CameraType, Entity, Node2D, Node3D, Object
from tickwire.scene.perspective import Perspective

Numbers = Sequence[float]

PERSPECTIVE = 2
"""Lua's third type of camera. `cameras.py` has its rows, and those that differ by type."""


def _add_script(entity: Entity, path: str, properties: Any = None) -> LuaScript:
    found = State.of(entity.scene.engine).sources.inside(path)
    return LuaScript(entity, found, **(properties or {}))


def _move(target: Object, position: Numbers) -> None:
    target.position, target.z = position[:2], position[2]


def _rotate(target: Object, rotation: Numbers | float) -> None:
    target.__core__.pose.turn(rotation)
    if target.__core__.pose.tilt is not None:
        State.of(target.scene.engine).release(target)


def _world_position(target: Object) -> Numbers:
    """Where it is drawn, unless a parent is in 3D or is turned out of the plane."""
    node = target.__core__
    if any(isinstance(n, Node3D) or "tilt" in getattr(n, "look", ()) for n in node.ancestors()):
        return node.pose.world.position
    lineage = [each for each in (node, *node.ancestors()) if isinstance(each, Node2D)]
    return *target.world_position, sum(each.pose.z for each in lineage)


def _remove_child(parent: Object, child: Entity) -> None:
    if child.parent is parent:
        child.parent = None


def stepper(step: int) -> Callable[[Object], None]:
    def swap(target: Object) -> None:
        family = target.parent.children if target.parent else target.scene.entities
        level = [e for e in family if isinstance(e, Object) and e.parent is target.parent]
        order = sorted(
            (each for each in level if each.z == target.z),
            key=lambda each: each.__core__.draw_key(),
        )
        place = order.index(target) + step
        if 0 <= place < len(order):
            own, other = target.__core__, order[place].__core__
            own.order, other.order = other.order or other.id, own.order or own.id

    return swap


def perspective(camera: Camera) -> Perspective:
    return camera.__core__.get(Perspective)


def _clip(place: int, side: str) -> Property:
    def write(camera: Camera, value: float) -> None:
        clips = perspective(camera).clips
        clips[place] = value
        perspective(camera).frame(*clips)

    return Property(f"{side}Clip: number", lambda camera: perspective(camera).clips[place], write)


def _follow_canvas(camera: Camera, follow: bool) -> None:
    camera.span = None if follow else camera.__core__.span


_ENTITY = [
    Property("scene: Scene", readonly=True),
    Property("entity: integer", readonly=True),
    Property("name: string"),
    Property("alive: boolean", readonly=True),
    inert("entityOwned: boolean", True),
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
        lambda target, direction: LuaRay(target.__core__.pose.world.position, direction),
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
    Property(
        "rotation: Quaternion|Angle",
        "__core__.pose.placement.rotation",
        _rotate,
        shortcut="Rotation",
    ),
    Property(
        "scale: Vector3|number",
        "__core__.pose.placement.scale",
        lambda it, scale: it.__core__.pose.resize(scale),
    ),
    *NODE,
    Method("moveToTop()", "bring_to_front"),
    Method("moveToBottom()", "send_to_back"),
    Method("moveToLast()", "bring_to_front", doc="An older name of `moveToTop`."),
    Method("moveToFirst()", "send_to_back", doc="An older name of `moveToBottom`."),
    Method("moveUp()", stepper(1)),
    Method("moveDown()", stepper(-1)),
    Method("getWorldPosition(): Vector3", _world_position),
    Method("getWorldRotation(): Quaternion", "__core__.pose.world.rotation"),
    Method("getWorldScale(): Vector3", "__core__.pose.world.scale"),
    itself("Object", "Transform"),
]

_CAMERA = [
    Property(
        "position: Vector3",
        lambda it: perspective(it).eye,
        lambda it, eye: setattr(perspective(it), "eye", eye),
    ),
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
