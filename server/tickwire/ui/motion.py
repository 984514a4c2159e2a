"""The arithmetic of the behaviours that a page predicts.

`web/src/behaviours/motion.js` has the same functions, and `tests/ui/vectors.json` checks both. A
function of time gives the same result however that time is divided, since a page and the server
never divide it alike.
"""

from __future__ import annotations

import math

from tickwire.geometry import Point, Rect, Vector2

MOST_SPEED = 6000.0
"""Of a fling, in units a second."""

_LEAST_SPEED = 20.0
_FRICTION = 2.5
_SPRING = 14.0
_GIVE = 0.55
"""How far a list first follows a finger that pulls it past its end."""
_AT_REST = 0.1


def confine(position: Point, box: Rect, rotation: float, scale: Point, area: Rect) -> Vector2:
    """The nearest position at which an object's box, scaled and turned, is inside an area."""
    middle = Vector2(box.center.x * scale[0], box.center.y * scale[1]).rotated(rotation)
    across = Vector2(box.width * scale[0] / 2, 0).rotated(rotation)
    down = Vector2(0, box.height * scale[1] / 2).rotated(rotation)
    kept = []
    for axis in (0, 1):
        half = abs(across[axis]) + abs(down[axis])
        least = area[axis] - (middle[axis] - half)
        most = area[axis] + area[axis + 2] - (middle[axis] + half)
        kept.append(max(least, min(most, position[axis])))
    return Vector2(*kept)


def tilt(reach: Point, radius: float, dead_zone: float) -> Vector2:
    """A stick's value, for a finger that is this far from its middle."""
    knob = (Vector2(*reach) / radius).limited(1.0)
    return Vector2() if knob.length() <= dead_zone else knob


def chase(position: Point, goal: Point, distance: float) -> Vector2:
    """Go at most this far toward a goal."""
    return (Vector2(*goal) - position).limited(distance) + position


def pull(offset: float, distance: float, limits: Point, length: float) -> float:
    """Drag a list of this length. Past its limits it gives less and less."""
    edge = max(limits[0], min(limits[1], offset))
    if length <= 0:
        return edge
    over = math.copysign(min(abs(offset - edge), 0.99 * length), offset - edge)
    wanted = edge + over * length / (_GIVE * (length - abs(over))) + distance
    edge = max(limits[0], min(limits[1], wanted))
    stretch = (wanted - edge) * _GIVE
    return edge + stretch * length / (length + abs(stretch))


def glide(offset: float, velocity: float, limits: Point, seconds: float) -> tuple[float, float]:
    """A free list's offset and velocity after some time. It slows, and springs back from an end."""
    edge = max(limits[0], min(limits[1], offset))
    if offset == edge:
        if abs(velocity) <= _LEAST_SPEED:
            return offset, 0.0
        edge = limits[velocity > 0]
        slowed = max(abs(velocity) * math.exp(-_FRICTION * seconds), _LEAST_SPEED)
        at_edge = abs(velocity) - _FRICTION * abs(edge - offset)
        if at_edge <= slowed:
            left = math.copysign(slowed, velocity)
            return offset + (velocity - left) / _FRICTION, left if slowed > _LEAST_SPEED else 0.0
        seconds -= math.log(abs(velocity) / at_edge) / _FRICTION
        offset, velocity = edge, math.copysign(at_edge, velocity)
    over = offset - edge
    push = velocity + _SPRING * over
    if over * push < 0 and (back_in := -over / push) < seconds:
        return glide(edge, push * math.exp(-_SPRING * back_in), limits, seconds - back_in)
    fade = math.exp(-_SPRING * seconds)
    over, velocity = (over + push * seconds) * fade, (velocity - _SPRING * push * seconds) * fade
    resting = abs(over) < _AT_REST and abs(velocity) <= _LEAST_SPEED
    return (edge, 0.0) if resting else (edge + over, velocity)
