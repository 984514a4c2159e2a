"""Immutable values: points, boxes, transforms, colours, and how a canvas fits a screen."""

from tickwire.geometry.color import Color, ColorLike
from tickwire.geometry.plane import Point, Rect, Transform, Vector2
from tickwire.geometry.view import Insets, Scaling, View

__all__ = [
    "Color",
    "ColorLike",
    "Insets",
    "Point",
    "Rect",
    "Scaling",
    "Transform",
    "Vector2",
    "View",
]
