"""A device seated in a room."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tickwire.engine import sight
from tickwire.errors import TickwireError
from tickwire.geometry import Vector2, View
from tickwire.model import Exposed, PlayerCore
from tickwire.protocol.driver import Join
from tickwire.scene import Object, Scene

if TYPE_CHECKING:
    from tickwire.engine.engine import Engine


class Player:
    """Everything that belongs to one device: input, view, settings, camera and private layers.

    `id` is never used again in the room. `index` is the lowest number, from 0, that no other
    player had when this one joined, so it suits choosing a side or a colour. `device_id` is the
    same on every visit and in every tab, and is no secret.
    """

    view = Exposed[View]()
    connected = Exposed[bool]()
    hidden = Exposed[bool]()
    """Whether the page is in the background, or the screen is off."""
    away = Exposed[bool]()
    """Whether the player cannot play: the page is hidden, or its link is silent or lost."""
    camera = Exposed[Any](writable=True)
    """Replaces, for this player, the camera of the scene that it is in."""

    def __init__(self, engine: Engine, id: int, index: int, join: Join) -> None:
        self.__core__: PlayerCore = PlayerCore(self, engine.__core__.context, id, join)
        self.engine = engine
        self.id, self.index = id, index
        self.is_display = join.display
        self.input = self.__core__.input
        self.device_id = join.device or f"local-{id}"
        self.settings = engine.__core__.services.saves.add_seat(id, join.settings).settings

    def __repr__(self) -> str:
        return f"<Player {self.id}>"

    @property
    def layers(self) -> tuple[Scene, ...]:
        """This player's private scenes, from the bottom up."""
        return tuple(scene.handle for scene in self.__core__.layers)

    def add_layer(self, scene: Scene) -> None:
        """Show a scene above the shared ones. No other player's device is sent any of it."""
        core = self.__core__
        scene.__core__.require_alive()
        if scene.__core__ not in core.layers:
            self.engine.__core__.stack.set_private(core, (*core.layers, scene.__core__))

    def remove_layer(self, scene: Scene) -> None:
        """Stop showing a private scene. Its contents are kept."""
        if scene in self.layers:
            kept = tuple(layer for layer in self.__core__.layers if layer.handle is not scene)
            self.engine.__core__.stack.set_private(self.__core__, kept)

    def set_canvas_size(self, width: float, height: float) -> None:
        """Give this player a canvas of their own, such as a wide one while their phone is turned.

        A layer that only they see is laid out on it. `engine.canvas_size` stays the room's.
        """
        self.engine.__core__.canvas.give(self.__core__, (width, height))

    def pick(self, x: float, y: float) -> Object | None:
        """The topmost `pickable` object at a canvas point, as this player saw it.

        In a handler of the player's input, that is the frame that was on their screen.
        """
        return sight.pick(self.__core__, (x, y))

    def position_seen(self, target: Object) -> Vector2:
        """A `pickable` object's `world_position` in the frame that `pick` uses."""
        return sight.position_seen(self.__core__, target)

    def release_input(self) -> None:
        """Cancel this player's fingers, and release their keys, buttons and sticks."""
        self.__core__.release_input()

    def kick(self, reason: str = "") -> None:
        """Cancel this player's input, free their seat, and show `reason` on their page.

        They leave `engine.players` at once. From a handler, `on_player_left` follows when the
        room has finished what it was doing.
        """
        if not isinstance(reason, str):
            raise TypeError(f"The reason for a kick is text, not {reason!r:.60}.")
        if (kick := self.engine.__core__.roster.kick) is None:
            raise TickwireError("This engine is not in a room, so it has no seats to free.")
        kick(self.__core__, reason)
