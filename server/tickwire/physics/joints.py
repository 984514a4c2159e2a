"""A 2D world's joints: which body has which, and the news that one has broken."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tickwire.physics.chipmunk import Link

if TYPE_CHECKING:
    from tickwire.physics.body import Body2D
    from tickwire.physics.joint import JointNode
    from tickwire.physics.joint_plan import Layout
    from tickwire.physics.world import World


class Joints:
    def __init__(self, world: World) -> None:
        self._solver = world.solver
        self._nodes: dict[Link, JointNode] = {}
        self._by_body: dict[Body2D, dict[JointNode, None]] = {}

    def add(self, node: JointNode, layout: Layout) -> Link:
        a, b = (body and body._rigid for body in node.bodies)
        link = Link(self._solver, a, b, layout, node.tuning)
        self._nodes[link] = node
        for body in filter(None, node.bodies):
            self._by_body.setdefault(body, {})[node] = None
        return link

    def remove(self, link: Link) -> None:
        link.retire()
        node = self._nodes.pop(link)
        for body in filter(None, node.bodies):
            self._by_body.get(body, {}).pop(node, None)

    def of(self, body: Body2D) -> list[JointNode]:
        return list(self._by_body.get(body, ()))

    def let_go(self, body: Body2D) -> None:
        """Destroy the joints of a body that is leaving."""
        for node in self._by_body.pop(body, ()):
            node.destroy()

    def report_breaks(self) -> None:
        broken = self._solver.links.broken
        while broken:
            link = broken.pop(0)
            if node := self._nodes.get(link):  # An earlier handler may have destroyed it.
                try:
                    node.handle.on_break.call(node.handle)
                finally:
                    if node.link is link:  # Unless a handler has joined it anew.
                        node.destroy()
