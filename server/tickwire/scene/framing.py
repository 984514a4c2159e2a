"""The arithmetic of a steered camera. `web/src/behaviours/framing.js` has the same functions.

A view is the scene point at the centre of the canvas, and a zoom. `half` is how far the view
reaches from that centre, along the scene's axes, at a zoom of 1.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from tickwire.geometry import Point, Rect, Vector2

View = tuple[Vector2, float]


def keep_inside(centre: Point, zoom: float, half: Point, bounds: Rect | None) -> Vector2:
    """The nearest centre that shows nothing outside the bounds. A wider view is centred on them."""
    if bounds is None:
        return Vector2(*centre)
    kept = []
    for axis in (0, 1):
        middle = bounds[axis] + bounds[axis + 2] / 2
        play = max(0.0, bounds[axis + 2] / 2 - half[axis] / zoom)
        kept.append(max(middle - play, min(middle + play, centre[axis])))
    return Vector2(*kept)


def zoom_about(
    view: View,
    before: Point,
    after: Point,
    factor: float,
    zooms: Sequence[float],
    half: Point,
    bounds: Rect | None,
) -> View:
    """Zoom by a factor, and bring what was at `before` to `after`.

    Those two are measured from the centre of the canvas, in scene units at a zoom of 1.
    """
    (centre, zoom), (least, most) = view, zooms
    if bounds is not None and bounds.width > 0 and bounds.height > 0:
        least = max(least, min(2 * half[0] / bounds.width, 2 * half[1] / bounds.height))
    wanted = min(max(most, zoom), max(min(least, zoom), zoom * factor))
    moved = Vector2(*before) / zoom - Vector2(*after) / wanted + centre
    return keep_inside(moved, wanted, half, bounds), wanted


def approach(centre: Point, goal: Point, smoothing: float, seconds: float) -> Vector2:
    """Close in on a goal. After `smoothing` seconds, about a third of the way is left."""
    left = (Vector2(*centre) - goal) * (math.exp(-seconds / smoothing) if smoothing else 0.0)
    return Vector2(*goal) if left.length() < 0.01 else left + goal
