"""Who is in the room, and whose input or result is being handled."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tickwire.model import PlayerCore
from tickwire.services import Settings


class _RoomAddress(NamedTuple):
    max_players: int = 1
    code: str = ""
    join_link: str = ""
    display_link: str = ""


class RoomInfo(_RoomAddress):
    """How friends reach a room. The texts are empty in a private one."""

    locked = False
    """Whether newcomers are turned away. A device that has a seat can always come back."""
    restored = False
    """Whether the room was open before this engine, in a server that has since stopped."""
    settings: Settings
    """Saved settings that last as long as the room, through any restart of the server."""


class Roster:
    default: PlayerCore
    """The longest-seated player. The last to leave stays here, so `on_shutdown` has a player."""

    def __init__(self) -> None:
        self.seated: tuple[PlayerCore, ...] = ()
        self.actor: PlayerCore | None = None
        self.pointer: int | None = None
        self.audience = 0
        """Rises whenever who is connected, what they see, or the shape of their screen changes."""
        self.kick: Callable[[PlayerCore, str], None] | None = None
        """Frees a seat. Only an engine that runs in a room has it."""

    @property
    def current(self) -> PlayerCore:
        return self.actor or self.default

    def seat(self, seated: tuple[PlayerCore, ...]) -> None:
        self.seated = seated
        self.audience += 1
        if seated:
            self.default = next((player for player in seated if not player.is_display), seated[0])

    @contextmanager
    def acting(self, player: PlayerCore, pointer: int | None = None) -> Iterator[None]:
        """Make a player, and perhaps their pointer, current for the length of a block."""
        before = self.actor, self.pointer
        self.actor, self.pointer = player, pointer
        try:
            yield
        finally:
            self.actor, self.pointer = before
