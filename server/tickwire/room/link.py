"""One connection's side of the frame stream."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING

from tickwire.model import PlayerCore, SceneCore
from tickwire.protocol import KINDS_IN_VERSION_1
from tickwire.protocol.server import POSITION_STEPS, Frame, Layer, Stage, encode
from tickwire.room.feed import SceneFeed

if TYPE_CHECKING:
    from tickwire.engine.routing import Press
    from tickwire.geometry import View
    from tickwire.room.broadcast import Broadcast

WINDOW_SECONDS = 0.5
WINDOW_FRAMES = 256
HEARTBEAT_SECONDS = 0.5
_LONGEST_GAP_SECONDS = 0.25


class Link:
    """What one connection has been sent and has confirmed. A resumed seat gets a new one.

    While the oldest unconfirmed frame is too old, nothing is sent and nothing is queued. A slow
    client then skips to the newest state.
    """

    def __init__(self, player: PlayerCore) -> None:
        self.player = player
        self.input = 0
        """The `seq` of the last input applied."""
        self.silence = 0.0
        self.fingers: dict[int, Press] = {}
        """Held fingers, by the device's own id."""
        self._number = 0
        self._unconfirmed: deque[tuple[int, float, int]] = deque()
        self._confirmed = 0
        self._current_from = 0
        self.sent_at = 0.0
        self._echoed = 0
        self._cues_sent = 0
        self._feeds: dict[SceneCore, SceneFeed] = {}
        self._scenes: tuple[SceneCore, ...] = ()
        self._gap = 0.0
        self._view: View | None = None
        self._layers: list[Layer] = []
        self._staging: object = None
        """The broadcast's `staging`, while its shared patches are all that this link needs."""
        self._skipped = True

    @property
    def behind(self) -> bool:
        """Whether what the client says may have been waiting in a stalled link."""
        return self._confirmed < self._current_from

    @property
    def owed(self) -> bool:
        """Whether a frame may have news for this connection even if nothing more changes."""
        return self._skipped or self.input != self._echoed

    def fall_behind(self) -> None:
        """Distrust the client's presses until it confirms a frame sent after this moment."""
        self._current_from = self._number + 1
        self.sent_at = -HEARTBEAT_SECONDS

    def confirm(self, number: int, gap_ms: int = 0) -> None:
        self._gap = min(gap_ms / 1000, _LONGEST_GAP_SECONDS) if gap_ms else 0.0
        cues = self.player.cues
        while self._unconfirmed and self._unconfirmed[0][0] <= number <= self._number:
            self._confirmed, _, last_cue = self._unconfirmed.popleft()
            while cues and cues[0].number <= last_cue:
                cues.popleft()

    def too_old(self) -> bool:
        """Whether the page has just been given something that its version cannot draw."""
        scenes = self.player.scenes() if self.player.version == 1 else ()
        return any(not scene.kinds <= KINDS_IN_VERSION_1 for scene in scenes)

    def check_magnification(self) -> None:
        """Have exact positions sent if rounded ones could be half a pixel out on this screen."""
        player, view = self.player, self.player.view
        pixels = max(view.rect.width / view.canvas.x, view.rect.height / view.canvas.y)
        if pixels * player.screen.ratio > POSITION_STEPS:
            for scene in player.scenes():
                scene.need_precision()

    def frame(self, broadcast: Broadcast) -> bytes | None:
        """The next frame, or None if there is nothing to say or no room to say it."""
        now, waiting, player = broadcast.now, self._unconfirmed, self.player
        full = waiting and (now - waiting[0][1] > WINDOW_SECONDS or len(waiting) >= WINDOW_FRAMES)
        if full or now - self.sent_at < self._gap:
            self._skip_frame(full=bool(full))
            return None

        frame, changed = Frame(self._number + 1, self.input, int(now * 1000)), broadcast.changed
        in_step = self._staging is broadcast.staging and player.view is self._view
        if in_step and player.camera is None:
            for scene in self._scenes:
                if scene in changed:
                    frame.patches.append(changed[scene])
        else:
            self._tailor(frame, broadcast)
        if player.cue_count > self._cues_sent:
            frame.cues = [cue for cue in player.cues if cue.number > self._cues_sent]
            self._cues_sent = player.cue_count
        if player.flashes:
            frame.cues += player.flashes
            player.flashes.clear()

        news = frame.patches or frame.stage or frame.cues or self.input != self._echoed
        if not news and now - self.sent_at < HEARTBEAT_SECONDS:
            return None
        self._number, self.sent_at, self._echoed = frame.number, now, self.input
        waiting.append((frame.number, now, self._cues_sent))
        return encode(frame)

    def _tailor(self, frame: Frame, broadcast: Broadcast) -> None:
        """Give a frame this connection's own patches, and its stage if that has changed."""
        player, layers = self.player, []
        if (scenes := player.scenes()) != self._scenes:
            self._scenes = scenes
            self._feeds = {s: self._feeds.get(s) or SceneFeed(s, player) for s in scenes}
        for scene, feed in self._feeds.items():
            if (patch := feed.patch(broadcast.changed.get(scene), broadcast.snapshots)) is not None:
                frame.patches.append(patch)
            camera = player.camera_in(scene)
            lens = camera.id if camera else 0
            layers.append(Layer(scene.id, lens, scene.packed_background, scene.takes_ui_input))
        if layers != self._layers or player.view is not self._view:
            self._layers = layers
            view = self._view = player.view
            frame.stage = Stage(view.canvas, view.screen, view.rect, layers, player.id)
        in_step = player.camera is None and all(feed.current for feed in self._feeds.values())
        self._staging, self._skipped = broadcast.staging if in_step else None, False

    def _skip_frame(self, *, full: bool) -> None:
        self._staging, self._skipped = None, True
        seen = self.player.scenes()
        for scene, feed in self._feeds.items():
            # The changes of a scene that nobody sees are not kept for anyone.
            feed.miss() if scene in seen else feed.restart()
        if full:
            self.player.flashes.clear()
