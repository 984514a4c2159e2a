"""Immutable values: points, boxes, transforms, colours, and how a canvas fits a screen."""

from tickwire.geometry.color import Color, ColorLike
from tickwire.geometry.plane import Point, Rect, Transform, Vector2
from tickwire.geometry.three_d import Point3, Quaternion, Ray, Vector3
from tickwire.geometry.view import Insets, Scaling, View

__all__ = [
    "Color",
    "ColorLike",
    "Insets",
    "Point",
    "Point3",
    "Quaternion",
    "Ray",
    "Rect",
    "Scaling",
    "Transform",
    "Vector2",
    "Vector3",
    "View",
]
