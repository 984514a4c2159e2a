"""The two ends of a 2D joint, either of which may be the scene itself."""

from tickwire.geometry import Point, Vector2
from tickwire.geometry.checks import checked
from tickwire.physics import bounds
from tickwire.physics.body import Body2D
from tickwire.scene import Entity

End = Body2D | Entity | None
"""A body, an object that has one, or None for the scene itself."""


def bodies_of(a: End, b: End) -> tuple[Body2D | None, Body2D | None]:
    first, second = _body(a), _body(b)
    if first is second:
        raise ValueError(f"A joint needs two different bodies, or one and None, not {a!r} twice.")
    return first, second


def _body(end: End) -> Body2D | None:
    if isinstance(end, Entity):
        return end.get_component(Body2D)
    if end is not None:
        if not isinstance(end, Body2D):
            raise TypeError(f"A joint joins a Body2D, an object that has one or None, not {end!r}.")
        end._require_alive()
    return end


def default_anchor(a: End, b: End) -> Vector2:
    return next(filter(None, reversed(bodies_of(a, b)))).position


def anchor_of(body: Body2D | None, at: Point | None) -> Vector2:
    if at is not None:
        return checked("a joint's anchor", bounds.point, at)
    if body is None:
        raise TypeError("A joint to the scene itself needs the point that it hangs from.")
    return body.position


def angle_of(body: Body2D | None) -> float:
    return 0.0 if body is None else body.angle


def to_body(body: Body2D | None, at: Vector2) -> Vector2:
    if body is None:
        return at
    x, y = (at - body.position).rotated(-body.angle)
    across, down = body._world.poses.scale_of(body)
    return Vector2(x / (across or 1), y / (down or 1))


def to_scene(body: Body2D | None, at: Vector2) -> Vector2:
    if body is None:
        return at
    position, (across, down) = body.position, body._world.poses.scale_of(body)
    return position + Vector2(at.x * across, at.y * down).rotated(body.angle)
