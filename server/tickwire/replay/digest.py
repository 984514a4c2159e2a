"""The frame hash: a room's state in a few numbers that are the same in every process.

Its meaning is frozen, since recordings hold its results. What is new since format 1 may count only
in a game that uses it.
"""

from __future__ import annotations

import struct
from collections.abc import Iterable
from operator import mul
from zlib import crc32

import msgspec

from tickwire.draw.batch import BatchNode
from tickwire.model import Drawable, PlayerCore, SceneCore
from tickwire.protocol.driver import ROOM, THIS_ROOM, Send
from tickwire.replay.redaction import Secrets
from tickwire.room import Room
from tickwire.scene import Node2D

PARTS = (
    "what is in the scenes",
    "the random generator",
    "the players' input, views or pausing",
    "the sounds, saves or requests",
)

_PRIME = 2**31 - 1
_POSE = struct.Struct("<Qddd")
_encode = msgspec.json.Encoder(enc_hook=float).encode


class Digest:
    """Hashes only what has changed, so it must be taken before each drain forgets that."""

    def __init__(self, room: Room, secrets: Secrets) -> None:
        self._room = room
        self._secrets = secrets
        self._scenes: dict[SceneCore, tuple[dict[int, int], dict[int, int]]] = {}
        """The hashes of each node's look and pose, by its id."""
        self._cues_seen: dict[int, int] = {}

    def take(self) -> str:
        """One checksum for each of `PARTS`, joined by dots."""
        engine = self._room.engine
        self._scenes = {scene: hashes for scene, hashes in self._scenes.items() if scene.alive}
        parts = (
            self._hash([self._scene(scene) for scene in engine.__core__.stack.running]),
            crc32(msgspec.msgpack.encode(engine.random.getstate())),
            self._hash(
                [
                    engine.paused,
                    engine.game_events_paused,
                    *map(_seat, engine.__core__.roster.seated),
                ]
            ),
            self._hash(
                [
                    engine.__core__.context.channels.requests,
                    [
                        output
                        for output in self._room.outputs_waiting
                        if not isinstance(output, Send)
                    ],
                    [self._said_to(player) for player in engine.__core__.roster.seated],
                    *self._shared_saves(),
                ]
            ),
        )
        return ".".join(f"{part:08x}" for part in parts)

    def locator(self) -> tuple[int, int]:
        """Two sums over the latest hash's nodes, the second weighted by their ids, for `locate`."""
        plain = weighted = 0
        for scene in self._room.engine.__core__.stack.running:
            for is_pose, hashes in enumerate(self._scenes.get(scene, ())):
                total = sum(hashes.values())
                plain += total
                weighted += 2 * sum(map(mul, hashes, hashes.values())) + is_pose * total
        return plain % _PRIME, weighted % _PRIME

    def _scene(self, scene: SceneCore) -> object:
        changes = scene.changes
        fresh: Iterable[Drawable] = (*changes.created, *changes.restyled)
        if scene not in self._scenes:
            self._scenes[scene] = ({}, {})
            fresh = scene.drawables()
        looks, poses = self._scenes[scene]
        moved = [*changes.moved, *changes.moved_exactly]
        for node in fresh:
            record = node.hashed()
            if isinstance(node, Node2D):
                del record["pose"]
                moved.append(node.pose)
            if isinstance(node, BatchNode):  # What is sent also depends on the players' screens.
                record["positions"] = node.encode_column("positions", precise=scene.zoomed)
            looks[node.id] = self._hash([node.id, sorted(record.items())])
        for pose in moved:
            poses[pose.node.id] = crc32(_POSE.pack(pose.node.id, pose.x, pose.y, pose.rotation))
        for gone in changes.gone:
            looks.pop(gone, None)
            poses.pop(gone, None)
        return scene.id, scene.packed_background, sum(looks.values()), sum(poses.values())

    def _said_to(self, player: PlayerCore) -> object:
        seen, self._cues_seen[player.id] = self._cues_seen.get(player.id, 0), player.cue_count
        cues = [c for c in player.cues if c.number > seen] if player.cue_count > seen else []
        unsaved = self._room.engine.__core__.services.saves.settings[player.id].unsaved(player.id)
        return cues, list(player.flashes), unsaved.changes if unsaved else {}

    def _shared_saves(self) -> list[object]:
        """Empty for a game that has none, so that its hashes are those of recording format 1."""
        saves = self._room.engine.__core__.services.saves
        unsaved = saves.settings[ROOM].unsaved(ROOM), saves.room.unsaved(THIS_ROOM)
        return [*filter(None, unsaved), *saves.boards.outputs]

    def _hash(self, value: object) -> int:
        return crc32(self._secrets.hide(_encode(value)))


def differences(recorded: str, replayed: str) -> list[str]:
    """The parts in which two hashes disagree."""
    pairs = zip(PARTS, recorded.split("."), replayed.split("."), strict=False)
    return [part for part, before, now in pairs if before != now]


def locate(recorded: tuple[int, int], replayed: tuple[int, int]) -> tuple[int, bool]:
    """The id of the one node that makes two locators differ, and whether its pose does.

    If one hash changes by d, the sums change by d and by weight * d, so their ratio is the weight.
    If several change, the result is all but certain to be no node's id.
    """
    plain, weighted = ((now - was) % _PRIME for was, now in zip(recorded, replayed, strict=True))
    id, is_pose = divmod(weighted * pow(plain, -1, _PRIME) % _PRIME if plain else 0, 2)
    return id, bool(is_pose)


def _seat(player: PlayerCore) -> object:
    cameras = [(scene.id, player.camera_in(scene)) for scene in player.scenes()]
    return (
        player.id,
        player.view,
        [(scene, camera and camera.id) for scene, camera in cameras],
        player.input.get_touches(),
        sorted(player.held.keys),
        sorted(player.held.buttons),
    )
