"""A device seated in a room."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING, Any

from tickwire.errors import TickwireError
from tickwire.geometry import Insets, View
from tickwire.input import Input
from tickwire.protocol.client import Screen
from tickwire.protocol.driver import Join
from tickwire.protocol.server import Cue
from tickwire.scene import InputSystem, Node, Scene

if TYPE_CHECKING:
    from tickwire.engine import Engine

_MAX_UNCONFIRMED_CUES = 1024
_MAX_FLASHES = 32


class Player:
    """Everything that belongs to one device: input, view, settings, camera and private layers.

    `id` is never used again in the room. `index` is the lowest number, from 0, that no other
    player had when this one joined, so it suits choosing a side or a colour. `device_id` is the
    same on every visit and in every tab, and is no secret.
    """

    def __init__(self, engine: Engine, id: int, index: int, join: Join) -> None:
        self.engine = engine
        self.id = id
        self.index = index
        self.device_id = join.device or f"local-{id}"
        self.is_display = join.display
        self.input = Input()
        self.settings = engine._services.saves.add_seat(id, join.settings).settings
        self.camera: Node | None = None
        """Replaces, for this player, the camera of the scene that it is in."""
        self._connected = True
        self._hidden = join.hidden
        self._away = False
        self._covered = False
        """Whether an ad or a checkout hides the game, so that input is ignored."""
        self._screen: Screen = join.screen
        self._view = self._fit()
        self._layers: tuple[Scene, ...] = ()
        self._cues: deque[Cue] = deque(maxlen=_MAX_UNCONFIRMED_CUES)
        self._cue_count = 0
        self._flashes: deque[Cue] = deque(maxlen=_MAX_FLASHES)

    def __repr__(self) -> str:
        return f"<Player {self.id}>"

    @property
    def connected(self) -> bool:
        return self._connected

    @property
    def hidden(self) -> bool:
        """Whether the page is in the background, or the screen is off."""
        return self._hidden

    @property
    def away(self) -> bool:
        """Whether the player cannot play: the page is hidden, or its link is silent or lost."""
        return self._away

    @property
    def view(self) -> View:
        return self._view

    @property
    def layers(self) -> tuple[Scene, ...]:
        """This player's private scenes, from the bottom up."""
        return self._layers

    def add_layer(self, scene: Scene) -> None:
        """Show a scene above the shared ones. No other player's device is sent any of it."""
        scene._require_alive()
        if scene not in self._layers:
            self._layers += (scene,)
            self.engine._restack()

    def remove_layer(self, scene: Scene) -> None:
        """Stop showing a private scene. Its contents are kept."""
        if scene in self._layers:
            self._layers = tuple(layer for layer in self._layers if layer is not scene)
            self.engine._restack(scene)

    def release_input(self) -> None:
        """Cancel this player's fingers, and release their keys, buttons and sticks."""
        self.engine._release(self)
        self.engine._dispatch.flush()

    def kick(self, reason: str = "") -> None:
        """Cancel this player's input, free their seat, and show `reason` on their page.

        They leave `engine.players` at once. From a handler, `on_player_left` follows when the
        room has finished what it was doing.
        """
        if not isinstance(reason, str):
            raise TypeError(f"The reason for a kick is text, not {reason!r:.60}.")
        if self.engine._kick is None:
            raise TickwireError("This engine is not in a room, so it has no seats to free.")
        self.engine._kick(self, reason)

    def _scenes(self) -> tuple[Scene, ...]:
        """All that this player sees, from the bottom up."""
        shared = self.engine._stack
        if not self._layers:
            return shared
        return shared + tuple(layer for layer in self._layers if layer not in shared)

    def _camera_in(self, scene: Scene) -> Node | None:
        own = self.camera
        camera = own if own is not None and own.scene is scene and own._alive else scene.camera
        return getattr(camera, "_lens", None) or camera

    def _input_systems(self) -> list[InputSystem]:
        """The widgets that may take this player's input, from the top scene down."""
        return [
            scene._input_system
            for scene in reversed(self._scenes())
            if scene._input_system is not None and scene._takes_ui_input()
        ]

    def _fit(self) -> View:
        screen, engine = self._screen, self.engine
        size = (screen.width, screen.height)
        canvas = (self.is_display and engine._display_size) or engine._preferred_size
        return View.fit(canvas, engine._scaling, size, Insets(*screen.insets))

    def _cue(self, topic: str, body: Any = None) -> None:
        """Send a one-off message, in order, and again after a drop if it was not confirmed.

        A topic is `feature.what`, and goes to the client's module `web/src/<feature>/index.js`.
        """
        self._cue_count += 1
        self._cues.append(Cue(self._cue_count, topic, body))

    def _flash(self, topic: str, body: Any = None) -> None:
        """Send a cue that is worthless if late. A stalled or dropped link loses it."""
        if self._connected:
            self._flashes.append(Cue(0, topic, body))
