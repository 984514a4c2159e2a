"""Doriax's points, and the instances of a sprite."""

import math
from collections.abc import Callable
from typing import Any

from tickwire.draw.particles.copies import CopiesNode, Copy, Points
from tickwire.geometry import Quaternion, Rect, checks
from tickwire.lua.conventions import ignored, inert, itself
from tickwire.lua.particles import clear_particles, instances_of, make_instanced
from tickwire.lua.rows import Class, Extend, Method, Property, Row, snake_case
from tickwire.lua.table.particles import degrees
from tickwire.scene import Sprite
from tickwire.scene.sheet import Part

_BOX = "x: number, y: number, width: number, height: number"
_POINT = "position: Vector3, color: Color?, size: number?, radians: number?, textureRect: Rect?"
_INSTANCE = (
    "position: Vector3, rotation: Quaternion|Angle?, scale: Vector3?, color: Color?, "
    "textureRect: Rect?"
)


def _in_degrees(is_point: bool, rotation: Any) -> float:
    """A point's number is in radians, whatever `Engine.useDegrees` says."""
    is_radians = is_point and isinstance(rotation, float | int)
    return math.degrees(rotation) if is_radians else degrees(rotation)


def _copy_rows(noun: str, signature: str, holder: Callable[[Any], CopiesNode]) -> list[Row]:
    """`addPoint`, `updatePoint` and the rest, for points or for instances."""
    named = [
        each.partition(":")[0].replace("radians", "rotation") for each in signature.split(", ")
    ]

    def values(*given: Any) -> dict[str, Any]:
        if isinstance(given[0], Copy):
            return {name: value for name, value in vars(given[0]).items() if name != "holder"}
        given = (given,) if isinstance(given[0], float) else given
        found = {snake_case(n): v for n, v in zip(named, given, strict=False) if v is not None}
        if "rotation" in found:
            found["rotation"] = _in_degrees(noun == "Point", found["rotation"])
        return found

    def clear(it: Any) -> None:
        if count(it) or isinstance(it, Points):
            holder(it).clear()
        clear_particles(it)

    def count(it: Any) -> int:
        return len(holder(it).copies) if isinstance(it, Points) or instances_of(it) else 0

    forms = (signature, "x: number, y: number, z: number", "data: PointData")
    return [
        *(
            Method(f"add{noun}({form})", lambda it, *given: holder(it).add(**values(*given)))
            for form in forms
        ),
        *(
            Method(
                f"update{noun}(index: integer, {form})",
                lambda it, index, *given: holder(it).at(index).change(**values(*given)),
            )
            for form in forms
        ),
        Method(f"get{noun}(index: integer): PointData", lambda it, index: holder(it).at(index)),
        Method(f"remove{noun}(index: integer)", lambda it, index: holder(it).remove(index)),
        Method(
            f"is{noun}Visible(index: integer): boolean",
            lambda it, index: holder(it).at(index).visible,
        ),
        Method(
            f"set{noun}Visible(index: integer, visible: boolean)",
            lambda it, index, visible: holder(it).at(index).change(visible=visible),
        ),
        ignored(f"update{noun}s()"),
        Method(f"getNum{noun}s(): integer", count, doc="Particles are not counted."),
        Method(f"clear{noun}s()", clear, doc="Also removes its particles."),
        inert(f"max{noun}s: integer", 100),
    ]


def _put_frame(points: Points, id: int, name: str, rect: Rect) -> None:
    points.__core__.frames[id] = Part(checks.rect(rect), name, scalable=True)


def _append_frame(points: Points, *given: Any) -> None:
    name, box = (given[0], given[1:]) if isinstance(given[0], str) else ("", given)
    id = max(points.__core__.frames, default=-1) + 1
    _put_frame(points, id, name, box[0] if len(box) == 1 else Rect(*box))


def _remove_frame(points: Points, key: int | str) -> None:
    """Later frames move down to fill the gap."""
    frames = sorted(points.__core__.frames.items())
    points.__core__.frames = dict(enumerate(p for id, p in frames if key not in (id, p.name)))


def _remove_instances(sprite: Sprite) -> None:
    clear_particles(sprite)
    if instances := instances_of(sprite):
        instances.destroy()


def _data(signature: str) -> Property:
    name = snake_case(signature.partition(":")[0])
    return Property(signature, set=lambda copy, value: copy.change(**{name: value}))


def _is_point(copy: Copy) -> bool:
    return isinstance(copy.holder.handle, Points)


def _rotation(copy: Copy) -> Any:
    turn = copy.rotation
    return math.radians(turn) if _is_point(copy) else Quaternion.from_euler(0, 0, turn)


_DATA = [
    *map(_data, ("position: Vector3", "color: Color", "size: number", "scale: Vector3")),
    *map(_data, ("textureRect: Rect", "visible: boolean")),
    Property(
        "rotation: any",
        _rotation,
        lambda copy, value: copy.change(rotation=_in_degrees(_is_point(copy), value)),
        doc="Radians for a point, and a Quaternion for an instance.",
    ),
]

_POINTS = [
    Property("texture: Asset?", set=lambda points, name: setattr(points, "texture", name or None)),
    Property("smooth: boolean", doc="Turn this off to keep pixel art sharp."),
    *_copy_rows("Point", _POINT, lambda points: points.__core__),
    Method("addSpriteFrame(id: integer, name: string, rect: Rect)", _put_frame),
    Method(f"addSpriteFrame({_BOX})", _append_frame),
    Method(f"addSpriteFrame(name: string, {_BOX})", _append_frame),
    Method("addSpriteFrame(rect: Rect)", _append_frame),
    Method("removeSpriteFrame(key: integer|string)", _remove_frame),
    inert("transparent: boolean", False),
    inert("autoTransparency: boolean", True),
    itself("Points"),
]

_INSTANCES = [
    Method("createInstancedMesh()", make_instanced, doc="It is then drawn only as its instances."),
    Method("removeInstancedMesh()", _remove_instances),
    Method("hasInstancedMesh(): boolean", lambda sprite: instances_of(sprite) is not None),
    *_copy_rows("Instance", _INSTANCE, lambda sprite: make_instanced(sprite).__core__),
]

TABLE = [
    Class("Points", Points, _POINTS, base="Object", doc="Squares of one texture, numbered from 0."),
    Class(
        "PointData", Copy, _DATA, doc="A point or an instance. Changing it changes what is drawn."
    ),
    Extend("Sprite", _INSTANCES),
]
