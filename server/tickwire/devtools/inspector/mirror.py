"""Frames of what one player sees, made without touching the room's own record of changes."""

from typing import Any

from msgspec import Raw

from tickwire.engine import Player
from tickwire.model import SceneCore
from tickwire.protocol.server import Frame, Layer, Patch, Stage, encode


class Mirror:
    """Compares the scenes with what it last sent. It works even while the player is away."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self._stage: Stage | None = None
        self._sent: dict[SceneCore, dict[int, bytes]] = {}

    def frame(self) -> bytes | None:
        """A frame in the players' own format, or None if nothing has changed."""
        player, view = self.player, self.player.view
        scenes = player.__core__.scenes()
        self._sent = {scene: self._sent[scene] for scene in scenes if scene in self._sent}
        patches = [Raw(encode(patch)) for scene in scenes if (patch := self._patch(scene))]
        stage = Stage(view.canvas, view.screen, view.rect, [self._layer(s) for s in scenes])
        if not patches and stage == self._stage:
            return None
        self._stage = stage
        return encode(Frame(0, 0, 0, patches, stage))

    def _layer(self, scene: SceneCore) -> Layer:
        camera = self.player.__core__.camera_in(scene)
        return Layer(scene.id, camera.id if camera else 0, scene.packed_background)

    def _patch(self, scene: SceneCore) -> Patch | None:
        nodes = scene.drawables()
        first, before = scene not in self._sent, self._sent.get(scene, {})
        now = self._sent[scene] = {node.id: encode(node.record()) for node in nodes}
        changed = [node for node in nodes if now[node.id] != before.get(node.id)]
        gone = list(before.keys() - now.keys())
        if not (first or changed or gone):
            return None
        records: dict[int, Any] = {node.id: Raw(now[node.id]) for node in changed}
        kinds = {kind.kind: kind.defaults() for kind in {type(n) for n in changed}}
        return Patch(scene.id, nodes=records, gone=gone, kinds=kinds, reset=first)
