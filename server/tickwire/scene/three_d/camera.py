"""The perspective camera."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Unpack

from tickwire.geometry import Vector2, checks
from tickwire.geometry.three_d import Placement, Point3, Quaternion, Ray, Vector3
from tickwire.model import Field, world_placement
from tickwire.scene.camera import canvas_of
from tickwire.scene.three_d.light import opening
from tickwire.scene.three_d.object import Node3D, Object3D, Object3DOptions

if TYPE_CHECKING:
    from tickwire.scene.scene import Scene


class Camera3DNode(Node3D):
    __slots__ = ()
    handle: Camera3D

    def eye(self) -> Placement:
        position, rotation, _ = self.pose.world
        if self.handle.target is not None:
            rotation = Quaternion.looking(self.handle.target - position)
        return Placement(position, rotation)

    def optics(self) -> tuple[Vector2, float]:
        """The canvas's centre, and the focal length in canvas units."""
        centre = canvas_of(self) / 2
        return centre, centre.y / math.tan(math.radians(self.handle.yfov) / 2)


class Camera3D(Object3D, node=Camera3DNode, kind="camera3d"):
    """Shows a scene's 3D objects in perspective. Assign it to `scene.camera` or `player.camera`.

    It faces `target`, a point in the scene, with the horizon level. With no target it looks along
    its own -z axis.
    """

    __slots__ = ()
    __core__: Camera3DNode

    target = Field(None, checks.optional(Vector3.of))
    yfov = Field(60.0, opening)
    """The degrees between the top and the bottom of the canvas."""
    near_clip = Field(0.1, checks.positive)
    far_clip = Field(1000.0, checks.positive)

    def __init__(
        self,
        scene: Scene,
        *,
        target: Point3 | None = None,
        yfov: float = 60.0,
        **options: Unpack[Object3DOptions],
    ) -> None:
        super().__init__(scene, **options)
        self.__core__.configure(target=target, yfov=yfov)
        scene.__core__.zoomed = True
        scene.__core__.need_precision()  # A 2D parent's pose is in metres here.

    def screen_to_ray(self, x: float, y: float) -> Ray:
        """The ray through a canvas point, such as a touch, from the camera to `far_clip`."""
        x, y = checks.checked("screen_to_ray", checks.point, (x, y))
        eye, (centre, focal) = self.__core__.eye(), self.__core__.optics()
        ahead = Vector3((x - centre.x) / focal, (centre.y - y) / focal, -1.0)
        return Ray(eye.position, eye.rotation.rotate(ahead) * self.far_clip)

    def to_canvas(self, point: Point3) -> Vector2 | None:
        """Where a scene point is drawn, or None if it is behind the camera."""
        x, y, z = self.__core__.eye().unapply(checks.checked("to_canvas", Vector3.of, point))
        centre, focal = self.__core__.optics()
        return centre + Vector2(x, -y) * (focal / -z) if z < 0 else None

    def orbit(self, around: float, up: float = 0.0) -> None:
        """Move on a sphere about `target`, by degrees. It stops just short of either pole."""
        if self.target is None:
            raise ValueError(f"{self!r} has no target to orbit. Set its target first.")
        around, up = checks.checked("orbit", checks.point, (around, up))
        x, y, z = offset = self.world_position - self.target
        yaw = math.degrees(math.atan2(x, z)) + around
        pitch = max(-89.0, min(89.0, math.degrees(math.atan2(y, math.hypot(x, z))) + up))
        offset = Quaternion.from_euler(-pitch, yaw, 0).rotate((0, 0, offset.length()))
        self.position = world_placement(self.__core__.parent).unapply(self.target + offset)
