"""How a logical canvas fits a screen."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

from tickwire.geometry.plane import Point, Rect, Vector2


class Scaling(IntEnum):
    """The ways to fit a canvas to a screen of another shape."""

    FITWIDTH = 0
    FITHEIGHT = 1
    LETTERBOX = 2
    CROP = 3
    STRETCH = 4
    NATIVE = 5

    @property
    def follows_screen(self) -> bool:
        """Whether the canvas takes its size from the screen."""
        return self in (Scaling.FITWIDTH, Scaling.FITHEIGHT, Scaling.NATIVE)


class Insets(NamedTuple):
    """Distances in from four edges."""

    left: float = 0.0
    top: float = 0.0
    right: float = 0.0
    bottom: float = 0.0


class View(NamedTuple):
    """A canvas of size `canvas`, shown in the part `rect` of a screen measured in CSS pixels."""

    canvas: Vector2
    screen: Vector2
    rect: Rect
    safe_area: Rect
    """The part of the canvas that is on the screen and clear of notches and system bars."""

    @staticmethod
    def fit(preferred: Point, scaling: Scaling, screen: Point, insets: Insets) -> View:
        """Fit a canvas. A screen with no area leaves it at its preferred size."""
        pw, ph = preferred
        sw, sh = screen if all(screen) else preferred
        canvas, rect = Vector2(pw, ph), Rect(0, 0, sw, sh)
        width_at_full_height, height_at_full_width = int(pw * sh / ph), int(ph * sw / pw)
        if scaling is Scaling.FITWIDTH:
            canvas = Vector2(pw, max(1, int(sh * pw / sw)))
        elif scaling is Scaling.FITHEIGHT:
            canvas = Vector2(max(1, int(sw * ph / sh)), ph)
        elif scaling is Scaling.NATIVE:
            canvas = Vector2(sw, sh)
        elif scaling is not Scaling.STRETCH:
            narrower = sw * ph < pw * sh
            if narrower == (scaling is Scaling.LETTERBOX):
                top = int((sh - height_at_full_width) / 2)
                rect = Rect(0, top, sw, max(1, sh - 2 * top))
            else:
                left = int((sw - width_at_full_height) / 2)
                rect = Rect(left, 0, max(1, sw - 2 * left), sh)

        view = View(canvas, Vector2(sw, sh), rect, Rect())
        near = view.to_canvas((insets.left, insets.top))
        far = view.to_canvas((sw - insets.right, sh - insets.bottom))
        x, y = max(0.0, near.x), max(0.0, near.y)
        width, height = min(canvas.x, far.x) - x, min(canvas.y, far.y) - y
        return view._replace(safe_area=Rect(x, y, max(0.0, width), max(0.0, height)))

    def to_canvas(self, point: Point) -> Vector2:
        """Turn a screen point into a canvas point: origin top-left, y down."""
        x, y, width, height = self.rect
        return Vector2(
            (point[0] - x) / width * self.canvas.x, (point[1] - y) / height * self.canvas.y
        )

    def to_screen(self, point: Point) -> Vector2:
        """Where a point of the canvas is on the screen, in CSS pixels."""
        x, y, width, height = self.rect
        return Vector2(x + point[0] / self.canvas.x * width, y + point[1] / self.canvas.y * height)
