"""The only module that knows pymunk. It is imported when a scene gets its first 2D body.

Chipmunk works here in points, kilograms and radians. It aborts the process on misuse, so nothing
is added, removed or placed during a step; `World.soon` holds such changes back.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
import pymunk
from numpy.typing import NDArray
from pymunk import batch

from tickwire.geometry import Vector2
from tickwire.physics import pairing
from tickwire.physics.body_type import BodyType
from tickwire.physics.figures import Figure, Shape2DType
from tickwire.physics.results import Contact2D, Manifold2D, ManifoldPoint2D, RayHit2D

if TYPE_CHECKING:
    from tickwire.physics.body import Body2D
    from tickwire.physics.contacts import Contacts, Pair
    from tickwire.physics.poses import Place
    from tickwire.physics.shapes import Shape2D

_TYPES = (pymunk.Body.STATIC, pymunk.Body.KINEMATIC, pymunk.Body.DYNAMIC)
_Fields = batch.BodyFields
_STATE = _Fields.BODY_ID | _Fields.ANGLE | _Fields.POSITION | _Fields.VELOCITY
_ANY = pymunk.ShapeFilter(0, pairing.QUERY, pairing.DYNAMIC | pairing.FIXED)
_DYNAMIC = _ANY._replace(mask=pairing.DYNAMIC)
_FIXED = _ANY._replace(mask=pairing.FIXED)
_LIGHTEST = 1e-9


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
        for _ in range(sub_steps):
            self._space.step(dt / sub_steps)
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
            for hit in self._space.segment_query(start, end, 0, _ANY)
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
        found = sorted(self._owners[hit.shape] for hit in self._space.point_query(point, 0, _ANY))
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
        self._space.add(piece)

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


class Touch:
    """Two overlapping shapes, the older as `a`. Its methods work only inside a callback."""

    _arbiter: pymunk.Arbiter
    _flipped: bool

    def __init__(
        self, solver: Solver, pieces: tuple[Any, Any], followed: bool, each_step: bool
    ) -> None:
        self._solver = solver
        first, second = solver._owners[pieces[0]], solver._owners[pieces[1]]
        self._pieces = pieces if first < second else pieces[::-1]
        self.a, self.b = min(first, second)[2], max(first, second)[2]
        self.followed, self.each_step = followed, each_step
        # These three are the listener's to keep.
        self.refused = False
        self.asked = -1
        self.pair: Pair | None = None

    def let_through(self, through: bool) -> None:
        self._arbiter.process_collision = not through

    def bounce(self, restitution: float) -> None:
        self._arbiter.restitution = restitution

    def manifold(self) -> Manifold2D:
        return _manifold(self._solver, self._arbiter, self._flipped)


class Rigid:
    """A `Body2D` as Chipmunk has it. `build` makes it anew from the body's settings and shapes."""

    def __init__(self, solver: Solver, owner: Body2D) -> None:
        self._solver = solver
        self.owner = owner
        self.mass = self.inertia = 0.0
        self.depth = math.inf
        """Half the thickness of its thinnest shape."""
        self.acceleration, self._torque = Vector2(), 0.0
        self._body = pymunk.Body(1, 1)
        self._id = 0
        self._pieces: list[pymunk.Shape] = []

    @property
    def pose(self) -> Place:
        x, y = self._body.position
        return x, y, math.degrees(self._body.angle)

    @property
    def velocity(self) -> Vector2:
        return Vector2(*self._body.velocity)

    @velocity.setter
    def velocity(self, velocity: Vector2) -> None:
        self._body.velocity = velocity
        self._solver.disturbed = True

    @property
    def spin(self) -> float:
        return math.degrees(self._body.angular_velocity)

    @spin.setter
    def spin(self, degrees: float) -> None:
        self._body.angular_velocity = math.radians(degrees)

    @property
    def asleep(self) -> bool:
        return self._body.is_sleeping

    def wake(self) -> None:
        self._body.activate()

    def sleep(self) -> None:
        if self.mass and self._id and not self.asleep:
            self.velocity, self.spin = Vector2(), 0.0
            touching: list[pymunk.Arbiter] = []
            self._body.each_arbiter(touching.append)
            if not touching:  # Chipmunk can only put a whole pile to sleep.
                self._body.sleep()

    def place(self, pose: Place) -> None:
        self._rouse_neighbours()
        self._body.angle = math.radians(pose[2])  # First, as it turns about the centre of mass.
        self._body.position = pose[:2]
        self._solver.disturbed = True
        if self._id:
            self._solver._space.reindex_shapes_for_body(self._body)
            self._rouse_neighbours()

    def force(self, newtons: Vector2, at: Vector2 | None, torque: float) -> None:
        if self.mass and self._id:
            self.acceleration += newtons * (self._solver.scale / self.mass)
            self._torque += self._twist(newtons, at, torque)
            self._solver.forced[self] = None
            self._solver.disturbed = True
            self.wake()
            self.tune()

    def strike(self, impulse: Vector2, at: Vector2 | None, angular: float) -> None:
        if self.mass:
            self.velocity += impulse * (self._solver.scale / self.mass)
            self._body.angular_velocity += self._twist(impulse, at, angular) / self._body.moment

    def contacts(self) -> list[Contact2D]:
        found: list[Contact2D] = []

        def note(arbiter: pymunk.Arbiter) -> None:
            a, b = (self._solver._owners[piece][2] for piece in arbiter.shapes)
            manifold = _manifold(self._solver, arbiter, False)
            if b._alive:
                found.append(Contact2D(a.body, a.index, b.body, b.index, manifold))

        if self._id:
            self._body.each_arbiter(note)
        return found

    def ahead(self, travel: Vector2, *, dynamic_too: bool) -> Iterator[Rigid]:
        """The other bodies that lie in the box that this one would sweep."""
        for piece in self._pieces:
            left, bottom, right, top = box = piece.bb
            x, y = travel
            swept = box.merge(pymunk.BB(left + x, bottom + y, right + x, top + y))
            for other in self._solver._space.bb_query(swept, _ANY if dynamic_too else _FIXED):
                yield self._solver._owners[other][2].body._rigid

    def tune(self) -> None:
        """Follow the body's settings. Only one that needs it pays for integration in Python."""
        owner, restless = self.owner, self._solver.restless
        if self._id and not owner.enable_sleep:
            restless[self] = None
        else:
            restless.pop(self, None)
        self._feel = (owner.gravity_scale, owner.linear_damping, owner.angular_damping)
        plain = not self.mass or (self._feel == (1, 0, 0) and self not in self._solver.forced)
        self._body.velocity_func = pymunk.Body.update_velocity if plain else self._integrate

    def build(self, scale: Vector2) -> None:
        owner, solver, old = self.owner, self._solver, self._body
        self.leave()
        self._body = body = pymunk.Body(1, 1, _TYPES[owner.type])
        scaled = [(shape, shape._figure.scaled(scale)) for shape in owner._shapes]
        made = [(shape, piece) for shape, figure in scaled for piece in _pieces(body, figure)]
        self.depth = min((figure.depth() for _, figure in scaled), default=math.inf)
        self.mass = self.inertia = 0.0
        if owner.type is BodyType.DYNAMIC:
            self._weigh([(piece, s.density * piece.area / solver.scale**2) for s, piece in made])
        body.angle = old.angle
        body.position = old.position
        if owner.type is not BodyType.STATIC:
            body.velocity = old.velocity
            body.angular_velocity = 0 if owner.fixed_rotation else old.angular_velocity
        if owner.enabled:
            solver._space.add(body)
            self._id = body.id
            if owner.type is not BodyType.STATIC:
                solver._movers[self] = None
            for link, (shape, piece) in enumerate(made):
                solver._enter(piece, shape, link)
                self._pieces.append(piece)
            self._rouse_neighbours()
        self.tune()

    def leave(self) -> None:
        """Go out of the space. The pose and velocity can still be read."""
        solver = self._solver
        solver._recount = solver.disturbed = True
        if self._id:
            self._rouse_neighbours()
            solver._space.remove(*self._pieces, self._body)
            for piece in self._pieces:
                del solver._owners[piece]
            solver._movers.pop(self, None)
            solver.restless.pop(self, None)
            self._id, self._pieces = 0, []

    def _weigh(self, parts: list[tuple[pymunk.Shape, float]]) -> None:
        mass, moment = sum(weight for _, weight in parts), 0.0
        if mass > _LIGHTEST:
            centre = sum((p.center_of_gravity * (w / mass) for p, w in parts), pymunk.Vec2d(0, 0))
            self._body.center_of_gravity = centre
            if not self.owner.fixed_rotation:
                moment = sum(_moment(piece, weight, centre) for piece, weight in parts if weight)
        self.mass = self._body.mass = mass if mass > _LIGHTEST else 1.0
        self._body.moment = moment if moment > 0 else math.inf
        self.inertia = moment / self._solver.scale**2 if moment > 0 else 0.0

    def _twist(self, push: Vector2, at: Vector2 | None, about_centre: float) -> float:
        """A torque or an angular impulse in Chipmunk's units."""
        scale, body = self._solver.scale, self._body
        lever = (
            0.0 if at is None else -(body.local_to_world(body.center_of_gravity) - at).cross(push)
        )
        return about_centre * scale**2 + lever * scale

    def _integrate(self, body: pymunk.Body, gravity: pymunk.Vec2d, _: float, dt: float) -> None:
        # Setting a velocity would keep the body awake. So Chipmunk's one damping factor does the
        # spin, and the difference for the linear part is passed in with gravity.
        weight, linear, angular = self._feel
        keep = math.exp(-angular * dt)
        x, y = (
            gravity[0] * weight + self.acceleration[0],
            gravity[1] * weight + self.acceleration[1],
        )
        if linear != angular:
            drag, (across, up) = (math.exp(-linear * dt) - keep) / dt, body.velocity
            x, y = x + across * drag, y + up * drag
        if self._torque:
            body.torque = self._torque
        body.update_velocity(body, (x, y), keep, dt)

    def _rouse_neighbours(self) -> None:
        """Chipmunk never tests a static shape against a sleeping one."""
        if self._id and self._body.body_type == pymunk.Body.STATIC:
            for piece in self._pieces:
                for other in self._solver._space.bb_query(piece.bb, _DYNAMIC):
                    self._solver._owners[other][2].body._rigid.wake()


def _pieces(body: pymunk.Body, figure: Figure) -> list[pymunk.Shape]:
    kind, points, radius = figure
    if kind is Shape2DType.CIRCLE:
        return [pymunk.Circle(body, radius, points[0])]
    if kind is Shape2DType.POLYGON:
        return [pymunk.Poly(body, points, radius=radius)]
    loop = points[0] == points[-1]
    before = (points[-2] if loop else points[0], *points)
    after = (*points[2:], points[1] if loop else points[-1])
    links: list[pymunk.Shape] = []
    for (a, b), previous, following in zip(pairwise(points), before, after, strict=False):
        links.append(link := pymunk.Segment(body, a, b, radius))
        link.set_neighbors(previous, following)
    return links


def _moment(piece: Any, mass: float, centre: pymunk.Vec2d) -> float:
    if isinstance(piece, pymunk.Circle):
        return pymunk.moment_for_circle(mass, 0, piece.radius, piece.offset - centre)
    if isinstance(piece, pymunk.Segment):
        return pymunk.moment_for_segment(mass, piece.a - centre, piece.b - centre, piece.radius)
    # Chipmunk's formula leaves out the rounding.
    sharp = pymunk.moment_for_poly(mass, piece.get_vertices(), -centre)
    return sharp + mass * float(piece.radius) ** 2 / 2


def _manifold(solver: Solver, arbiter: pymunk.Arbiter, flipped: bool) -> Manifold2D:
    found = arbiter.contact_point_set
    a, b = arbiter.bodies[::-1] if flipped else arbiter.bodies
    normal = -found.normal if flipped else found.normal
    impulse = arbiter.total_impulse * (solver._sub_steps / solver.scale / (len(found.points) or 1))
    pushing, rubbing = abs(impulse.dot(normal)), impulse.cross(found.normal)
    points = []
    for point in found.points:
        at = (point.point_a + point.point_b) / 2
        parting = (b.velocity_at_world_point(at) - a.velocity_at_world_point(at)).dot(normal)
        places = (Vector2(*place) for place in (at, at - a.position, at - b.position))
        facts = (point.distance, parting, pushing, rubbing, not arbiter.is_first_contact)
        points.append(ManifoldPoint2D._make((*places, *facts)))
    return Manifold2D(Vector2(*normal), tuple(points))
