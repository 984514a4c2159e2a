"""A scene's 2D world: the order of a step, and when a change may reach the solver."""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from tickwire.physics.chipmunk import Rigid, Solver
from tickwire.physics.contacts import Contacts
from tickwire.physics.joints import Joints
from tickwire.physics.outlines import Outlines
from tickwire.physics.poses import Poses
from tickwire.scene import CameraNode

if TYPE_CHECKING:
    from tickwire.physics.body import Body2D
    from tickwire.physics.system import PhysicsSystem

SUB_STEPS = 4
MOST_SUB_STEPS = 64
TOP_SPEED = 400.0
"""In metres a second, for a dynamic body."""

_STRIDE = 0.8
"""How much of its depth a body may move in a sub-step, and still be pushed back the way it came."""


class World:
    def __init__(self, physics: PhysicsSystem) -> None:
        self.physics = physics
        self.contacts = Contacts(physics)
        self.solver = Solver(self.contacts)
        self.poses = Poses(self)
        self.joints = Joints(self)
        self.outlines = Outlines(self)
        self.serials = count()
        self.stepping = False
        self._stale: dict[Body2D, None] = {}
        self._held_back: list[Callable[[], None]] = []
        self._state = self.solver.read()
        self._measured: list[Rigid] = []
        self._squared_strides = np.empty(0)
        self.configure()

    @property
    def busy(self) -> bool:
        """Whether a filter or an event's handler may be running."""
        return self.stepping or self.contacts.log.busy

    @property
    def resting(self) -> bool:
        """Whether every body that can move is asleep, and nothing waits for the next step."""
        solver = self.solver
        if self.poses.unsettled or self._stale or self.contacts.log.waiting or solver.disturbed:
            return False
        pending = solver.forced or solver.restless or not solver.links.resting
        return not pending and all(rigid.asleep for rigid in solver.movers)

    # Changes

    def configure(self) -> None:
        """Follow the system's gravity and scale."""
        self.physics.__core__.scene.context.stir()
        if self.stepping:
            self._held_back.append(self.configure)
            return
        scale = self.physics.points_to_meter_scale_2d
        if scale != self.solver.scale:
            self._stale.update(dict.fromkeys(self.poses.bodies.values()))
        self.solver.configure(self.physics.gravity_2d, scale)

    def add(self, body: Body2D) -> None:
        self.poses.add(body)
        self.poses.pull(body)

    def remove(self, body: Body2D) -> None:
        self.joints.let_go(body)
        self._stale.pop(body, None)
        self.poses.remove(body)
        if self.stepping:
            self._held_back.append(body._rigid.leave)
        else:
            body._rigid.leave()
        self.contacts.end_all(body._shapes)

    def rebuild(self, body: Body2D) -> None:
        """Note that a body's shapes or type have changed. Its contacts carry on if they can."""
        self.physics.__core__.scene.context.stir()
        self._stale[body] = None

    def soon(self, body: Body2D, change: Callable[[], None]) -> None:
        """Make a change to an up-to-date body: now, or else when the solver's step ends."""
        self.physics.__core__.scene.context.stir()
        if self.stepping:
            self._held_back.append(lambda: self.soon(body, change))
        elif body._alive:
            self.refresh(body)
            change()

    def refresh(self, body: Body2D) -> None:
        if body._alive and not self.stepping:
            self.poses.pull(body)
            if body in self._stale:
                del self._stale[body]
                body._rigid.build(self.poses.scale_of(body))

    def refresh_all(self) -> None:
        if not self.stepping:
            self.poses.pull_all()
            for body in list(self._stale):
                self.refresh(body)

    # The step

    def step(self, dt: float, steps_left: int) -> None:
        physics, solver, poses = self.physics, self.solver, self.poses
        self.refresh_all()
        poses.discarding = False
        poses.set_out(dt * steps_left)
        before = solver.read() if solver.disturbed else self._state
        sub_steps = self._sub_steps_for(before, dt)
        asking = physics.should_collide_2d
        self.stepping = True
        try:
            solver.step(dt, sub_steps, asking=asking.enabled and len(asking) > 0)
        finally:
            self.stepping = False
        self._state = solver.read()
        poses.record(solver.movers, before, self._state)
        poses.arrive(last_step=steps_left == 1)
        while self._held_back:
            self._held_back.pop(0)()
        eventful = self.contacts.gather()
        # Otherwise no game code runs before the blend is shown.
        if eventful or solver.links.broken or steps_left > 1:
            poses.show(1)
        self.contacts.log.deliver()
        self.joints.report_breaks()
        error, self.contacts.error = self.contacts.error, None
        if error is not None:
            raise error
        if not physics.__core__.upright and any(rigid.mass for rigid in solver.movers):
            self._check_which_way_is_down()

    def interpolate(self, alpha: float) -> None:
        self.poses.discarding = False
        self.poses.pull_all()
        self.poses.show(alpha if self.physics.interpolation else 1)

    def outline(self, wanted: bool) -> None:
        self.outlines.update(wanted)

    def _check_which_way_is_down(self) -> None:
        self.physics.__core__.upright, scene = True, self.physics.__core__.scene
        cameras = [player.camera_in(scene) for player in scene.context.roster.seated]
        if not any(isinstance(camera, CameraNode) and camera.y_is_up for camera in cameras):
            scene.context.advice.once(
                "2D gravity pulls toward -y, which is up the screen in this scene. Set "
                "scene.physics.gravity_2d = (0, 9.81), or scene.camera = Camera(scene) for y up."
            )

    def _sub_steps_for(self, state: NDArray[np.float64], dt: float) -> int:
        """Chipmunk has no continuous collision, so a step is cut finer for a fast body's sake.

        Only a body with something in its way counts, and one in free fall slows nothing down.
        """
        solver = self.solver
        movers, top = solver.movers, TOP_SPEED * solver.scale
        if movers is not self._measured:
            self._measured = movers
            strides = [min(self._stride(rigid), top * dt / SUB_STEPS) for rigid in movers]
            self._squared_strides = np.square(strides)
        across, down = state[:, 3], state[:, 4]
        fast = (across * across + down * down) * (dt / SUB_STEPS) ** 2 > self._squared_strides
        needed = SUB_STEPS
        for rigid in [*(movers[row] for row in fast.nonzero()[0].tolist()), *solver.forced]:
            velocity = rigid.velocity
            if rigid.mass:
                if velocity.length() > top:
                    rigid.velocity = velocity = velocity.limited(top)
                rigid.acceleration = rigid.acceleration.limited(top / dt)
            travel = (velocity + rigid.acceleration * dt) * dt
            wanted = min(MOST_SUB_STEPS, math.ceil(travel.length() / self._stride(rigid)))
            if wanted > needed:
                ahead = rigid.ahead(travel, dynamic_too=rigid.owner.bullet or not rigid.mass)
                if any(other is not rigid for other in ahead):
                    needed = wanted
        return needed

    def _stride(self, rigid: Rigid) -> float:
        return _STRIDE * max(rigid.depth, self.solver.scale / 64)
