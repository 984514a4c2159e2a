"""Things with a place in three dimensions."""

from __future__ import annotations

import struct
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from tickwire.geometry import checks
from tickwire.geometry.three_d import Point3, Quaternion, Turn, Vector3
from tickwire.model import Drawable, Exposed, Field, Pose3D, SceneCore, flag_field
from tickwire.scene.entity import Entity, component_named, set_options

if TYPE_CHECKING:
    from tickwire.scene.scene import Scene

_WIRE_POSE = struct.Struct("<3f4h")


class Object3DOptions(TypedDict, total=False):
    """The keyword arguments that every 3D object takes."""

    name: str
    parent: Entity | None
    position: Point3
    rotation: Turn
    scale: Point3 | float
    alpha: float
    visible: bool


class Node3D(Drawable):
    __slots__ = ("pose",)
    feature = "space"

    def __init__(self, handle: Object3D, scene: SceneCore, name: str) -> None:
        super().__init__(handle, scene, name)
        self.pose = Pose3D(self)

    def encode(self, field: str) -> object:
        if field == "at":
            (x, y, z), (w, i, j, k), _ = self.pose.placement
            top = 0x7FFF
            return _WIRE_POSE.pack(x, y, z, int(w * top), int(i * top), int(j * top), int(k * top))
        return self.pose.scale if field == "scale" else super().encode(field)

    def record(self) -> dict[str, Any]:
        return super().record() | {"at": self.encode("at"), "scale": self.pose.scale}


class Object3D(Entity, node=Node3D, kind="object3d"):
    """A position in metres, a rotation and a scale, relative to the parent. By itself, a group.

    `alpha` and `visible` also apply to children.
    """

    __slots__ = ()
    __core__: Node3D

    position = Exposed[Vector3]("pose.position", writable=True)
    rotation = Exposed[Quaternion]("pose.rotation", writable=True)
    """Also takes degrees about x, y and z."""
    scale = Exposed[Vector3]("pose.scale", writable=True)
    world_position = Exposed[Vector3]("pose.world.position")
    world_rotation = Exposed[Quaternion]("pose.world.rotation")
    alpha = Field(1.0, checks.fraction)
    visible = flag_field(True)

    def __init__(self, scene: Scene, **options: Unpack[Object3DOptions]) -> None:
        super().__init__(scene, name=options.pop("name", ""))
        set_options(self, Object3DOptions, options)

    @property
    def shown(self) -> bool:
        """Whether this object is alive, and it and all its parents are visible."""
        lineage = (self.__core__, *self.__core__.ancestors())
        return self.alive and all(getattr(node.handle, "visible", True) for node in lineage)

    def get_body_3d(self) -> Any:
        """This object's `Body3D`. If it has none, it gets a static one with no shapes."""
        return component_named(self, "body_3d", fit=False)
