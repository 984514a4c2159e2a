"""Keeps bodies from catching on the corners of a terrain.

A resting body lies a little inside the floor, so it meets the end of the next edge side on.
Chipmunk's `set_neighbors` is meant for this, but it looks for an end by comparing floats exactly,
and so misses some.
"""

from typing import Any

import pymunk

from tickwire.geometry import Vector2
from tickwire.physics.figures import Figure

_NEAR_AN_END = 2.0
_SAME_WAY = 0.9999


class Edge(pymunk.Segment):
    # pymunk's own is Python code that only passes the call on.
    __setattr__ = object.__setattr__  # type: ignore[assignment]

    def __init__(self, body: pymunk.Body, figure: Figure) -> None:
        a, b = figure.points
        super().__init__(body, a, b, 0)
        self.figure = figure


def ease_corner(arbiter: pymunk.Arbiter, space: pymunk.Space, data: object) -> None:
    """Turn a push from an edge's buried end into one from the surface. The edge comes first."""
    edge: Any = arbiter.shapes[0]
    body = edge.body
    push = arbiter.normal.rotated(-body.angle)
    if push.dot(edge.normal) > _SAME_WAY:
        return
    contacts = arbiter.contact_point_set
    places = [Vector2(*body.world_to_local(point.point_a)) for point in contacts.points]
    for end in edge.figure.points:
        if places and all(end.distance(place) < _NEAR_AN_END for place in places):
            facing = edge.figure.facing(Vector2(*push), end)
            if facing.dot(push) < _SAME_WAY:
                contacts.normal = pymunk.Vec2d(*facing).rotated(body.angle)
                for point in contacts.points:
                    point.point_b = point.point_a
                arbiter.contact_point_set = contacts
            return
