"""How UI, actions and physics join a scene's frames without knowing each other."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence, Sized
from typing import TYPE_CHECKING, ClassVar, Protocol

if TYPE_CHECKING:
    from tickwire.model.drawable import Drawable
    from tickwire.model.node import Node
    from tickwire.model.player import PlayerCore
    from tickwire.model.scene import SceneCore

_FRAME_HOOKS = ("before_fixed_update", "fixed_update", "interpolate", "update")


class System:
    """Work that a scene does each frame. `scene.get(cls)` makes one on first use."""

    priority: ClassVar[int] = 0
    """Lower runs first: actions 10, UI 20, physics 30, sound 40."""
    animates_while_paused: ClassVar[bool] = False
    """Whether its `work` also keeps a paused room awake."""

    def __init__(self, scene: SceneCore) -> None:
        self.scene = scene

    def work(self) -> Sequence[Sized]:
        """Collections that are all empty while frames would do nothing here, so a room may sleep.

        Unless it says otherwise, a system that takes part in frames always has work.
        """
        kind = type(self)
        return [[hook for hook in _FRAME_HOOKS if getattr(kind, hook) is not vars(System)[hook]]]

    def rested(self, updates: int) -> None:
        """Runs in place of the frames that a sleeping room has skipped.

        `updates` is how many they were, or 0 if the game was paused.
        """

    def before_fixed_update(self, step: float) -> None:
        """Runs before each `on_fixed_update`."""

    def fixed_update(self, step: float) -> None:
        """Runs after each `on_fixed_update`."""

    def interpolate(self, alpha: float) -> None:
        """Runs after a frame's fixed steps, before `on_update`."""

    def update(self, dt: float) -> None:
        """Runs between `on_update` and `on_post_update`."""

    def settle(self) -> None:
        """Bring derived state up to date. Runs after every input and frame, even while paused."""

    def free_press(self, player: PlayerCore, pointer: int) -> None:
        """Hear of a finger or a left click that no widget took."""

    def wants_wheel(self, player: PlayerCore, x: float, y: float) -> bool:
        """Whether it has a use for this turn. Only the topmost system that has is given it."""
        return False

    def wheel(self, player: PlayerCore, x: float, y: float) -> None:
        """Take a turn of the wheel."""

    def pause(self, paused: bool) -> None:
        """Runs just before `on_pause` or `on_resume`."""

    def withdraw(self) -> None:
        """Runs when the scene is taken off the engine's stack or a player's layers."""

    def close(self) -> None:
        """Runs when the scene is destroyed, after its entities."""


class Grab(Protocol):
    """A widget's hold on one pointer, in canvas coordinates.

    The engine calls `press` once, `move` any number of times, then one of `release` and `cancel`.
    It never nests those calls. A grab whose widget has gone ignores the rest.
    """

    @property
    def traces(self) -> bool:
        """Whether it wants every point of the pointer's path, and not just the newest."""

    def press(self, x: float, y: float) -> None: ...
    def move(self, x: float, y: float) -> None: ...
    def release(self, x: float, y: float) -> None: ...
    def cancel(self, x: float, y: float) -> None: ...


class InputSystem(System, ABC):
    """A system that is offered input before gameplay, from the top scene down."""

    def reshaped(self, node: Drawable, field: str) -> None:
        """A node's extent, visibility, parent or place in the drawing order has changed."""

    def unlinked(self, node: Node) -> None:
        """A node is leaving its parent, for another or for good."""

    @abstractmethod
    def widget_at(self, player: PlayerCore, x: float, y: float) -> Node | None:
        """What a press would hit."""

    @abstractmethod
    def grab(self, player: PlayerCore, pointer: int, x: float, y: float) -> Grab | None:
        """Hit-test a press. It fires no event, since the pointer has no owner yet."""

    @abstractmethod
    def press_elsewhere(self, player: PlayerCore) -> None:
        """The player pressed something that this system did not grab."""

    @abstractmethod
    def hover_at(self, player: PlayerCore, point: tuple[float, float] | None) -> bool:
        """Follow a free mouse, and return whether it is over a widget. None means it is away."""

    @abstractmethod
    def wants_key(self, player: PlayerCore, key: int | None) -> bool:
        """Whether a focused widget uses this key or, given None, typed characters."""

    @abstractmethod
    def key(self, player: PlayerCore, key: int, down: bool, mods: int) -> None:
        """Take a press, repeat or release of a key that this system wanted."""

    @abstractmethod
    def cancel_key(self, player: PlayerCore, key: int) -> None:
        """A key that this system wanted was let go for the player. It must not click."""

    @abstractmethod
    def char(self, player: PlayerCore, codepoint: int) -> None:
        """Take a character that this system wanted."""
