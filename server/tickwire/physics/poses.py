"""Keeps 2D bodies and their objects in the same place, whichever of the two was moved."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from tickwire.geometry import Transform, Vector2
from tickwire.physics.body_type import BodyType
from tickwire.physics.bounds import LARGEST
from tickwire.scene import Object

if TYPE_CHECKING:
    from tickwire.physics.body import Body2D
    from tickwire.physics.chipmunk import Rigid
    from tickwire.physics.world import World

Pose = tuple[float, float, float]
"""x, y and degrees."""

_TO_DEGREES = np.array([[180 / math.pi], [1.0], [1.0]])


class Poses:
    """It stands in as each object's move log, so a still scene is never searched for changes."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._changes = world.physics.scene._changes
        self.bodies: dict[Object, Body2D] = {}
        self.discarding = False
        """Whether `on_fixed_update` is running, where writes to an object do not count."""
        self._written: dict[Body2D, Pose] = {}
        """What each object showed before the game wrote to it."""
        self._fresh: dict[Body2D, None] = {}
        self._reframed: dict[Body2D, None] = {}
        self._frames: dict[Body2D, Transform] = {}
        """For an object with a parent, where that parent was when the two last agreed."""
        self._scales: dict[Body2D, Vector2] = {}
        self._journeys: dict[Body2D, Pose] = {}
        self._own_motion: dict[Body2D, tuple[Vector2, float]] = {}
        self._held: set[Body2D] = set()
        """Bodies that have been placed since the step, whose blend would be out of date."""
        self._movers: list[Rigid] = []
        self._mask = b""
        self._moving: list[Body2D] = []
        self._marks: dict[Object, None] = {}
        self._from = self._to = np.empty((3, 0))

    def add(self, body: Body2D) -> None:
        self.bodies[body.object] = body
        self._fresh[body] = None
        self.reframe(body)

    def remove(self, body: Body2D) -> None:
        shown = body.object
        del self.bodies[shown]
        shown._moved = self._log_of(shown)
        for notes in (self._written, self._fresh, self._reframed, self._frames, self._scales):
            notes.pop(body, None)
        self._journeys.pop(body, None)
        self._held.add(body)

    def reframe(self, body: Body2D) -> None:
        """The object has a new parent or scale."""
        body.object._moved = self
        self._reframed[body] = None

    def scale_of(self, body: Body2D) -> Vector2:
        return self._scales[body]

    # From objects to bodies

    def __setitem__(self, shown: Object, mark: None) -> None:
        self._log_of(shown)[shown] = None
        self._written.setdefault(self.bodies[shown], (shown._x, shown._y, shown._rotation))

    def start_discarding(self) -> None:
        """Take what has been written so far. From now on only a new body's object can be moved."""
        self.discarding = False
        self.pull_all()
        self._fresh.clear()
        self.discarding = True

    def pull_all(self) -> None:
        """Move the bodies whose objects, or whose objects' parents, were moved."""
        frames: dict[object, Transform] = {}
        for body, agreed in self._frames.items():
            parent = body.object._parent
            if parent not in frames and isinstance(parent, Object):
                frames[parent] = parent.world_transform
            if frames.get(parent) != agreed:
                self._reframed[body] = None
        for body in [*self._reframed, *self._written]:
            self.pull(body)

    def pull(self, body: Body2D) -> None:
        shown = body.object
        before = self._written.pop(body, None)
        if before is not None and self.discarding and body not in self._fresh:
            self._discard(shown, before)
            before = None
        if before is None and body not in self._reframed:
            return
        frame = self._frame_of(shown)
        agreed = self._frames.pop(body, None)
        if frame is not None:
            self._frames[body] = frame
        self._reframed.pop(body, None)
        pose = (shown._x, shown._y, shown._rotation)
        if (scale := _scale(frame, shown.scale)) != self._scales.get(body):
            self._scales[body] = scale
            self._world.rebuild(body)
        if body in self._fresh:
            body._rigid.place(_to_scene(frame, pose))
        elif frame != agreed or before not in (None, pose):
            self._follow(body, _to_scene(frame, pose), _to_scene(agreed, before or pose))

    def _follow(self, body: Body2D, wanted: Pose, was: Pose) -> None:
        # What the object showed trails the body, so only the numbers that changed are taken.
        true = self._journeys.get(body) or body._rigid.pose
        x, y, angle = (
            t if new == old else new for new, old, t in zip(wanted, was, true, strict=True)
        )
        self._held.add(body)
        if body.type is BodyType.KINEMATIC and body.enabled:
            self._journeys[body] = (x, y, angle)
        else:
            body._rigid.place((x, y, angle))

    def _discard(self, shown: Object, before: Pose) -> None:
        if before != (shown._x, shown._y, shown._rotation):
            shown._x, shown._y, shown._rotation = before
            shown.scene.engine._warn_once(
                "A position or rotation written to an object with a 2D body is discarded inside "
                "on_fixed_update. Set the body's position, angle or velocity instead."
            )

    def teleport(self, body: Body2D, pose: Pose) -> None:
        self._journeys.pop(body, None)
        self._held.add(body)
        body._rigid.place(pose)
        self._write(body, pose)

    def set_out(self, seconds: float) -> None:
        """Give each kinematic body whose object was moved the velocity to get there in time."""
        self._fresh.clear()
        self._held = set(self._journeys)
        for body, (x, y, angle) in self._journeys.items():
            if body.type is BodyType.KINEMATIC:
                rigid = body._rigid
                self._own_motion[body] = (rigid.velocity, rigid.spin)
                from_x, from_y, from_angle = rigid.pose
                rigid.velocity = Vector2(x - from_x, y - from_y) / seconds
                rigid.spin = math.remainder(angle - from_angle, 360) / seconds

    def arrive(self, last_step: bool) -> None:
        while self._own_motion:
            body, (velocity, spin) = self._own_motion.popitem()
            body._rigid.velocity, body._rigid.spin = velocity, spin
        if last_step:
            for body, pose in self._journeys.items():
                body._rigid.place(pose)
            self._journeys.clear()

    # From bodies to objects

    def record(
        self, movers: list[Rigid], before: NDArray[np.float64], after: NDArray[np.float64]
    ) -> None:
        """Keep the poses at both ends of a step, of the bodies that it moved."""
        start, end = before.T[:3] * _TO_DEGREES, after.T[:3] * _TO_DEGREES
        differs = start != end
        moved = differs[0] | differs[1] | differs[2]
        if movers is not self._movers or moved.tobytes() != self._mask:
            self._movers, self._mask = movers, moved.tobytes()
            stopped = self._moving
            self._moving = [movers[row].owner for row in np.flatnonzero(moved).tolist()]
            self._marks = dict.fromkeys(body.object for body in self._moving)
            stopped = [body for body in stopped if body._alive and body.object not in self._marks]
            self._show_with_care({body: body._rigid.pose for body in stopped})
        if len(self._moving) < len(movers):
            start, end = start[:, moved], end[:, moved]
        self._from, self._to = start, end

    def show(self, alpha: float) -> None:
        """Put each moving body's object this far through the last step."""
        if not self._moving:
            return
        blend = self._to if alpha == 1 else self._from + (self._to - self._from) * alpha
        angles, xs, ys = blend.tolist()
        if self._held or self._frames or self._written:
            self._show_with_care(
                dict(zip(self._moving, zip(xs, ys, angles, strict=True), strict=True))
            )
            return
        for shown, x, y, angle in zip(self._marks, xs, ys, angles, strict=True):
            shown._x = x
            shown._y = y
            shown._rotation = angle
        self._changes.moved.update(self._marks)

    def _show_with_care(self, poses: dict[Body2D, Pose]) -> None:
        children = []
        for body, pose in poses.items():
            if body in self._held or body in self._written:
                continue
            shown = body.object
            if shown._parent is None:
                shown._x, shown._y, shown._rotation = pose
                self._changes.moved[shown] = None
            else:
                children.append(body)
        for body in sorted(children, key=lambda child: len(list(child.object._ancestors()))):
            self._write(body, poses[body])

    def _write(self, body: Body2D, pose: Pose) -> None:
        shown = body.object
        frame = self._frame_of(shown)
        if frame is not None:
            self._frames[body] = frame
            if not (area := frame.a * frame.d - frame.b * frame.c):
                return  # The parent is scaled to nothing, so no place within it is right.
            x, y = frame.inverse().apply(pose[:2])
            pose = (x, y, (pose[2] - _angle(frame)) * math.copysign(1, area))
        shown._x, shown._y, shown._rotation = pose
        self._log_of(shown)[shown] = None

    def _log_of(self, shown: Object) -> dict[Object, None]:
        return self._changes.moved if shown._parent is None else self._changes.moved_exactly

    def _frame_of(self, shown: Object) -> Transform | None:
        return shown._parent.world_transform if isinstance(shown._parent, Object) else None


def _to_scene(frame: Transform | None, pose: Pose) -> Pose:
    x, y, angle = pose
    if frame is not None:
        x, y = frame.apply((x, y))
        angle = _angle(frame) + angle * math.copysign(1, frame.a * frame.d - frame.b * frame.c)
    x, y, angle = (max(-LARGEST, min(LARGEST, n)) for n in (x, y, angle))
    return x, y, angle


def _angle(frame: Transform) -> float:
    return math.degrees(math.atan2(frame.b, frame.a))


def _scale(frame: Transform | None, own: Vector2) -> Vector2:
    if frame is None:
        return own
    x = math.hypot(frame.a, frame.b)
    y = math.copysign(math.hypot(frame.c, frame.d), frame.a * frame.d - frame.b * frame.c)
    # Rounded, so that a turning parent does not seem to change size.
    return Vector2(own.x * round(x, 9), own.y * round(y, 9))
