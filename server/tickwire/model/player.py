"""What stands behind a `Player`: one device's input, view, layers and waiting messages."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING, Any

from tickwire.geometry import Vector2
from tickwire.input import Input
from tickwire.protocol import VERSION
from tickwire.protocol.driver import Join
from tickwire.protocol.server import Cue

if TYPE_CHECKING:
    from tickwire.model.context import Context
    from tickwire.model.node import Node
    from tickwire.model.scene import SceneCore
    from tickwire.model.system import InputSystem

_MAX_UNCONFIRMED_CUES = 1024
_MAX_FLASHES = 32


class PlayerCore:
    def __init__(self, handle: Any, context: Context, id: int, join: Join) -> None:
        self.handle = handle
        self.context = context
        self.id = id
        self.is_display = join.display
        self.version = join.version or VERSION
        """The wire version of the page."""
        self.input = Input()
        self.held = self.input.__core__
        self.screen = join.screen
        self.canvas: Vector2 | None = None
        """The size that the game has given this player's canvas, in place of the room's."""
        self.view = context.canvas.fit(self)
        self.layers: tuple[SceneCore, ...] = ()
        self.camera: Any = None
        """The game's own camera object, or None."""
        self.connected, self.hidden, self.away = True, join.hidden, False
        self.seen: int | None = None
        """While input is handled, the time of the frame that was on the screen, if it names one."""
        self.covered = False
        """Whether an ad or a checkout hides the game, so that input is ignored."""
        self.cues: deque[Cue] = deque(maxlen=_MAX_UNCONFIRMED_CUES)
        self.cue_count = 0
        self.flashes: deque[Cue] = deque(maxlen=_MAX_FLASHES)

    def scenes(self) -> tuple[SceneCore, ...]:
        """All that this player sees, from the bottom up."""
        shared = self.context.stack.shared
        return shared + tuple(s for s in self.layers if s not in shared) if self.layers else shared

    def camera_in(self, scene: SceneCore) -> Node | None:
        own: Node | None = self.camera and self.camera.__core__
        camera = own if own is not None and own.scene is scene and own.alive else scene.camera
        return getattr(camera, "lens", None) or camera

    def input_systems(self) -> list[InputSystem]:
        """The widgets that may take this player's input, from the top scene down."""
        scenes = reversed(self.scenes())
        return [s.input_system for s in scenes if s.input_system is not None and s.takes_ui_input]

    def release_input(self) -> None:
        self.context.inputs.release(self)
        self.context.dispatch.flush()

    def cue(self, topic: str, body: Any = None) -> None:
        """Send a one-off message, in order, and again after a drop if it was not confirmed.

        A topic is `feature.what`, and goes to the client's module `web/src/<feature>/index.js`.
        """
        self.cue_count += 1
        self.cues.append(Cue(self.cue_count, topic, body))

    def flash(self, topic: str, body: Any = None) -> None:
        """Send a cue that is worthless if late. A stalled or dropped link loses it."""
        if self.connected:
            self.flashes.append(Cue(0, topic, body))
