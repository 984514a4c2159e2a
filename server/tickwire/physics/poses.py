"""Keeps 2D bodies and their objects in the same place, whichever of the two was moved."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from tickwire.geometry import Transform, Vector2
from tickwire.model import Pose, PoseWatcher
from tickwire.model.accelerated.motion import blend, show_roots
from tickwire.physics.body_type import BodyType
from tickwire.physics.bounds import LARGEST

if TYPE_CHECKING:
    from tickwire.physics.body import Body2D
    from tickwire.physics.chipmunk import Rigid
    from tickwire.physics.world import World

Place = tuple[float, float, float]
"""x, y and degrees."""


class Poses(PoseWatcher):
    """It watches each object's pose, so a still scene is never searched for changes."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.bodies: dict[Pose, Body2D] = {}
        self.discarding = False
        """Whether `on_fixed_update` is running, where writes to an object do not count."""
        self._written: dict[Body2D, Place] = {}
        """What each object showed before the game wrote to it."""
        self._fresh: dict[Body2D, None] = {}
        self._reframed: dict[Body2D, None] = {}
        self._frames: dict[Body2D, Transform] = {}
        """For an object with a parent, where that parent was when the two last agreed."""
        self._scales: dict[Body2D, Vector2] = {}
        self._journeys: dict[Body2D, Place] = {}
        self._own_motion: dict[Body2D, tuple[Vector2, float]] = {}
        self._held: set[Body2D] = set()
        """Bodies that have been placed since the step, whose blend would be out of date."""
        self._movers: list[Rigid] = []
        self._mask = b""
        self._moving: list[Body2D] = []
        self._marks: dict[Pose, None] = {}
        self._from = self._to = np.empty((3, 0))
        self._last = self._to, self._to
        """The solver's rows after the last step, and their columns."""

    @property
    def unsettled(self) -> bool:
        """Whether a body moved in the last step, or it and its object have yet to agree."""
        waiting = self._written or self._reframed or self._fresh or self._journeys or self._held
        return bool(self._moving or waiting)

    def add(self, body: Body2D) -> None:
        self.bodies[_pose(body)] = body
        self._fresh[body] = None
        _pose(body).watch(self)
        self._reframed[body] = None

    def remove(self, body: Body2D) -> None:
        shown = _pose(body)
        del self.bodies[shown]
        shown.watch(None)
        for notes in (self._written, self._fresh, self._reframed, self._frames, self._scales):
            notes.pop(body, None)
        self._journeys.pop(body, None)
        self._held.add(body)

    def reframed(self, pose: Pose) -> None:
        self._reframed[self.bodies[pose]] = None

    def scale_of(self, body: Body2D) -> Vector2:
        return self._scales[body]

    # From objects to bodies

    def __setitem__(self, shown: Pose, mark: None) -> None:
        shown.mark()
        self._written.setdefault(self.bodies[shown], (shown.x, shown.y, shown.rotation))

    def start_discarding(self) -> None:
        """Take what has been written so far. From now on only a new body's object can be moved."""
        self.discarding = False
        self.pull_all()
        self._fresh.clear()
        self.discarding = True

    def pull_all(self) -> None:
        """Move the bodies whose objects, or whose objects' parents, were moved."""
        if not (self._frames or self._reframed or self._written):
            return
        frames: dict[object, Transform] = {}
        for body, agreed in self._frames.items():
            parent = _pose(body).outer
            if parent not in frames and parent is not None:
                frames[parent] = parent.world_transform
            if frames.get(parent) != agreed:
                self._reframed[body] = None
        for body in [*self._reframed, *self._written]:
            self.pull(body)

    def pull(self, body: Body2D) -> None:
        shown = _pose(body)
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
        pose = (shown.x, shown.y, shown.rotation)
        if (scale := _scale(frame, shown.scale)) != self._scales.get(body):
            self._scales[body] = scale
            self._world.rebuild(body)
        if body in self._fresh:
            body._rigid.place(_to_scene(frame, pose))
        elif frame != agreed or before not in (None, pose):
            self._follow(body, _to_scene(frame, pose), _to_scene(agreed, before or pose))

    def _follow(self, body: Body2D, wanted: Place, was: Place) -> None:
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

    def _discard(self, shown: Pose, before: Place) -> None:
        if before != (shown.x, shown.y, shown.rotation):
            shown.show(*before)
            shown.node.scene.context.advice.once(
                "A position or rotation written to an object with a 2D body is discarded inside "
                "on_fixed_update. Set the body's position, angle or velocity instead."
            )

    def teleport(self, body: Body2D, pose: Place) -> None:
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
        start = self._last[1] if before is self._last[0] else _columns(before)
        end = _columns(after)
        self._last = after, end
        differs = start != end
        moved = differs[0] | differs[1] | differs[2]
        if movers is not self._movers or moved.tobytes() != self._mask:
            self._movers, self._mask = movers, moved.tobytes()
            stopped = self._moving
            self._moving = [movers[row].owner for row in np.flatnonzero(moved).tolist()]
            self._marks = dict.fromkeys(map(_pose, self._moving))
            stopped = [body for body in stopped if body._alive and _pose(body) not in self._marks]
            self._show_with_care({body: body._rigid.pose for body in stopped})
        if len(self._moving) < len(movers):
            start, end = start[:, moved], end[:, moved]
        self._from, self._to = start, end

    def show(self, alpha: float) -> None:
        """Put each moving body's object this far through the last step."""
        if not self._moving:
            return
        if self._held or self._frames or self._written:
            angles, xs, ys = blend(self._from, self._to, alpha)
            places = zip(xs, ys, angles, strict=True)
            self._show_with_care(dict(zip(self._moving, places, strict=True)))
        else:
            show_roots(self._marks, self._from, self._to, alpha)

    def _show_with_care(self, poses: dict[Body2D, Place]) -> None:
        children = []
        for body, pose in poses.items():
            if body in self._held or body in self._written:
                continue
            shown = _pose(body)
            if shown.node.parent is None:
                shown.show(*pose)
            else:
                children.append(body)
        for body in sorted(
            children, key=lambda child: len(list(child.object.__core__.ancestors()))
        ):
            self._write(body, poses[body])

    def _write(self, body: Body2D, pose: Place) -> None:
        shown = _pose(body)
        frame = self._frame_of(shown)
        if frame is not None:
            self._frames[body] = frame
            if not (area := frame.a * frame.d - frame.b * frame.c):
                return  # The parent is scaled to nothing, so no place within it is right.
            x, y = frame.inverse().apply(pose[:2])
            pose = (x, y, (pose[2] - _angle(frame)) * math.copysign(1, area))
        shown.show(*pose)

    def _frame_of(self, shown: Pose) -> Transform | None:
        return None if shown.outer is None else shown.outer.world_transform


def _columns(rows: NDArray[np.float64]) -> NDArray[np.float64]:
    """Degrees, x and y, each in one piece of memory, on which NumPy is several times faster."""
    columns = rows.T[:3].copy()
    columns[0] *= 180 / math.pi
    return columns


def _pose(body: Body2D) -> Pose:
    return body.object.__core__.pose


def _to_scene(frame: Transform | None, pose: Place) -> Place:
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
