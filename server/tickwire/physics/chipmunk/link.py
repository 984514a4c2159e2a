"""A joint as a set of Chipmunk's constraints, which is made anew whenever one of its bodies is."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import pymunk

from tickwire.geometry import Vector2
from tickwire.physics.joint_plan import Joint2DType, Layout, Tuning

if TYPE_CHECKING:
    from tickwire.physics.chipmunk.rigid import Rigid
    from tickwire.physics.chipmunk.solver import Solver

_FAR = 1e6
"""An anchor this far down an axis pushes along that axis, wherever the other anchor slides."""
_SHORTEST = 1e-3
_ERROR_BIAS = 0.9**240
"""A tenth of a joint's error is undone in each sub-step."""
_ITERATIONS, _JOINTED_ITERATIONS = 10, 30
"""A load travels along a chain by about one link in each of the solver's passes."""
_SLACK = 0.004
"""In metres: the gap that a chain's joint leaves alone. Chipmunk mends a joint by speeding its
bodies up, which would keep a loaded chain shaking for ever."""
_CHAIN_MENDING = 3.0
"""A gap of n slacks closes by n + this many times its own width a second."""
_MENDING_SPEED = 50.0
"""In metres a second: how fast a joint pulls together after one body was teleported."""
_STIFFEST = 2.0
"""Radians of a spring's cycle in one step. Springs are explicit, and a faster one can explode."""

_SLIDING = (Joint2DType.PRISMATIC, Joint2DType.WHEEL)
_SPANNING = (Joint2DType.DISTANCE, Joint2DType.SPRING)
_CHAINING = (Joint2DType.REVOLUTE, Joint2DType.DISTANCE)
_LOCKED = (Joint2DType.PRISMATIC, Joint2DType.WELD)


class Links:
    """A space's joints. Changes to them wait here for the start of the next step."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self.all: dict[Link, None] = {}
        self.stale: dict[Link, None] = {}
        self.driven: dict[Link, None] = {}
        self.fragile: dict[Link, None] = {}
        self.broken: list[Link] = []
        self.dt = 0.0
        self._chained: list[Link] = []
        self._ground: pymunk.Body | None = None

    @property
    def ground(self) -> pymunk.Body:
        """What stands in for a missing body."""
        if self._ground is None:
            self._ground = pymunk.Body(body_type=pymunk.Body.STATIC)
            self._solver._space.add(self._ground)
            self._solver._recount = True
        return self._ground

    @property
    def resting(self) -> bool:
        """Whether no joint is about to change, and no motor is running."""
        return not self.stale and all(link.holding for link in self.driven)

    def prepare(self, dt: float) -> None:
        if dt != self.dt:
            self.dt = dt
            self.stale.update(self.all)
        if self.stale:
            for link in tuple(self.stale):
                link.build()
            self.stale.clear()
            self._solver._space.iterations = _JOINTED_ITERATIONS if self.all else _ITERATIONS
            self._chained = [link for link in self.all if link.chained]
        for link in self._chained:
            link.ease()
        for link in self.driven:
            if not link.holding:
                link.drive()

    def strain(self) -> None:
        """Break what the last sub-step overloaded. A blow is over within one."""
        for link in [link for link in self.fragile if link.overloaded]:
            link.retire()
            link.build()
            self.broken.append(link)


class Link:
    def __init__(
        self, solver: Solver, a: Rigid | None, b: Rigid | None, layout: Layout, tuning: Tuning
    ) -> None:
        self._solver, self._links = solver, solver.links
        self._ends, self._layout, self._tuning = (a, b), layout, tuning
        self._rest = math.radians(layout.angle)
        self._retired = False
        self._pulls: list[pymunk.Constraint] = []
        self._twists: list[pymunk.Constraint] = []
        self._motors: list[pymunk.Constraint] = []
        self._last_load = (0.0, 0.0)
        self._given: object = None
        """The `_orders` that its motors have."""
        for rigid in filter(None, self._ends):
            rigid._links[self] = None
        self._links.all[self] = None
        self.change()

    @property
    def load(self) -> tuple[float, float]:
        """The newtons and the newton metres with which it last held, its motor's aside."""
        if not self._pulls and not self._twists:
            return self._last_load
        scale, seconds = self._solver.scale, self._links.dt / self._solver._sub_steps
        pull = math.hypot(*(part.impulse for part in self._pulls))
        twist = sum(part.impulse for part in self._twists)
        return pull / seconds / scale, twist / seconds / scale**2

    @property
    def overloaded(self) -> bool:
        force, torque = self.load
        return force > self._tuning.break_force or torque > self._tuning.break_torque

    @property
    def chained(self) -> bool:
        """Whether it is a pin or a rod that shares a moving body with another joint."""
        shares = any(rigid and rigid.mass and len(rigid._links) > 1 for rigid in self._ends)
        return shares and bool(self._pulls) and self._layout.type in _CHAINING

    @property
    def holding(self) -> bool:
        """Whether its motors only brake or pull, as they did, so that its bodies may sleep."""
        return not self._tuning.motor_speed and self._given == self._orders

    @property
    def _orders(self) -> object:
        return self._tuning.motor_speed, self._tuning.max_motor_force, self._tuning.target

    def ease(self) -> None:
        """Mend the gap by whole slacks only."""
        part: Any = self._pulls[0]
        a, b = part.a, part.b
        if a.is_sleeping or b.is_sleeping:
            return
        apart = a.local_to_world(part.anchor_a).get_distance(b.local_to_world(part.anchor_b))
        low = high = 0.0
        if self._layout.type is Joint2DType.DISTANCE:
            low, high = self._tuning.limits or (self._tuning.length, self._tuning.length)
        scale = self._solver.scale
        slacks = max(0.0, apart - high, low - apart) // (_SLACK * scale)
        speed = min(slacks * _SLACK * (slacks + _CHAIN_MENDING), _MENDING_SPEED) * scale
        if speed != part.max_bias:  # Setting it wakes the bodies.
            part.max_bias = speed

    def change(self) -> None:
        """Have it built anew. A motor's speed and force, and a target, need no such call."""
        self._links.stale[self] = None

    def retire(self) -> None:
        self._retired = True
        self.change()

    def leave(self) -> None:
        """Go out of the space, as it must before either body does."""
        if parts := (*self._pulls, *self._twists, *self._motors):
            self._solver._space.remove(*parts)
        self._pulls, self._twists, self._motors, self._last_load = [], [], [], (0.0, 0.0)
        self._given = None
        self._links.driven.pop(self, None)
        self._links.fragile.pop(self, None)
        self.change()

    def moved(self) -> None:
        """One of its bodies was put somewhere else."""
        for part in (*self._pulls, *self._motors)[:1]:
            part.activate_bodies()
            if self._layout.type in _LOCKED and self._whole_turns(part.a, part.b):
                self.change()

    def build(self) -> None:
        load = self.load
        self.leave()
        ends = [rigid for rigid in self._ends if rigid is not None]
        if self._retired:
            self._last_load = load
            self._links.all.pop(self, None)
            for rigid in ends:
                rigid._links.pop(self, None)
            return
        # Chipmunk divides by zero if a constraint joins bodies that it cannot move.
        if not all(rigid._id for rigid in ends) or not any(rigid.mass for rigid in ends):
            return
        a, b = (self._links.ground if rigid is None else rigid._body for rigid in self._ends)
        if self._layout.type in _LOCKED:
            self._rest += self._whole_turns(a, b) * math.tau
        turns = any(rigid.inertia for rigid in ends)
        self._pulls = list(self._hold_anchors(a, b))
        self._twists = list(self._hold_angle(a, b)) if turns else []
        self._motors = list(self._power(a, b, turns))
        tuning = self._tuning
        for part in (parts := (*self._pulls, *self._twists, *self._motors)):
            part.collide_bodies = tuning.collide_connected
            part.error_bias = _ERROR_BIAS
            part.max_bias = _MENDING_SPEED * self._solver.scale
        self._solver._space.add(*parts)
        if self._motors:
            self._links.driven[self] = None
        if min(tuning.break_force, tuning.break_torque) < math.inf:
            self._links.fragile[self] = None

    def drive(self) -> None:
        """Give the motors their settings. That also wakes the bodies, which a slow motor needs."""
        tuning, scale = self._tuning, self._solver.scale
        speed, self._given = tuning.motor_speed or 0.0, self._orders
        for motor in self._motors:
            turning = isinstance(motor, pymunk.SimpleMotor | pymunk.GearJoint)
            motor.max_force = tuning.max_motor_force * scale ** (2 if turning else 1)
            if isinstance(motor, pymunk.SimpleMotor):
                motor.rate = -math.radians(speed)
            elif isinstance(motor, pymunk.PinJoint):
                # Chipmunk has no linear motor. A rod of quite the wrong length is one, since it
                # mends itself at `max_bias`.
                motor.distance, motor.max_bias = math.copysign(4 * _FAR, speed), abs(speed)
            elif isinstance(motor, pymunk.PivotJoint) and self._layout.type is Joint2DType.MOUSE:
                motor.anchor_a = tuning.target

    def _hold_anchors(self, a: pymunk.Body, b: pymunk.Body) -> Iterator[pymunk.Constraint]:
        kind, axis, tuning = self._layout.type, self._layout.axis, self._tuning
        on_a, on_b = self._anchors()
        if kind in (Joint2DType.REVOLUTE, Joint2DType.WELD):
            yield pymunk.PivotJoint(a, b, on_a, on_b)
        elif kind in _SLIDING:
            low, high = tuning.limits or (-_FAR, _FAR)
            high = max(high, low + _SHORTEST)
            yield pymunk.GrooveJoint(a, b, on_a + axis * low, on_a + axis * high, on_b)
        elif kind in _SPANNING and tuning.limits is not None:
            yield pymunk.SlideJoint(a, b, on_a, on_b, *tuning.limits)
        elif kind is Joint2DType.DISTANCE and tuning.motor_speed is None:
            if tuning.length < _SHORTEST:
                yield pymunk.PivotJoint(a, b, on_a, on_b)
            else:
                yield (rod := pymunk.PinJoint(a, b, on_a, on_b))
                rod.distance = tuning.length
        if kind is Joint2DType.SPRING:
            yield pymunk.DampedSpring(a, b, on_a, on_b, tuning.length, *self._springiness())
        elif kind is Joint2DType.WHEEL:
            yield pymunk.DampedSpring(a, b, on_a - axis * _FAR, on_b, _FAR, *self._springiness())

    def _hold_angle(self, a: pymunk.Body, b: pymunk.Body) -> Iterator[pymunk.Constraint]:
        kind, limits = self._layout.type, self._tuning.limits
        if kind in _LOCKED:
            yield pymunk.GearJoint(a, b, self._rest, 1)
        elif kind is Joint2DType.REVOLUTE and limits is not None:
            yield pymunk.RotaryLimitJoint(a, b, *(self._rest + math.radians(n) for n in limits))

    def _power(self, a: pymunk.Body, b: pymunk.Body, turns: bool) -> Iterator[pymunk.Constraint]:
        kind, (on_a, on_b) = self._layout.type, self._anchors()
        if kind in (Joint2DType.MOUSE, Joint2DType.MOTOR):
            yield pymunk.PivotJoint(a, b, on_a, on_b)
            if kind is Joint2DType.MOTOR and turns:
                yield pymunk.GearJoint(a, b, 0, 1)
        elif self._tuning.motor_speed is None:
            return
        elif kind is Joint2DType.PRISMATIC:
            yield pymunk.PinJoint(a, b, on_a - self._layout.axis * _FAR, on_b)
        elif kind is Joint2DType.DISTANCE:
            yield pymunk.PinJoint(a, b, on_a, on_b)
        elif turns:
            yield pymunk.SimpleMotor(a, b, 0)

    def _anchors(self) -> list[Vector2]:
        anchors = []
        for rigid, (x, y) in zip(self._ends, self._layout[1:3], strict=True):
            across, down = (1.0, 1.0) if rigid is None else rigid.scale
            anchors.append(Vector2(x * across, y * down))
        return anchors

    def _springiness(self) -> tuple[float, float]:
        """The stiffness and the damping that give these masses the frequency asked for."""
        ends = zip(self._ends, self._anchors(), strict=True)
        moving = [(rigid._body, anchor) for rigid, anchor in ends if rigid and rigid.mass]
        lightness = sum(1 / body.mass for body, _ in moving)
        leverage = sum(
            at.distance(body.center_of_gravity) ** 2 / body.moment for body, at in moving
        )
        fastest = _STIFFEST / self._links.dt * math.sqrt(lightness / (lightness + leverage))
        pace = min(math.tau * self._tuning.frequency, fastest)
        return pace**2 / lightness, 2 * self._tuning.damping_ratio * pace / lightness

    def _whole_turns(self, a: pymunk.Body, b: pymunk.Body) -> int:
        """A body placed at 360 degrees looks as it does at 0, and must not be wound back."""
        return round((b.angle - a.angle - self._rest) / math.tau)
