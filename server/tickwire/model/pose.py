"""Where a 2D object is. Only this type checks a pose, writes one, or marks it as changed."""

from __future__ import annotations

import math
import struct
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from tickwire.geometry import Point, Quaternion, Transform, Vector2, Vector3, checks
from tickwire.geometry.three_d import Placement
from tickwire.model.fields import Field
from tickwire.model.placement import Placed
from tickwire.protocol.server import POSITION_STEPS, ROTATION_STEPS

if TYPE_CHECKING:
    from tickwire.model.drawable import Drawable

_LOWEST, _HIGHEST = -math.inf, math.inf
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
        if isinstance(pose._log, PoseWatcher):
            pose._log.reframed(pose)


class Pose(Placed):
    """A position, a rotation in degrees and a scale, relative to the parent.

    Read `x`, `y` and `rotation` directly, and write them through the methods.
    """

    __slots__ = ("_log", "_squeeze", "rotation", "x", "y")

    scale = _Scale(Vector2(1.0, 1.0), checks.point)  # type: ignore[arg-type]
    z = Field(0.0, checks.number)
    # For 3D children and bodies: a flat rotation with the whole turn that it stands for, and a
    # flat scale with its three factors. Each lapses when its flat value changes.
    tilt: Field[_Tilt, _Tilt] = Field(None, lambda pair: pair)
    depth: Field[_Depth, _Depth] = Field(None, lambda pair: pair)

    def __init__(self, node: Drawable) -> None:
        self.node = node
        self.x = self.y = self.rotation = 0.0
        self._log: dict[Pose, None] | PoseWatcher = node.scene.changes.moved
        self._squeeze = (1.0, 1.0)

    def set(self, x: float, y: float, rotation: float) -> None:
        """The hottest lines of most games. One sum shows that all three are plain and finite."""
        try:
            total = 0.0 + x + y + rotation
            if type(total) is not float or not _LOWEST < total < _HIGHEST:
                raise ValueError
        except (TypeError, ValueError, OverflowError):
            for name, value in (("position", x), ("position", y), ("rotation", rotation)):
                self.number(name, value)
        self._log[self] = None
        self.x = x
        self.y = y
        self.rotation = rotation

    def number(self, name: str, value: float) -> float:
        try:
            return checks.number(value)
        except (TypeError, ValueError) as error:
            raise type(error)(f"{name} of {self.node!r}: {error}") from None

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
        self._log = self._scene_log() if watcher is None else watcher

    def reparented(self) -> None:
        changes = self.node.scene.changes
        changes.moved.pop(self, None)
        changes.moved_exactly[self] = None
        if isinstance(self._log, PoseWatcher):
            self._log.reframed(self)
        else:
            self.watch(None)

    def destroyed(self) -> None:
        self.node.scene.changes.moved.pop(self, None)
        self.node.scene.changes.moved_exactly.pop(self, None)
        self._log = _DESTROYED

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
        left, up = (0.0, 0.0) if (outer := self.outer) is None else outer.node.scroll
        x, y = point.x + left - self.x, point.y + up - self.y
        if self.rotation:
            x, y = Vector2(x, y).rotated(-self.rotation)
        across, down = self.scale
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


def show_roots(poses: dict[Pose, None], *columns: list[float]) -> None:
    """`show` for many poses of one scene that have no parents, given their x, y and rotation."""
    for pose, x, y, rotation in zip(poses, *columns, strict=True):
        pose.x = x
        pose.y = y
        pose.rotation = rotation
    if poses:
        pose.node.scene.changes.moved.update(poses)


def set_many(poses: Mapping[int, Pose], rows: Iterable[Any]) -> None:
    """Take finite rows of id, x, y, z and rotation. NaN leaves a position or rotation as it is."""
    for id, x, y, z, rotation in rows:
        pose = poses[id]
        pose._log[pose] = None
        if x == x:
            pose.x = x
            pose.y = y
            if z != pose.node.look.get("z", 0.0):
                pose.z = z
        if rotation == rotation:
            pose.rotation = rotation


def pack_poses(poses: list[Pose]) -> bytes | None:
    """Columns of x, y and rotation as little-endian int16, or None if a position does not fit."""
    numbers = [p.x for p in poses] + [p.y for p in poses] + [p.rotation for p in poses]
    # Both detours are for speed: `np.array(list)` and `max()` each cost as much as all the rest.
    doubles, scale = _layout(len(poses))
    steps = np.rint(np.frombuffer(doubles.pack(*numbers)) * scale)
    reach = np.abs(steps[: 2 * len(poses)])
    if reach[reach.argmax()] > 0x7FFF:
        return None
    # Narrowing an integer wraps, which is what a rotation needs.
    return bytes(steps.astype(np.int64).astype("<i2").data)


@lru_cache(maxsize=64)
def _layout(count: int) -> tuple[struct.Struct, Any]:
    steps = (POSITION_STEPS, POSITION_STEPS, ROTATION_STEPS / 360)
    return struct.Struct(f"{3 * count}d"), np.repeat(steps, count)
