"""Writes positions and rotations, and packs them for the wire."""

import struct
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from tickwire.geometry import Point, Vector2, checks
from tickwire.protocol.server import POSITION_STEPS, ROTATION_STEPS

COMPILED = not __file__.endswith(".py")

Number = float
"""Cython would turn a `float` into a C double, and a game's whole numbers must stay whole."""

_new_tuple = tuple.__new__
_POSITION_SCALE = float(POSITION_STEPS)
_ROTATION_SCALE = ROTATION_STEPS / 360
_ROUNDER = 1.5 * 2.0**52
"""A double this large has no fraction, so adding it rounds to the nearest even whole number."""
_FARTHEST = (0x7FFF + 0.5) / POSITION_STEPS
_MOST_DEGREES = 1e12


class Motion:
    """The numbers of a pose that change in every frame. `log` is told before they are written.

    A value is checked by arithmetic: `n - n` is a float 0 only if `n` is plain and finite.
    """

    __slots__ = ("log", "node", "rotation", "x", "y")

    if TYPE_CHECKING:
        node: Any
        log: Any
        x: float
        y: float
        rotation: float

    def set(self, x: Number, y: Number, rotation: Number) -> None:
        try:
            total = 0.0 + x + y + rotation
            if type(total) is not float or total - total != 0.0:
                raise ValueError
        except (TypeError, ValueError, OverflowError):
            self.check(x, y, rotation)
        self.log[self] = None
        self.x = x
        self.y = y
        self.rotation = rotation

    def check(self, x: Number, y: Number, rotation: Number) -> None:
        for name, value in (("position", x), ("position", y), ("rotation", rotation)):
            self.number(name, value)

    def number(self, name: object, value: Number) -> Number:
        try:
            return checks.number(value)
        except (TypeError, ValueError) as error:
            raise type(error)(f"{name} of {self.node!r}: {error}") from None


class Movable:
    """The members of `Object` that move it.

    They repeat the lines of `Motion.set`, since without a compiler one more call would cost as
    much as all of those lines. `__pose__` is the core's pose, held here to save a cache miss.
    """

    __slots__ = ()

    if TYPE_CHECKING:
        __pose__: Any

    def set_pose(self, x: Number, y: Number, rotation: Number) -> None:
        """Set `position` and `rotation` together, which is faster than setting each."""
        pose: Motion = self.__pose__
        try:
            total = 0.0 + x + y + rotation
            if type(total) is not float or total - total != 0.0:
                raise ValueError
        except (TypeError, ValueError, OverflowError):
            pose.check(x, y, rotation)
        pose.log[pose] = None
        pose.x = x
        pose.y = y
        pose.rotation = rotation

    @property
    def position(self) -> Vector2:
        """Where this object is in its parent. Assign any `(x, y)` pair."""
        pose: Motion = self.__pose__
        return _new_tuple(Vector2, (pose.x, pose.y))

    @position.setter
    def position(self, position: Point) -> None:
        pose: Motion = self.__pose__
        try:
            x, y = position
            total = 0.0 + x + y
            if type(total) is not float or total - total != 0.0:
                raise ValueError
        except (TypeError, ValueError, OverflowError):
            x, y = checks.checked(f"position of {self!r}", checks.point, position)
        pose.log[pose] = None
        pose.x = x
        pose.y = y

    @property
    def x(self) -> Number:
        """The first number of `position`."""
        pose: Motion = self.__pose__
        return pose.x

    @x.setter
    def x(self, x: Number) -> None:
        pose: Motion = self.__pose__
        if type(x) is not float or x - x != 0.0:
            x = pose.number("x", x)
        pose.log[pose] = None
        pose.x = x

    @property
    def y(self) -> Number:
        """The second number of `position`."""
        pose: Motion = self.__pose__
        return pose.y

    @y.setter
    def y(self, y: Number) -> None:
        pose: Motion = self.__pose__
        if type(y) is not float or y - y != 0.0:
            y = pose.number("y", y)
        pose.log[pose] = None
        pose.y = y

    @property
    def rotation(self) -> Number:
        """Degrees from the x axis toward the y axis: clockwise, unless the camera has y up."""
        pose: Motion = self.__pose__
        return pose.rotation

    @rotation.setter
    def rotation(self, degrees: Number) -> None:
        pose: Motion = self.__pose__
        if type(degrees) is float:
            plain = degrees - degrees == 0.0
        else:
            plain = type(degrees) is int and -1_000_000 < degrees < 1_000_000
        if not plain:
            pose.number("rotation", degrees)
        pose.log[pose] = None
        pose.rotation = degrees


def blend(start: Any, end: Any, share: float) -> Any:
    """Lists of the rotations, xs and ys that lie this far between two arrays with those rows."""
    return (end if share == 1 else start + (end - start) * share).tolist()


def show_roots(poses: Any, start: Any, end: Any, share: float) -> None:
    """Write a `blend` of a solver's numbers to a dict of one scene's poses, none with a parent."""
    pose: Motion
    if COMPILED and share != 1:
        _blend_one_by_one(poses, start, end, share)
    else:
        for pose, rotation, x, y in zip(poses, *blend(start, end, share)):  # noqa: B905 (slower)
            pose.x = x
            pose.y = y
            pose.rotation = rotation
    pose = next(iter(poses))
    pose.node.scene.changes.moved.update(poses)


def _blend_one_by_one(poses: dict[Any, None], start: Any, end: Any, share: float) -> None:
    pose: Motion
    for n, pose in enumerate(poses):
        pose.rotation = start[0, n] + (end[0, n] - start[0, n]) * share
        pose.x = start[1, n] + (end[1, n] - start[1, n]) * share
        pose.y = start[2, n] + (end[2, n] - start[2, n]) * share


def set_many(poses: Any, packed: Any) -> None:
    """Take rows of five finite doubles: id, x, y, z and rotation. NaN leaves a number as it is."""
    pose: Motion
    numbers = iter(memoryview(packed).cast("d").tolist())
    for id, x, y, z, rotation in zip(numbers, numbers, numbers, numbers, numbers):  # noqa: B905
        pose = poses[id]
        pose.log[pose] = None
        if x == x:
            pose.x = x
            pose.y = y
            if z != pose.node.look.get("z", 0.0):
                setattr(pose, "z", z)  # noqa: B010 (the field is a subclass's)
        if rotation == rotation:
            pose.rotation = rotation


def _pack_one_by_one(poses: list[Any]) -> Any:
    count = len(poses)
    packed = bytearray(6 * count)
    pose: Motion
    for row in range(count):
        pose = poses[row]
        x, y, rotation = pose.x, pose.y, pose.rotation
        if abs(x) >= _FARTHEST or abs(y) >= _FARTHEST or abs(rotation) >= _MOST_DEGREES:
            return None
        _put(packed, row, x * _POSITION_SCALE)
        _put(packed, row + count, y * _POSITION_SCALE)
        _put(packed, row + 2 * count, rotation * _ROTATION_SCALE)
    return packed


def _put(packed: bytearray, index: Any, steps: float) -> None:
    whole = int((steps + _ROUNDER) - _ROUNDER)
    packed[2 * index] = whole & 0xFF
    packed[2 * index + 1] = whole >> 8 & 0xFF


def _pack_with_numpy(poses: list[Any]) -> Any:
    numbers = [p.x for p in poses] + [p.y for p in poses] + [p.rotation for p in poses]
    # `np.array(list)` and `max()` would each cost as much as all the rest.
    doubles, scale, limits = _layout(len(poses))
    given = np.frombuffer(doubles.pack(*numbers))
    if b"\x01" in (np.abs(given) >= limits).tobytes():
        return None
    # Narrowing an integer wraps, which is what a rotation needs.
    return np.rint(given * scale).astype(np.int64).astype("<i2").tobytes()


@lru_cache(maxsize=64)
def _layout(count: Any) -> Any:
    scale = np.repeat((_POSITION_SCALE, _POSITION_SCALE, _ROTATION_SCALE), count)
    limits = np.repeat((_FARTHEST, _FARTHEST, _MOST_DEGREES), count)
    return struct.Struct(f"{len(scale)}d"), scale, limits


def pack_poses(poses: list[Any]) -> Any:
    """Columns of x, y and rotation as little-endian int16, or None if a number does not fit."""
    return _pack_one_by_one(poses) if COMPILED else _pack_with_numpy(poses)
