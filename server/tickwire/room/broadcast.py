"""Turns what has changed into frames, doing once whatever is the same for every connection."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Raw

from tickwire.draw.patches import encode_changes
from tickwire.model import SceneCore
from tickwire.protocol.driver import Output, Send
from tickwire.room.feed import LARGE_SCENE

if TYPE_CHECKING:
    from tickwire.engine.core import EngineCore
    from tickwire.room.link import Link


class Broadcast:
    """One room's sending. A link reads the present round of it from the public attributes."""

    def __init__(self, core: EngineCore, links: dict[int, Link], outbox: list[Output]) -> None:
        self.now = 0.0
        self.changed: dict[SceneCore, Raw] = {}
        """The shared patch of each scene that has changed."""
        self.snapshots: dict[object, Raw] = {}
        self.staging: list[object] = []
        """A new list whenever more than the shared patches may be news to a link."""
        self._core, self._links, self._outbox = core, links, outbox
        self._audience, self._compact = -1, True

    def send(self, now: float) -> list[int]:
        """Put the frames in the outbox. Returns the seats whose pages are too old for theirs."""
        self.now, core, changed = now, self._core, self.changed
        if self._audience != core.roster.audience:
            self._meet_audience()
        staging: list[object] = [self._audience]
        for scene in core.stack.running:
            changes = scene.changes
            if changes.moved or changes:
                if scene.history is not None:
                    scene.history.note(int(now * 1000))
                if len(changes.created) >= LARGE_SCENE:
                    self.staging = []
                changed[scene] = encode_changes(scene, self._compact)
            staging += scene.packed_background, scene.ui_events, scene.covered
            if scene.chosen_camera is not None:
                staging += scene.lens, scene.takes_ui_input
        if staging != self.staging:
            self.staging = staging
        outdated = []
        for seat, link in self._links.items():
            if data := link.frame(self):
                if self._compact or not link.too_old():
                    self._outbox.append(Send(seat, data))
                else:
                    outdated.append(seat)
        while changed:
            changed.popitem()[0].changes.clear()
        if self.snapshots:
            self.snapshots.clear()
        return outdated

    def _meet_audience(self) -> None:
        self._audience = self._core.roster.audience
        self._compact = all(link.player.version > 1 for link in self._links.values())
        for link in self._links.values():
            link.check_magnification()
