"""A body and its shapes."""

from __future__ import annotations

import math
from collections.abc import Container, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import pymunk

from tickwire.geometry import Vector2
from tickwire.physics import pairing
from tickwire.physics.body_type import BodyType
from tickwire.physics.chipmunk.edge import Edge
from tickwire.physics.chipmunk.touch import manifold_of
from tickwire.physics.figures import Figure, Shape2DType
from tickwire.physics.results import Contact2D

if TYPE_CHECKING:
    from tickwire.physics.body import Body2D
    from tickwire.physics.chipmunk.link import Link
    from tickwire.physics.chipmunk.solver import Solver
    from tickwire.physics.poses import Place
    from tickwire.physics.shapes import Shape2D

_TYPES = (pymunk.Body.STATIC, pymunk.Body.KINEMATIC, pymunk.Body.DYNAMIC)
ANY = pymunk.ShapeFilter(0, pairing.QUERY, pairing.DYNAMIC | pairing.FIXED)
_DYNAMIC = ANY._replace(mask=pairing.DYNAMIC)
_FIXED = ANY._replace(mask=pairing.FIXED)
_LIGHTEST = 1e-9


class Rigid:
    """A `Body2D` as Chipmunk has it. `build` makes it anew from the body's settings and shapes."""

    def __init__(self, solver: Solver, owner: Body2D) -> None:
        self._solver = solver
        self.owner = owner
        self.mass = self.inertia = 0.0
        self.scale = Vector2(1.0, 1.0)
        self.depth = math.inf
        """Half the thickness of its thinnest shape."""
        self.acceleration, self._torque = Vector2(), 0.0
        self._body = pymunk.Body(1, 1)
        self._id = 0
        self._pieces: list[pymunk.Shape] = []
        self._links: dict[Link, None] = {}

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
            if not touching and not self._links:  # Chipmunk can only put a whole pile to sleep.
                self._body.sleep()

    def place(self, pose: Place) -> None:
        self._rouse_neighbours()
        self._body.angle = math.radians(pose[2])  # First, as it turns about the centre of mass.
        self._body.position = pose[:2]
        self._solver.disturbed = True
        if self._id:
            self._solver._space.reindex_shapes_for_body(self._body)
            self._rouse_neighbours()
        for link in self._links:
            link.moved()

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
            manifold = manifold_of(self._solver, arbiter, False)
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
            for other in self._solver._space.bb_query(swept, ANY if dynamic_too else _FIXED):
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
        self.scale = scale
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

    def exchange(self, gone: Container[Shape2D], new: list[Shape2D], scale: Vector2) -> None:
        """Take some shapes off a static body and put others on, without building it anew."""
        solver, owners = self._solver, self._solver._owners
        if self.owner.type is not BodyType.STATIC or not self._id:
            self.build(scale)
            return
        dropped = [piece for piece in self._pieces if owners[piece][2] in gone]
        kept = [piece for piece in self._pieces if owners[piece][2] not in gone]
        made = [(s, piece) for s in new for piece in _pieces(self._body, s._figure.scaled(scale))]
        solver._enter_alike(made)
        added = [piece for _, piece in made]
        self._pieces = dropped + added
        self._rouse_neighbours()
        self._pieces, solver.disturbed = kept + added, True
        solver._space.remove(*dropped)
        for piece in dropped:
            del owners[piece]

    def leave(self) -> None:
        """Go out of the space. The pose and velocity can still be read."""
        solver = self._solver
        solver._recount = solver.disturbed = True
        for link in self._links:
            link.leave()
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
        if self._id and self._body.body_type == pymunk.Body.STATIC and self._solver._movers:
            for piece in self._pieces:
                for other in self._solver._space.bb_query(piece.bb, _DYNAMIC):
                    self._solver._owners[other][2].body._rigid.wake()


def _pieces(body: pymunk.Body, figure: Figure) -> list[pymunk.Shape]:
    kind, points, radius, around = figure
    if around:
        return [Edge(body, figure)]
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
