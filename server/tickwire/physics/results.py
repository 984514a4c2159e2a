"""What 2D events and queries report. All are plain values, and safe to keep."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from tickwire.geometry import Vector2

if TYPE_CHECKING:
    from tickwire.physics.body import Body2D


class ManifoldPoint2D(NamedTuple):
    """One of the points at which two shapes touch."""

    position: Vector2
    anchor_a: Vector2
    """The point, from the position of body A, along the scene's axes."""
    anchor_b: Vector2
    separation: float
    """Negative while the shapes overlap."""
    normal_velocity: float
    """Negative while they approach."""
    normal_impulse: float
    """An even share of the pair's latest impulse, in N s over a whole step."""
    tangent_impulse: float
    persisted: bool
    """Whether the shapes were touching already."""


class Manifold2D(NamedTuple):
    """How two shapes touch."""

    normal: Vector2
    """From shape A toward shape B."""
    points: tuple[ManifoldPoint2D, ...]


class Contact2D(NamedTuple):
    body_a: Body2D
    shape_a: int
    """An index into `body_a.shapes`."""
    body_b: Body2D
    shape_b: int
    """An index into `body_b.shapes`."""
    manifold: Manifold2D


class RayHit2D(NamedTuple):
    body: Body2D
    shape: int
    """The index of the shape in `body.shapes`."""
    point: Vector2
    normal: Vector2
    """The direction that the surface faces there."""
    distance: float
    """From the start of the ray, in scene points."""
