"""The shapes of a 2D body: their materials, filters and event flags, and the ways to make one."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, cast

from tickwire.errors import DestroyedError, suggest
from tickwire.geometry import Point
from tickwire.physics import bounds, figures
from tickwire.physics.body_base import Body, Setting
from tickwire.physics.figures import Figure, Shape2DType

if TYPE_CHECKING:
    from tickwire.physics.body import Body2D
    from tickwire.physics.world import World


class ShapeOptions(TypedDict, total=False):
    """The keyword arguments of every shape maker. Each sets that property of the `Shape2D`."""

    density: float
    friction: float
    restitution: float
    sensor: bool
    contact_events: bool
    enable_hit_events: bool
    pre_solve_events: bool
    sensor_events: bool
    category_bits: int
    mask_bits: int
    group_index: int


class Shape2D:
    """One of `body.shapes`. Events name it by its `index` there."""

    __slots__ = ("_alive", "_figure", "_serial", "_settings", "body", "index")

    density = Setting(1.0, bounds.not_negative)
    """Kilograms to the square metre."""
    friction = Setting(0.6, bounds.not_negative)
    """A pair rubs with the geometric mean of its two."""
    restitution = Setting(0.0, bounds.between(0, 10))
    """The share of its speed that a bounce keeps. A pair takes the larger of its two."""
    sensor: Setting[bool] = Setting(False, bool)
    """Whether it only reports overlaps, and pushes nothing."""
    contact_events: Setting[bool] = Setting(False, bool)
    """Whether its contacts fire `begin_contact_2d` and `end_contact_2d`."""
    enable_hit_events: Setting[bool] = Setting(False, bool)
    """Whether meeting a shape at over 1 m/s fires `hit_contact_2d`."""
    pre_solve_events: Setting[bool] = Setting(False, bool)
    """Whether `pre_solve_2d` is asked about its contacts in each step."""
    sensor_events: Setting[bool] = Setting(False, bool)
    """Doriax's flag for a sensor's visitors. Here a sensor sees them with or without it."""
    category_bits = Setting(1, bounds.bits)
    """Two shapes meet if each one's `mask_bits` shares a bit with the other's category."""
    mask_bits = Setting(0xFFFF, bounds.bits)
    """Two shapes meet only if each one's mask shares a bit with the other's category."""
    group_index = Setting(0, bounds.whole(-0x8000, 0x7FFF))
    """Overrides the bits: shapes of one positive group always meet, of a negative one never."""

    def __init__(self, body: Body2D, figure: Figure) -> None:
        self.body = body
        self.index = len(body._shapes)
        self._figure = figure
        self._serial = next(body._world.serials)
        self._settings: dict[str, Any] = {}
        self._alive = True

    def __repr__(self) -> str:
        return f"<shape {self.index} of {self.body.object!r}>"

    @property
    def type(self) -> Shape2DType:
        return self._figure.type

    def _require_alive(self) -> None:
        if not self._alive:
            raise DestroyedError(f"{self!r} was removed, or its body was destroyed.")

    def _change(self, name: str, value: Any) -> None:
        if name == "group_index":
            self.body._world.solver.groups.reserve(value)
        self._settings[name] = value
        self.body._world.rebuild(self.body)


class ShapeMakers(Body):
    """The part of `Body2D` that holds its shapes. Each maker returns the new shape's index.

    Points and sizes are in the object's own coordinates, so they move, turn and scale with it.
    """

    __slots__ = ("_shapes",)

    _shapes: tuple[Shape2D, ...]
    _world: World

    @property
    def shapes(self) -> tuple[Shape2D, ...]:
        return self._shapes

    def create_box_shape(self, width: float, height: float, **options: Unpack[ShapeOptions]) -> int:
        """A box with a corner at the origin, as a sprite has by default."""
        far_corner = figures.box(width, height, (0, 0)).points[2]
        return self._add(figures.box(width, height, center=far_corner), options)

    def create_centered_box_shape(
        self,
        width: float,
        height: float,
        center: Point = (0, 0),
        angle: float = 0.0,
        **options: Unpack[ShapeOptions],
    ) -> int:
        """Add a box about `center`, turned by `angle` degrees, and return its index."""
        return self._add(figures.box(width, height, center, angle), options)

    def create_rounded_box_shape(
        self, width: float, height: float, radius: float, **options: Unpack[ShapeOptions]
    ) -> int:
        """A centred box, padded by `radius` on every side."""
        return self._add(figures.box(width, height, (0, 0), radius=radius), options)

    def create_circle_shape(
        self, center: Point, radius: float, **options: Unpack[ShapeOptions]
    ) -> int:
        """Add a circle, in the object's coordinates, and return its index."""
        return self._add(figures.circle(center, radius), options)

    def create_capsule_shape(
        self, center1: Point, center2: Point, radius: float, **options: Unpack[ShapeOptions]
    ) -> int:
        """Add two circles and the band between them as one shape, and return its index."""
        return self._add(figures.capsule(center1, center2, radius), options)

    def create_polygon_shape(
        self, vertices: Iterable[Point], **options: Unpack[ShapeOptions]
    ) -> int:
        """The convex hull of the vertices, which may come in any order."""
        return self._add(figures.polygon(vertices), options)

    def create_segment_shape(
        self, point1: Point, point2: Point, **options: Unpack[ShapeOptions]
    ) -> int:
        """A line with no mass, solid from both sides."""
        return self._add(figures.segment(point1, point2), options)

    def create_chain_shape(
        self, vertices: Iterable[Point], loop: bool = False, **options: Unpack[ShapeOptions]
    ) -> int:
        """Joined segments that count as one shape, and whose joints catch nothing."""
        return self._add(figures.chain(vertices, loop), options)

    def remove_all_shapes(self) -> None:
        """End this body's contacts. The next shape made is number 0."""
        self._require_alive()
        self._world.rebuild(cast("Body2D", self))
        removed, self._shapes = self._shapes, ()
        self._world.contacts.end_all(removed)

    def _add(self, figure: Figure, options: ShapeOptions) -> int:
        self._require_alive()
        shape = Shape2D(cast("Body2D", self), figure)
        for name, value in options.items():
            if name not in ShapeOptions.__annotations__:
                hint = suggest(name, ShapeOptions.__annotations__)
                if name == "mass":
                    hint = " Mass follows from its size and its density."
                raise TypeError(f"A shape takes no argument {name!r}.{hint}")
            setattr(shape, name, value)
        self._shapes += (shape,)
        self._world.rebuild(shape.body)
        return shape.index
