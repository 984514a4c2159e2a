"""Where a 2D object is. Only this type checks a pose, writes one, or marks it as changed."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tickwire.geometry import Point, Quaternion, Transform, Vector2, Vector3, checks
from tickwire.geometry.three_d import Placement
from tickwire.model.accelerated import Motion
from tickwire.model.fields import Field
from tickwire.model.placement import Placed

if TYPE_CHECKING:
    from tickwire.model.drawable import Drawable

_Tilt = tuple[float, Quaternion] | None
_Depth = tuple[Vector2, Vector3] | None


class PoseWatcher:
    """Is told of a pose's writes in place of the scene. Physics follows its objects this way."""

    def __setitem__(self, pose: Pose, mark: None) -> None:
        """The position or rotation is about to be written. Call `pose.mark()` to have it sent."""
        pose.node.require_alive()

    def reframed(self, pose: Pose) -> None:
        """The object has a new parent or scale."""


_DESTROYED = PoseWatcher()
"""Watches every destroyed object's pose, so that the setters need no check of their own."""


class _Scale(Field[Vector2, Point | float]):
    def __set__(self, pose: Pose, value: Point | float) -> None:
        super().__set__(pose, (value, value) if isinstance(value, int | float) else value)
        if isinstance(pose.log, PoseWatcher):
            pose.log.reframed(pose)


class Pose(Motion, Placed):
    """A position, a rotation in degrees and a scale, relative to the parent.

    Read `x`, `y` and `rotation` directly, and write them through the methods.
    """

    __slots__ = ("_squeeze",)
    node: Drawable
    log: dict[Pose, None] | PoseWatcher

    scale = _Scale(Vector2(1.0, 1.0), checks.point)  # type: ignore[arg-type]
    z = Field(0.0, checks.number)
    # For 3D children and bodies: a flat rotation with the whole turn that it stands for, and a
    # flat scale with its three factors. Each lapses when its flat value changes.
    tilt: Field[_Tilt, _Tilt] = Field(None, lambda pair: pair)
    depth: Field[_Depth, _Depth] = Field(None, lambda pair: pair)

    def __init__(self, node: Drawable) -> None:
        self.node = node
        self.x = self.y = self.rotation = 0.0
        self.log = node.scene.changes.moved
        self._squeeze = (1.0, 1.0)

    def show(self, x: float, y: float, rotation: float) -> None:
        """Write a solver's numbers, which need no check, without telling the watcher."""
        self.x, self.y, self.rotation = x, y, rotation
        self.mark()

    def swap(self, x: float, y: float, rotation: float) -> tuple[float, float, float]:
        """Write numbers for a moment, with no check and no mark, and return those it had."""
        before = self.x, self.y, self.rotation
        self.x, self.y, self.rotation = x, y, rotation
        return before

    def mark(self) -> None:
        self._scene_log()[self] = None

    def watch(self, watcher: PoseWatcher | None) -> None:
        self.log = self._scene_log() if watcher is None else watcher

    def reparented(self) -> None:
        changes = self.node.scene.changes
        changes.moved.pop(self, None)
        changes.moved_exactly[self] = None
        if isinstance(self.log, PoseWatcher):
            self.log.reframed(self)
        else:
            self.watch(None)

    def destroyed(self) -> None:
        self.node.scene.changes.moved.pop(self, None)
        self.node.scene.changes.moved_exactly.pop(self, None)
        self.log = _DESTROYED

    @property
    def outer(self) -> Pose | None:
        """The parent's pose, if the parent is a 2D object."""
        outer = getattr(self.node.parent, "pose", None)
        return outer if type(outer) is Pose else None

    @property
    def world_transform(self) -> Transform:
        outer = self.outer
        left, up = (0.0, 0.0) if outer is None else outer.node.scroll
        local = Transform.of((self.x - left, self.y - up), self.rotation, self.scale)
        return local if outer is None else outer.world_transform @ local

    def from_parent(self, point: Vector2) -> Vector2 | None:
        """A point of the parent's in this object's coordinates, unless it is scaled to nothing."""
        outer = None if self.node.parent is None else self.outer
        left, up = (0.0, 0.0) if outer is None else outer.node.scroll
        x, y = point.x + left - self.x, point.y + up - self.y
        if self.rotation:
            x, y = Vector2(x, y).rotated(-self.rotation)
        across, down = self.node.look.get("scale", (1.0, 1.0))
        return Vector2(x / across, y / down) if across and down else None

    def from_scene(self, point: Vector2) -> Vector2 | None:
        inside = point if self.outer is None else self.outer.from_scene(point)
        return None if inside is None else self.from_parent(inside)

    # The same pose in three dimensions

    @property
    def placement(self) -> Placement:
        tilt, depth = self.tilt, self.depth
        tilted, deep = tilt and tilt[0] == self.rotation, depth and depth[0] == self.scale
        return Placement(
            Vector3(self.x, self.y, self.z),
            tilt[1] if tilt and tilted else Quaternion.from_angle_axis(self.rotation, (0, 0, 1)),
            depth[1] if depth and deep else Vector3(*self.scale, 1.0),
        )

    def place(self, position: Vector3, rotation: Quaternion) -> None:
        self.set(position.x, position.y, rotation.euler().z)
        self.z, self.tilt = position.z, (self.rotation, rotation)

    def turn(self, rotation: Sequence[float] | float) -> None:
        """Take degrees or a quaternion. A turn out of the plane squeezes what is drawn."""
        w, x, y, z = (1.0, 0.0, 0.0, 0.0) if isinstance(rotation, int | float) else rotation
        scale = self.placement.scale
        if x or y:
            across = Vector2(1 - 2 * (y * y + z * z), 2 * (x * y + w * z))
            down = Vector2(2 * (x * y - w * z), 1 - 2 * (x * x + z * z))
            degrees = down.angle() - 90 if down.length() >= across.length() else across.angle()
            self._squeeze = across.rotated(-degrees).x, down.rotated(-degrees).y
            self.tilt = degrees, Quaternion.of((w, x, y, z))
        else:
            about_z = math.degrees(2 * math.atan2(z, w))
            degrees = rotation if isinstance(rotation, int | float) else about_z
            self._squeeze, self.tilt = (1.0, 1.0), None
        self.set(self.x, self.y, degrees)
        self.resize(scale)

    def resize(self, scale: Sequence[float] | float) -> None:
        """Take one factor or three."""
        x, y, z = (scale,) * 3 if isinstance(scale, int | float) else scale
        self.scale = x * self._squeeze[0], y * self._squeeze[1]
        self.depth = None if (x, y, z) == (*self.scale, 1) else (self.scale, Vector3(x, y, z))

    def _scene_log(self) -> dict[Pose, None]:
        changes = self.node.scene.changes
        return changes.moved if self.node.parent is None else changes.moved_exactly
