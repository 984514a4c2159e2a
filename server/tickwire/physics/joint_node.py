"""What stands behind a `Joint2D`: its two bodies, and its place in their world."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tickwire.geometry import Point
from tickwire.geometry.checks import checked
from tickwire.model import Node, SceneCore
from tickwire.physics import bounds
from tickwire.physics.body import Body2D
from tickwire.physics.joint_ends import End, anchor_of, angle_of, bodies_of, to_body
from tickwire.physics.joint_plan import Joint2DType, Layout, Tuning

if TYPE_CHECKING:
    from tickwire.physics.chipmunk import Link
    from tickwire.physics.joint import Joint2D


class JointNode(Node):
    handle: Joint2D

    def __init__(self, handle: Joint2D, scene: SceneCore, name: str) -> None:
        super().__init__(handle, scene, name)
        self.tuning = Tuning()
        self.bodies: tuple[Body2D | None, Body2D | None] = (None, None)
        self.layout: Layout | None = None
        self.link: Link | None = None

    def join(
        self,
        kind: Joint2DType,
        ends: tuple[End, End],
        anchors: tuple[Point | None, Point | None] = (None, None),
        axis: Point = (1, 0),
    ) -> None:
        """Join two bodies at scene points, in place of what it joined before."""
        self.require_alive()
        a, b = bodies = bodies_of(*ends)
        if any(body.scene is not self.scene.handle for body in filter(None, bodies)):
            raise ValueError(f"{self!r} can only join bodies of its own scene.")
        places = [anchor_of(body, at) for body, at in zip(bodies, anchors, strict=True)]
        if not any(axis := checked("a joint's axis", bounds.point, axis)):
            raise ValueError("A joint's axis needs a direction, and (0, 0) has none.")
        self.part()
        self.bodies = bodies
        on_a, on_b = map(to_body, bodies, places)
        along = axis.normalized().rotated(-angle_of(a))
        if self.layout is not None and self.layout.type is not kind:
            self.tuning = Tuning()  # Degrees would be taken for points.
        self.layout = Layout(kind, on_a, on_b, along, angle_of(b) - angle_of(a))
        self.tuning.length, self.tuning.target = places[0].distance(places[1]), places[1]
        self.link = self.scene.handle.physics.__core__.world_2d().joints.add(self, self.layout)

    def part(self) -> None:
        link, self.link = self.link, None
        if link is not None:
            next(filter(None, self.bodies))._world.joints.remove(link)

    def joined(self) -> Layout:
        self.require_alive()
        if self.layout is None:
            raise LookupError(f"{self!r} joins nothing yet.")
        return self.layout

    def destroyed(self) -> None:
        self.part()
