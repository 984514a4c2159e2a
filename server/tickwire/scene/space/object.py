"""Things with a place in three dimensions."""

from __future__ import annotations

import struct
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from tickwire.errors import unknown_argument
from tickwire.geometry import checks
from tickwire.geometry.space import LARGEST, Placement, Point3, Quaternion, Turn, Vector3
from tickwire.scene.entity import Entity
from tickwire.scene.node import Drawn, Node
from tickwire.scene.object import Object

if TYPE_CHECKING:
    from tickwire.physics import Body3D
    from tickwire.scene.scene import Scene

_WIRE_POSE = struct.Struct("<3f4h")
_UNMOVED = Placement()


class Object3DOptions(TypedDict, total=False):
    """The keyword arguments that every 3D object takes."""

    name: str
    parent: Entity | None
    position: Point3
    rotation: Turn
    scale: Point3 | float
    alpha: float
    visible: bool


def _scale(value: Point3 | float) -> Vector3:
    return Vector3.of((value,) * 3 if isinstance(value, (int, float)) else value)


class Object3D(Node):
    """A position in metres, a rotation and a scale, relative to the parent. By itself, a group.

    `alpha` and `visible` also apply to children.
    """

    __slots__ = ("_placement",)
    _kind = "object3d"
    _feature = "space"

    alpha = Drawn(1.0, checks.fraction)
    visible: Drawn[bool, bool] = Drawn(True, bool)

    def __init__(self, scene: Scene, **options: Unpack[Object3DOptions]) -> None:
        self._placement = _UNMOVED
        super().__init__(scene, name=options.pop("name", ""))
        with self._building():
            for option, value in options.items():
                if option not in Object3DOptions.__annotations__:
                    raise unknown_argument(type(self), option)
                setattr(self, option, value)

    @property
    def position(self) -> Vector3:
        return self._placement.position

    @position.setter
    def position(self, position: Point3) -> None:
        self._place(checks.checked(f"position of {self!r}", Vector3.of, position), self.rotation)

    @property
    def rotation(self) -> Quaternion:
        """Also takes degrees about x, y and z."""
        return self._placement.rotation

    @rotation.setter
    def rotation(self, rotation: Turn) -> None:
        self._place(self.position, checks.checked(f"rotation of {self!r}", Quaternion.of, rotation))

    @property
    def scale(self) -> Vector3:
        return self._placement.scale

    @scale.setter
    def scale(self, scale: Point3 | float) -> None:
        self._require_alive()
        clean = checks.checked(f"scale of {self!r}", _scale, scale)
        self._placement = self._placement._replace(scale=clean)
        self._restyled("scale")

    @property
    def world_position(self) -> Vector3:
        return world_placement(self).position

    @property
    def world_rotation(self) -> Quaternion:
        return world_placement(self).rotation

    @property
    def shown(self) -> bool:
        """Whether this object is alive, and it and all its parents are visible."""
        return self._alive and all(getattr(e, "visible", True) for e in (self, *self._ancestors()))

    def get_body_3d(self) -> Body3D:
        """This object's 3D body. If it has none, it gets a static one with no shapes."""
        kind = self.scene.engine._physics_system._body_3d
        return self.find_component(kind) or kind(self, fit=False)

    def _place(self, position: Vector3, rotation: Quaternion) -> None:
        self._require_alive()
        placement = position, rotation, self._placement[2]
        if placement != self._placement:
            self._placement = tuple.__new__(Placement, placement)
            self._restyled("at")

    def _encode(self, field: str) -> object:
        if field == "at":
            (x, y, z), (w, i, j, k), _ = self._placement
            top = 0x7FFF
            return _WIRE_POSE.pack(x, y, z, int(w * top), int(i * top), int(j * top), int(k * top))
        return self.scale if field == "scale" else super()._encode(field)

    def _record(self) -> dict[str, Any]:
        return super()._record() | {"at": self._encode("at"), "scale": self.scale}


def flat_rotation(flat: Object) -> Quaternion:
    """A 2D object's turn: about z, unless Lua or a 3D body has tilted it."""
    if flat._tilt is not None and flat._tilt[0] == flat.rotation:
        return flat._tilt[1]
    return Quaternion.from_angle_axis(flat.rotation, (0, 0, 1))


def flat_scale(flat: Object) -> Vector3:
    if flat._depth is not None and flat._depth[0] == flat.scale:
        return flat._depth[1]
    return Vector3(*flat.scale, 1.0)


def local_placement(entity: Entity) -> Placement:
    """Where an entity is in its parent. A 2D object is at its x, y and z."""
    if isinstance(entity, Object3D):
        return entity._placement
    if not isinstance(entity, Object):
        return _UNMOVED
    position = Vector3(entity.x, entity.y, entity.z)
    return Placement(position, flat_rotation(entity), flat_scale(entity))


def world_placement(entity: Entity | None) -> Placement:
    """Where an entity is in its scene."""
    if not isinstance(entity, (Object3D, Object)):
        return _UNMOVED
    local = local_placement(entity)
    return local if entity._parent is None else world_placement(entity._parent) @ local


def place_in_world(thing: Object3D | Object, position: Vector3, rotation: Quaternion) -> None:
    """Move an object to a pose in its scene, whatever its parents are."""
    if thing._parent is not None:
        outer = world_placement(thing._parent)
        position, rotation = outer.unapply(position), outer.rotation.inverse() * rotation
        # Under a parent that is scaled to almost nothing, a metre is a very long way.
        position = Vector3(*(max(-LARGEST, min(LARGEST, n)) for n in position))
    if isinstance(thing, Object3D):
        thing._place(position, rotation)
    else:
        thing.set_pose(position.x, position.y, rotation.euler().z)
        thing.z, thing._tilt = position.z, (thing.rotation, rotation)
