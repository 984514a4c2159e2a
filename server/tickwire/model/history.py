"""Where the things that can be hit were a moment ago, so that a tap hits what its player saw."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from tickwire.model.pose import Pose

if TYPE_CHECKING:
    from tickwire.model.node import Node
    from tickwire.model.player import PlayerCore
    from tickwire.model.scene import SceneCore

MOST_REWIND_MS = 500


class _Moment(NamedTuple):
    time: int
    x: float
    y: float
    rotation: float
    shown: bool
    scrolling: tuple[tuple[str, object], ...] = ()


class History:
    """One scene's recent poses. A scene has none until something in it can be hit.

    Times are the room's, in milliseconds, as its frames carry them.
    """

    def __init__(self, scene: SceneCore) -> None:
        self._scene = scene
        self._tracks: dict[Pose, list[_Moment]] = {}
        self._recent: dict[Pose, None] = {}
        """Those that may have changed within the longest rewind."""
        self._newcomers: dict[Node, None] = {}
        self._leaders: dict[Pose, tuple[PlayerCore, int | None]] = {}
        """Whose page shows a pose ahead, and when its last move was sent, if it has been."""
        self._rewound = False
        self.before_send: Callable[[], object] | None = None
        """Gets a last look at the scene's marks, before they are sent and cleared."""

    def follow(self, node: Node) -> None:
        """Keep the poses of a node, and of its parents, from the next frame on."""
        self._newcomers[node] = None

    def note(self, now: int) -> None:
        """Add the scene's present changes, which are about to be sent."""
        changes, tracks = self._scene.changes, self._tracks
        if self.before_send is not None:
            self.before_send()
        if self._leaders:
            self._leaders = {
                pose: (player, now if time is None else time)
                for pose, (player, time) in self._leaders.items()
                if time is None or time >= now - MOST_REWIND_MS
            }
        restyled = [getattr(node, "pose", None) for node in changes.restyled]
        for pose in (*changes.moved, *changes.moved_exactly, *restyled):
            if pose in tracks:
                self._add(pose, now)
                if pose.node.parent is not None:
                    self.follow(pose.node.parent)
        cameras = [player.camera_in(self._scene) for player in self._scene.context.roster.seated]
        for first in (*self._newcomers, *filter(None, cameras)):
            for node in (first, *first.ancestors()) if first.alive else ():
                if type(pose := getattr(node, "pose", None)) is Pose and pose not in tracks:
                    unborn = _Moment(-1, pose.x, pose.y, pose.rotation, False)
                    tracks[pose] = [unborn] if node in changes.created else []
                    self._add(pose, now)
        self._newcomers.clear()
        # The oldest is dropped once it has rested, so that this costs little for each frame.
        oldest = next(iter(self._recent), None)
        if oldest and (oldest not in tracks or tracks[oldest][-1].time < now - MOST_REWIND_MS):
            del self._recent[oldest]

    def drop(self, pose: Pose) -> None:
        """Let go of a destroyed node."""
        self._newcomers.pop(pose.node, None)
        for known in (self._tracks, self._recent, self._leaders):
            known.pop(pose, None)

    def was_shown(self, node: Node, time: int) -> bool:
        """Whether a node that can be hit had been made by then, and it and its parents visible."""
        for each in (node, *node.ancestors()):
            if (pose := getattr(each, "pose", None)) is None:
                continue
            track = self._tracks.get(pose)
            if track and not next((m for m in reversed(track) if m.time <= time), track[0]).shown:
                return False
        return True

    def lead(self, pose: Pose, player: PlayerCore) -> None:
        """Leave a move out of one player's rewinds, since their page showed it ahead of time."""
        self._leaders[pose] = player, None

    def leader(self, pose: Pose) -> PlayerCore | None:
        """The player whose page has lately shown this pose ahead."""
        return self._leaders[pose][0] if pose in self._leaders else None

    @contextmanager
    def at(self, time: int, player: PlayerCore) -> Iterator[None]:
        """Put everything back as it was, for a block that only reads. Nothing is marked."""
        if self._rewound:
            yield
            return
        present = []
        for pose in self._recent:
            track = self._tracks.get(pose)
            if track and len(track) > 1 and track[-1].time > time:
                leader, until = self._leaders.get(pose, (None, None))
                if leader is player and (until is None or time <= until):
                    continue
                then = next((m for m in reversed(track) if m.time <= time), track[0])
                present.append((pose, pose.swap(then.x, then.y, then.rotation), pose.node.look))
                if not then.shown:
                    pose.node.look = pose.node.look | {"visible": False}
                elif then.scrolling:
                    pose.node.look = pose.node.look | dict(then.scrolling)
        self._rewound = True
        try:
            yield
        finally:
            self._rewound = False
            for pose, numbers, look in present:
                pose.swap(*numbers)
                pose.node.look = look

    def _add(self, pose: Pose, now: int) -> None:
        track, node = self._tracks[pose], pose.node
        shown = node.look.get("visible", True)
        track.append(_Moment(now, pose.x, pose.y, pose.rotation, shown, node.scrolled()))
        while len(track) > 1 and track[1].time <= now - MOST_REWIND_MS:
            del track[0]
        self._recent.pop(pose, None)
        self._recent[pose] = None
