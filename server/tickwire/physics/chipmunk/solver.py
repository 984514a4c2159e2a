"""The space: its step, its queries and its collision callbacks."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
import pymunk
from numpy.typing import NDArray
from pymunk import batch

from tickwire.geometry import Vector2
from tickwire.physics import pairing
from tickwire.physics.chipmunk.edge import Edge, ease_corner
from tickwire.physics.chipmunk.link import Links
from tickwire.physics.chipmunk.rigid import ANY, Rigid
from tickwire.physics.chipmunk.touch import Touch
from tickwire.physics.results import RayHit2D

if TYPE_CHECKING:
    from tickwire.physics.body import Body2D
    from tickwire.physics.contacts import Contacts
    from tickwire.physics.shapes import Shape2D

_Fields = batch.BodyFields
_STATE = _Fields.BODY_ID | _Fields.ANGLE | _Fields.POSITION | _Fields.VELOCITY


class Solver:
    """One Chipmunk space."""

    def __init__(self, contacts: Contacts) -> None:
        self._contacts = contacts
        self._space = pymunk.Space()
        self._space.sleep_time_threshold = 0.5
        # A quarter of an overlap is undone in each sub-step, so a body that is driven into a
        # wall sinks in by about a point.
        self._space.collision_bias = 0.75**240
        self.scale = 1.0
        self.groups = pairing.Groups()
        self.kinds = pairing.Kinds()
        self.movers: list[Rigid] = []
        """The bodies that `read` last reported. A new list means that they have changed."""
        self.disturbed = True
        """Whether anything but a step has changed a body since `read`."""
        self.forced: dict[Rigid, None] = {}
        self.restless: dict[Rigid, None] = {}
        self.links = Links(self)
        self._movers: dict[Rigid, None] = {}
        self._owners: dict[pymunk.Shape, tuple[int, int, Shape2D]] = {}
        self._touches: dict[tuple[pymunk.Shape, pymunk.Shape], Touch] = {}
        self._asking = False
        self._sub_steps = 1
        self._buffer = batch.Buffer()
        self._recount = True
        self._seen = b""

    def new_rigid(self, owner: Body2D) -> Rigid:
        return Rigid(self, owner)

    def configure(self, gravity: Vector2, scale: float) -> None:
        self.scale = scale
        self._space.gravity = gravity * scale
        self._space.collision_slop = 0.004 * scale
        self._space.idle_speed_threshold = 0.05 * scale

    def step(self, dt: float, sub_steps: int, *, asking: bool) -> None:
        """Advance. With `asking`, every new overlap is reported, whatever its flags."""
        if asking != self._asking:
            self._asking = asking
            for kind in self.kinds.seen:
                self._listen(kind)
        for rigid in self.restless:
            rigid._body.activate()
        self._sub_steps = sub_steps
        self.links.prepare(dt)
        for _ in range(sub_steps):
            self._space.step(dt / sub_steps)
            if self.links.fragile:
                self.links.strain()
        while self.forced:
            rigid, _ = self.forced.popitem()
            rigid.acceleration, rigid._torque = Vector2(), 0.0
            rigid.tune()

    def read(self) -> NDArray[np.float64]:
        """A row for each of `movers`: radians, x, y, and the velocity's x and y."""
        if self._recount:
            self._recount, self._seen = False, b""
            self.movers = list(self._movers)
            # pymunk never frees the arrays that it grows, so it is given ours, with room to spare.
            count = len(self._space.bodies)
            self._floats, self._ids = np.empty((count + 2, 5)), np.zeros(count + 2, np.uintp)
            self._buffer.set_float_buf(self._floats)
            self._buffer.set_int_buf(self._ids)
        self._buffer.clear()
        batch.get_space_bodies(self._space, _STATE, self._buffer)
        if (seen := self._ids.tobytes()) != self._seen:  # Sleeping and waking reorder the rows.
            self._seen = seen
            rows = {id: row for row, id in enumerate(self._ids.tolist())}
            self._rows = np.array([rows[rigid._id] for rigid in self.movers], np.intp)
        self.disturbed = False
        return self._floats.take(self._rows, axis=0)

    def cast(self, start: Vector2, end: Vector2) -> list[RayHit2D]:
        """Every shape that a ray enters, nearest first."""
        found = [
            (hit.alpha, self._owners[hit.shape], hit)
            for hit in self._space.segment_query(start, end, 0, ANY)
            if hit.alpha > 0
        ]
        length = start.distance(end)
        return [
            RayHit2D(
                shape.body, shape.index, Vector2(*hit.point), Vector2(*hit.normal), at * length
            )
            for at, (_, _, shape), hit in sorted(found, key=lambda each: (each[0], each[1][:2]))
            if shape._alive
        ]

    def covering(self, point: Vector2) -> list[Shape2D]:
        """The shapes that a point is inside, oldest first."""
        found = sorted(self._owners[hit.shape] for hit in self._space.point_query(point, 0, ANY))
        return [shape for _, _, shape in found if shape._alive]

    def _enter(self, piece: pymunk.Shape, shape: Shape2D, link: int) -> None:
        if shape.restitution and not self.kinds.common:
            self.kinds.common = shape.restitution
            for older, (_, _, owner) in self._owners.items():
                older.elasticity = self.kinds.elasticity(owner)
        self._owners[piece] = (shape._serial, link, shape)
        piece.sensor = shape.sensor
        piece.friction = math.sqrt(shape.friction)  # Chipmunk multiplies a pair's.
        piece.elasticity = self.kinds.elasticity(shape)
        piece.filter = pymunk.ShapeFilter(*self.groups.filter(shape))
        piece.collision_type = kind = self.kinds.of(shape)
        if kind not in self.kinds.seen:
            self.kinds.seen.append(kind)
            self._listen(kind)
            if isinstance(piece, Edge):
                self._space.on_collision(kind, None, pre_solve=ease_corner)
        self._space.add(piece)

    def _enter_alike(self, made: list[tuple[Shape2D, pymunk.Shape]]) -> None:
        """`_enter` for a terrain's pieces, which have the same settings but for being an edge."""
        models: dict[type, tuple[bool, float, float, pymunk.ShapeFilter, int]] = {}
        for link, (shape, p) in enumerate(made):
            if model := models.get(type(p)):
                self._owners[p] = (shape._serial, link, shape)
                p.sensor, p.friction, p.elasticity, p.filter, p.collision_type = model
                self._space.add(p)
            else:
                self._enter(p, shape, link)
                models[type(p)] = p.sensor, p.friction, p.elasticity, p.filter, p.collision_type

    def _listen(self, kind: int) -> None:
        """Ask for just the callbacks that this kind of shape needs with each other kind."""
        for other in self.kinds.seen:
            begin, followed, each_step = self.kinds.needs(kind, other)
            self._space.on_collision(
                min(kind, other),
                max(kind, other),
                begin=self._guarded(self._begin, begin or self._asking),
                pre_solve=self._guarded(self._pre_solve, each_step),
                separate=self._guarded(self._separate, followed),
                data=(followed, each_step),
            )

    def _guarded(self, callback: Callable[[Touch], None], wanted: bool) -> Callable[..., None]:
        def run(arbiter: pymunk.Arbiter, space: pymunk.Space, needs: tuple[bool, bool]) -> None:
            try:
                touch = self._touches.get(pieces := arbiter.shapes)
                touch = touch or self._touches.get(pieces[::-1]) or Touch(self, pieces, *needs)
                touch._arbiter, touch._flipped = arbiter, pieces != touch._pieces
                callback(touch)
            except BaseException as error:  # pymunk would print it and go on.
                self._contacts.error = self._contacts.error or error

        return run if wanted else pymunk.empty_callback

    def _begin(self, touch: Touch) -> None:
        if touch.followed:
            self._touches[touch._pieces] = touch
        self._contacts.meet(touch)

    def _pre_solve(self, touch: Touch) -> None:
        self._contacts.press(touch)

    def _separate(self, touch: Touch) -> None:
        self._touches.pop(touch._pieces, None)
        self._contacts.part(touch)
