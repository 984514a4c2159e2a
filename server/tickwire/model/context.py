"""What scenes, systems and services need of their engine. `engine/` has the parts themselves."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

if TYPE_CHECKING:
    from tickwire.events import CrashGuard
    from tickwire.geometry import Vector2, View
    from tickwire.limits import Limits
    from tickwire.model.advice import Advice
    from tickwire.model.assets import Assets
    from tickwire.model.channels import Channels
    from tickwire.model.player import PlayerCore
    from tickwire.model.scene import SceneCore


class Clock(Protocol):
    time: float
    real_time: float
    room_time: float
    elapsed: float
    deltatime: float
    steps_left: int
    opened_at: int


class Pause(Protocol):
    paused: bool

    def set(self, cause: str, paused: bool) -> None: ...


class Roster(Protocol):
    seated: tuple[PlayerCore, ...]
    audience: int

    @property
    def current(self) -> PlayerCore: ...
    def acting(
        self, player: PlayerCore, pointer: int | None = None
    ) -> AbstractContextManager[None]: ...


class Canvas(Protocol):
    def fit(self, player: PlayerCore) -> View: ...
    def size_for(self, sees: Callable[[PlayerCore], bool]) -> Vector2: ...


class Stack(Protocol):
    everything: dict[SceneCore, None]
    shared: tuple[SceneCore, ...]
    running: tuple[SceneCore, ...]
    systems: bool
    stirred: set[None]

    def remove(self, scene: SceneCore) -> None: ...


class Dispatch(Protocol):
    def soon(
        self, player: PlayerCore, pointer: int | None, action: Callable[[], object]
    ) -> None: ...
    def flush(self) -> None: ...


class Inputs(Protocol):
    def release(self, player: PlayerCore) -> None: ...


class Context(NamedTuple):
    engine: Any
    """The game's own `Engine`. It is only ever handed back to the game."""
    classes: dict[str, Any]
    """The classes from higher layers that objects make on first use, such as "ui"."""
    ids: Iterator[int]
    guard: CrashGuard
    limits: Limits
    assets: Assets
    advice: Advice
    channels: Channels
    clock: Clock
    pause: Pause
    roster: Roster
    canvas: Canvas
    stack: Stack
    dispatch: Dispatch
    inputs: Inputs

    def stir(self) -> None:
        """Ask for a frame, after a change that leaves no other trace for a sleeping room."""
        self.stack.stirred.add(None)
