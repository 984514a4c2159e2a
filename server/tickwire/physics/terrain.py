"""A static body of very many edges, which can change a few at a time."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING
from zlib import crc32

from tickwire.geometry import Vector2
from tickwire.physics.figures import Figure, Shape2DType
from tickwire.physics.shapes import Shape2D, ShapeOptions

if TYPE_CHECKING:
    from tickwire.physics.body import Body2D


class Terrain:
    def __init__(self, body: Body2D, options: ShapeOptions) -> None:
        """`body` has no shapes yet. Every edge gets the `options`."""
        self._body = body
        self._edges: dict[Hashable, Shape2D] = {}
        sample = body.create_segment_shape((0, 0), (1, 0), **options)
        self._settings = body.shapes[sample]._settings
        body.remove_all_shapes()

    def change(self, gone: Iterable[Hashable], new: Mapping[Hashable, Sequence[Vector2]]) -> None:
        """Remove edges by their keys, and add others. The rest keep their contacts.

        An edge is its two ends. If it bounds a solid, which lies to its left, it is also the
        corners before and after those: four points in all.
        """
        body, world = self._body, self._body._world
        removed = dict.fromkeys(self._edges.pop(key) for key in gone)
        added = []
        # Chipmunk's tree of shapes never rebalances, so edges in a row would make it a list.
        for key, points in sorted(new.items(), key=lambda each: crc32(repr(each[0]).encode())):
            ends, around = (points[1:3], points[::3]) if len(points) == 4 else (points, ())
            shape = Shape2D(body, Figure(Shape2DType.SEGMENT, tuple(ends), 0.0, tuple(around)))
            shape._settings.update(self._settings)
            self._edges[key] = shape
            added.append(shape)

        def exchange() -> None:
            body._shapes = (*(shape for shape in body._shapes if shape not in removed), *added)
            for index, shape in enumerate(body._shapes):
                shape.index = index
            body._rigid.exchange(removed, added, world.poses.scale_of(body))
            world.contacts.end_all(tuple(removed))

        world.soon(body, exchange)
