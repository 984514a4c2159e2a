"""What the three services have in common."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar, TypeVarTuple

from tickwire.events import EventSource
from tickwire.model import PlayerCore

if TYPE_CHECKING:
    from tickwire.services.hub import Services

Args = TypeVarTuple("Args")
State = TypeVar("State")


class Service(EventSource, Generic[State]):
    """Its events hear every player. Its methods act for `engine.current_player`."""

    def __init__(self, hub: Services) -> None:
        super().__init__(hub.context.guard)
        self._hub = hub
        self._states: dict[PlayerCore, State] = {}

    def _new_state(self) -> State:
        raise NotImplementedError

    def _resume(self, player: PlayerCore) -> None:
        """Catch up a page that has reconnected."""

    @property
    def _player(self) -> PlayerCore:
        return self._hub.context.roster.current

    @property
    def _state(self) -> State:
        player = self._player
        if player not in self._states:
            self._states[player] = self._new_state()
        return self._states[player]

    def _later(self, action: Callable[[*Args], object], *args: *Args) -> None:
        """Run something for the current player when the next frame opens."""
        self._hub.results.put(self._player, action, *args)

    def _warn(self, message: str) -> None:
        self._hub.context.advice.once(message, always=True)


def text(name: str, value: object) -> str:
    """Return `value`, having made sure that it is text."""
    if not isinstance(value, str):
        raise TypeError(f"{name}: expected text, not {value!r:.60}")
    return value
