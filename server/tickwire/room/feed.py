"""What one connection has of one scene, and what it still needs."""

from __future__ import annotations

import math

from msgspec import Raw

from tickwire.draw.patches import encode_nodes
from tickwire.geometry import Rect
from tickwire.model import Drawable, PlayerCore, Pose, SceneCore
from tickwire.scene import CameraNode, Node2D

LARGE_SCENE = 500
"""Below this many nodes, everything is sent, whether or not the camera is near it."""
_MOST_EDITS = 5000
_SCENERY = frozenset(("sprite", "circle", "polygon", "line"))
_EVERYWHERE = Rect(-1e300, -1e300, 2e300, 2e300)


class SceneFeed:
    """A connection that is up to date gets the patches that all share. Any other gets its own.

    It may be behind because it missed frames, or because scenery far from its camera is held
    back. Only marks are kept for what it missed, so it skips to the newest state.
    """

    def __init__(self, scene: SceneCore, player: PlayerCore) -> None:
        self._scene = scene
        self._player = player
        self._started = False
        self._stale: dict[Drawable, None] = {}
        self._grown: dict[Drawable, int] = {}
        """The stale nodes that have only gained points, each with how many the page has."""
        self._moved: dict[Pose, None] = {}
        self._edits: dict[Drawable, dict[str, None]] = {}
        """The fields that it has missed of bulky nodes."""
        self._gone: list[int] = []
        self._withheld: dict[int, tuple[Drawable, Rect]] = {}
        """The nodes that it has never been sent, each with a box around it."""
        self._surveyed = _EVERYWHERE
        """Nothing that touches this part of the scene is withheld."""

    @property
    def current(self) -> bool:
        """Whether the connection has all of the scene, so that the shared patches will do."""
        return not self._behind and not self._withheld

    @property
    def _behind(self) -> bool:
        return not self._started or bool(self._stale or self._moved or self._gone or self._edits)

    def miss(self) -> None:
        """Note the scene's present changes, which this connection is not being sent."""
        changes = self._scene.changes
        if not self._started or not changes:
            return
        self._stale |= dict.fromkeys((*changes.created, *changes.resent))
        for node, fields in changes.restyled.items():
            if fields.keys() != {"more"}:
                self._grown.pop(node, None)
            elif node not in self._stale and node.id not in self._withheld:
                self._grown[node] = changes.grown[node]
            if node.bulky and len(self._edits.get(node, ())) < _MOST_EDITS:
                self._edits.setdefault(node, {}).update(fields)
            else:
                self._stale[node] = None
        self._moved |= changes.moved | changes.moved_exactly
        self._gone += [id for id in changes.gone if not self._withheld.pop(id, None)]
        if len(self._gone) > max(LARGE_SCENE, len(self._scene.nodes)):
            self.restart()

    def restart(self) -> None:
        """Send the whole scene next."""
        self._started = False
        self._forget_marks()

    def patch(self, shared: Raw | None, snapshots: dict[object, Raw]) -> Raw | None:
        """What to send now, given the scene's shared patch if it has changed."""
        if self.current and len(self._scene.changes.created) < LARGE_SCENE:
            return shared
        behind = self._behind
        scene, compact = self._scene, self._player.version > 1
        if not behind and shared is not None and self._only_near_changed():
            return shared
        self.miss()
        most = 2 * (len(self._stale) - len(self._grown) + len(self._moved)) > len(scene.nodes)
        if not self._started or (most and not any(node.bulky for node in scene.drawables())):
            return self._everything(snapshots)
        unsent = self._come_into_view() | scene.changes.created
        for node in (*self._stale, *(pose.node for pose in self._moved)):
            if self._withheld.pop(node.id, None):
                unsent[node] = None
        nodes = [node for node in unsent if node.alive and not self._withhold(node)]
        grown = {node: had for node, had in self._grown.items() if node.alive}
        nodes += [n for n in self._stale if n.alive and n not in unsent and n not in grown]
        nodes += self._withheld_parents(nodes)
        moved = [p for p in self._moved if p.node.alive and p.node.id not in self._withheld]
        edits = {n: fields for n, fields in self._edits.items() if n.alive and n not in nodes}
        gone = self._gone
        self._forget_marks()
        if nodes or moved or gone or edits or grown:
            return encode_nodes(
                scene, nodes, compact=compact, moved=moved, gone=gone, edits=edits, grown=grown
            )
        return None

    def _only_near_changed(self) -> bool:
        """Whether the shared patch is right as it is, though some nodes are withheld."""
        changes, far = self._scene.changes, self._withheld
        if changes.created or not self._camera_rests() or any(id in far for id in changes.gone):
            return False
        nodes = (*changes.restyled, *(p.node for p in (*changes.moved, *changes.moved_exactly)))
        return not any(n.id in far or (n.parent and n.parent.id in far) for n in nodes)

    def _camera_rests(self) -> bool:
        x, y, width, height = self._around_view(0.5)
        return self._surveyed.contains((x, y)) and self._surveyed.contains((x + width, y + height))

    def _everything(self, snapshots: dict[object, Raw]) -> Raw:
        scene, compact = self._scene, self._player.version > 1
        self._started, self._withheld = True, {}
        self._forget_marks()
        large = compact and len(scene.nodes) >= LARGE_SCENE
        self._surveyed = self._around_view(1) if large else _EVERYWHERE
        nodes = [node for node in scene.drawables() if not self._withhold(node)]
        key = (scene, compact, self._surveyed)
        if key not in snapshots:
            snapshots[key] = encode_nodes(scene, nodes, compact=compact)
        return snapshots[key]

    def _come_into_view(self) -> dict[Drawable, None]:
        """Once the camera has gone half a screen, release what is within a screen of it."""
        if self._camera_rests():
            return {}
        area = self._surveyed = self._around_view(1)
        near = [id for id, (_, box) in self._withheld.items() if area.overlaps(box)]
        return {self._withheld.pop(id)[0]: None for id in near}

    def _withhold(self, node: Drawable) -> bool:
        """Hold back a node that the page lacks, if it is plain scenery and far from the camera."""
        plain = node.kind in _SCENERY and node.parent is None and not node.children
        if not (plain and isinstance(node, Node2D)) or node.solid:
            return False
        x, y, width, height = node.bounds()
        stroke = node.look.get("width", 0) + node.look.get("outline_width", 0)
        reach = math.hypot(abs(x) + width, abs(y) + height) + stroke
        reach *= max(map(abs, node.pose.scale))
        box = Rect(node.pose.x - reach, node.pose.y - reach, 2 * reach, 2 * reach)
        if self._surveyed.overlaps(box):
            return False
        self._withheld[node.id] = node, box
        return True

    def _withheld_parents(self, nodes: list[Drawable]) -> list[Drawable]:
        parents = {node.parent.id for node in nodes if node.parent} & self._withheld.keys()
        return [self._withheld.pop(id)[0] for id in sorted(parents)]

    def _around_view(self, margin: float) -> Rect:
        """The part of the scene that the player sees, and this many screens more on each side."""
        camera, (width, height) = self._player.camera_in(self._scene), self._player.view.canvas
        corners = [(0.0, 0.0), (width, 0.0), (0.0, height), (width, height)]
        try:
            if isinstance(camera, CameraNode):
                corners = [*map(camera.projection().inverse().apply, corners)]
        except ZeroDivisionError:
            return _EVERYWHERE
        xs, ys = zip(*corners, strict=True)
        more = margin * max(max(xs) - min(xs), max(ys) - min(ys))
        left, top = min(xs) - more, min(ys) - more
        return Rect(left, top, max(xs) + more - left, max(ys) + more - top)

    def _forget_marks(self) -> None:
        self._stale, self._grown, self._edits, self._moved, self._gone = {}, {}, {}, {}, []
