"""What stands behind a `Scene`: its nodes, their changes, and the systems that work on them."""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext
from enum import IntEnum
from typing import TYPE_CHECKING, Any, TypeVar

from tickwire.errors import DestroyedError
from tickwire.events import EventSource
from tickwire.model.changes import Changes
from tickwire.model.drawable import Drawable
from tickwire.model.history import History
from tickwire.model.system import InputSystem, System

if TYPE_CHECKING:
    from tickwire.geometry import Color
    from tickwire.model.context import Context
    from tickwire.model.node import Node
    from tickwire.model.player import PlayerCore
    from tickwire.model.pose import Pose

S = TypeVar("S")


class UIEventState(IntEnum):
    """Whether a scene's widgets take input. With `NOT_SET` they do, except under `ORTHO`."""

    NOT_SET = 0
    ENABLED = 1
    DISABLED = 2


class SceneCore:
    def __init__(self, handle: Any, context: Context, name: str) -> None:
        self.handle = handle
        self.context = context
        self.name = name
        self.id = next(context.ids)
        self.alive = True
        self.ui_events = UIEventState.NOT_SET
        self.nodes: dict[int, Node] = {}
        self.systems: tuple[System, ...] = ()
        self.input_system: InputSystem | None = None
        self.chosen_camera: Node | None = None
        self.background: Color | None = None
        self.packed_background = 0
        self.covered = False
        """Whether a loading screen lies over this scene, so that its widgets take no new input."""
        self.zoomed = False
        """Whether one of its cameras has been zoomed, scaled or given perspective."""
        self.precise = False
        """Whether anyone may see it so large that rounded positions would show."""
        self.changes = Changes()
        self.history: History | None = None
        self.pickable: dict[Node, None] = {}
        self.kinds: set[str] = set()
        """Every kind that has been made here."""
        self.sent_kinds: set[str] = set()
        self.last_packed: list[Pose] = []
        self._singletons: dict[type, Any] = {}
        context.stack.everything[self] = None

    def __repr__(self) -> str:
        return repr(self.handle)

    def require_alive(self) -> None:
        if not self.alive:
            raise DestroyedError(f"{self!r} was destroyed. Use engine.scene, or make a new Scene.")

    @property
    def camera(self) -> Node | None:
        return self.chosen_camera if self.chosen_camera and self.chosen_camera.alive else None

    @property
    def lens(self) -> Node | None:
        """What the scene is drawn through: its camera, or the 3D camera which that carries."""
        return getattr(self.camera, "lens", None) or self.camera

    @property
    def y_is_up(self) -> bool:
        camera = self.camera or self.context.roster.current.camera_in(self)
        return getattr(camera, "y_is_up", False)

    @property
    def takes_ui_input(self) -> bool:
        if self.ui_events is UIEventState.NOT_SET:
            return not (self.covered or getattr(self.camera, "y_is_up", False))
        return not self.covered and self.ui_events is UIEventState.ENABLED

    def get(self, kind: type[S]) -> S:
        """This scene's one object of a class, made on first use. A `System` joins its frames.

        A system is made from this core, and any other class from the game's `Scene`.
        """
        made: S | None = self._singletons.get(kind)
        if made is None:
            self.require_alive()
            make: Any = kind
            made = self._singletons[kind] = make(self if issubclass(kind, System) else self.handle)
            if isinstance(made, System):
                self.systems = tuple(sorted((*self.systems, made), key=lambda s: s.priority))
                self.context.stack.systems = True
                self.context.stir()
            if isinstance(made, InputSystem):
                self.input_system = made
        return made

    def drawables(self) -> list[Drawable]:
        return [node for node in self.nodes.values() if isinstance(node, Drawable)]

    def remember(self, node: Node) -> History:
        """Keep a node's recent poses, since it can be hit."""
        self.history = self.history or History(self)
        self.history.follow(node)
        return self.history

    def shown_ahead(self, pose: Pose, player: PlayerCore) -> None:
        """Note that a player's page made this move before the server did, so it is not rewound."""
        if self.history is not None:
            self.history.lead(pose, player)

    def as_seen_by(self, player: PlayerCore) -> AbstractContextManager[None]:
        """A block that reads the poses which were on the player's screen for the present input."""
        if self.history is None or player.seen is None:
            return nullcontext()
        return self.history.at(player.seen, player)

    def need_precision(self) -> None:
        """Send exact positions from now on, starting with those that were sent rounded."""
        if not self.precise:
            self.precise = True
            for node in self.drawables():
                node.sharpen()

    def event_sources(self) -> list[EventSource]:
        own = [each for each in self._singletons.values() if isinstance(each, EventSource)]
        return own + [source for node in self.nodes.values() for source in node.event_sources()]

    def destroy(self) -> None:
        stack = self.context.stack
        if self not in stack.everything:
            return
        del stack.everything[self]
        stack.remove(self)
        while doomed := [node for node in self.nodes.values() if not node.dying]:
            for node in reversed(doomed):
                node.handle.destroy()
                node.destroy()  # In case a game's own `destroy` did not call ours.
        self.alive = False
        for system in self.systems:
            system.close()
        self.systems, self.input_system, self.chosen_camera = (), None, None
        self._singletons.clear()
        self.changes.clear()
