"""Keeps 3D bodies and their objects in the same place, whichever of the two was moved."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from tickwire.geometry import Quaternion, Vector3
from tickwire.geometry.three_d import Placement
from tickwire.model import Placed
from tickwire.physics.body_type import BodyType

if TYPE_CHECKING:
    from tickwire.physics.three_d.body import Body3D
    from tickwire.physics.three_d.rapier import Solid
    from tickwire.physics.three_d.world import World3D

Pose = tuple[Vector3, Quaternion]

_new = tuple.__new__
_DISCARDED = (
    "{!r} has a 3D body, so the position or rotation written to it in on_fixed_update was "
    "discarded. Set the body's position, rotation or velocity instead."
)


class Poses:
    """Notices that the game has moved an object by comparing it with where it was last left."""

    def __init__(self, world: World3D) -> None:
        self._world = world
        self._left: dict[Body3D, tuple[Placement, Placement]] = {}
        """Each loaded body's object, in the scene and in its parent."""
        self._before: dict[Body3D, Pose] = {}
        """Where the bodies that the last step moved came from."""
        self._goals: dict[Body3D, Pose] = {}
        """Where kinematic bodies are travelling to."""
        self.discarding = False
        """Whether `on_fixed_update` is running, where what is written to an object is undone."""

    def add(self, body: Body3D) -> None:
        self._left[body] = _pose(body).world, _pose(body).placement

    def remove(self, body: Body3D) -> None:
        for table in (self._left, self._before, self._goals):
            table.pop(body, None)

    def teleport(self, body: Body3D, pose: Pose) -> None:
        self._jump(body, pose)
        self._show(body, pose)

    def refresh(self, body: Body3D) -> None:
        """Take in what the game has written to this body's object."""
        now = _pose(body).world
        if body not in self._left:
            body._pose = now[:2]
            return
        left, left_in_parent = self._left[body]
        if now == left:
            return
        if now.scale != left.scale:
            self._world.unloaded[body] = None
        if self.discarding and _pose(body).placement[:2] != left_in_parent[:2]:
            body.scene.__core__.context.advice.once(_DISCARDED.format(body.object))
            self._show(body, body._pose)
            return
        self.add(body)
        if now[:2] != left[:2]:
            # The object lags behind the body, so only what was written is taken from it.
            position, rotation = self._goals.get(body, body._pose)
            position = position if now.position == left.position else now.position
            rotation = rotation if now.rotation == left.rotation else now.rotation
            if body.type is BodyType.KINEMATIC:
                self._goals[body] = position, rotation
            else:
                self._jump(body, (position, rotation))

    def start_discarding(self) -> None:
        self.gather()
        self.discarding = True

    def gather(self) -> None:
        """Refresh every loaded body."""
        for body, (left, _) in list(self._left.items()):
            node = body.object.__core__
            if node.parent is not None or node.pose.placement is not left:
                self.refresh(body)

    def set_off(self, step: float, steps_left: int) -> list[tuple[Solid, tuple[Vector3, Vector3]]]:
        """Aim travelling bodies at their goals, and return the velocities to give back after."""
        own = []
        for body, (position, rotation) in list(self._goals.items()):
            if body.type is not BodyType.KINEMATIC or body._solid is None:
                self._jump(body, (position, rotation))
                continue
            w, *axis = rotation * body._pose[1].inverse()
            angle = 2 * math.atan2(math.hypot(*axis), abs(w))
            turn = Vector3(*axis).normalized() * math.copysign(angle, w)
            own.append((body._solid, body._solid.velocities))
            time = step * steps_left
            body._solid.velocities = (position - body._pose[0]) / time, turn / time
        return own

    def stepped(self, moved: list[Solid], *, last: bool) -> None:
        """Read the poses that a step has changed, and put the objects there."""
        earlier, self._before = self._before, {}
        for solid in moved:
            body = solid.body
            before, body._pose = body._pose, solid.pose
            if body not in self._goals:
                self._before[body] = before
        if last:
            for body, goal in list(self._goals.items()):
                if body._pose[0].distance(goal[0]) > 0.01:  # It was too far for the solver's speed.
                    self._jump(body, goal)
            self._goals.clear()
        resting = {body: body._pose for body in earlier if body not in self._goals}
        self._show_all(resting | {body: body._pose for body in self._before})

    def interpolate(self, share: float) -> None:
        self.gather()
        blended = {}
        for body, ((x, y, z), rotation) in self._before.items():
            if body not in self._goals:
                (to_x, to_y, to_z), turn = body._pose
                at = x + (to_x - x) * share, y + (to_y - y) * share, z + (to_z - z) * share
                blended[body] = _new(Vector3, at), rotation.slerp(turn, share)
        self._show_all(blended)

    def _jump(self, body: Body3D, pose: Pose) -> None:
        body._pose = pose
        self._before.pop(body, None)
        self._goals.pop(body, None)
        if body._solid is not None:
            body._solid.pose = pose

    def _show_all(self, poses: dict[Body3D, Pose]) -> None:
        """Place parents before their children. A dynamic child does not move with its parent."""
        for body, pose in poses.items():
            node = body.object.__core__
            if node.parent is None:
                node.pose.place(*pose)
                self._left[body] = (node.pose.placement,) * 2
        children = (
            [body for body in self._left if body.object.__core__.parent is not None]
            if poses
            else []
        )
        for body in sorted(children, key=lambda child: len([*child.object.__core__.ancestors()])):
            carried = _pose(body).world != self._left[body][0]
            if body in poses or (carried and body.type is BodyType.DYNAMIC):
                self._show(body, poses.get(body, body._pose))

    def _show(self, body: Body3D, pose: Pose) -> None:
        _pose(body).place_in_world(*pose)
        if body in self._left:
            self.add(body)


def _pose(body: Body3D) -> Placed:
    return body.object.__core__.pose
