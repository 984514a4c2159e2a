"""Who is in the room, and how the canvas fits each of their screens."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from tickwire.engine.events import EngineEvents
from tickwire.geometry import Point, Rect, Scaling, Vector2, checks

if TYPE_CHECKING:
    from tickwire.input import Input
    from tickwire.player import Player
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


def check_canvas(size: Point, scaling: Scaling, max_players: int) -> Vector2:
    """Return the canvas size, having made sure that a room can use it with this scaling."""
    if max_players > 1 and scaling.follows_screen:
        raise ValueError(
            f"Scaling.{scaling.name} sizes the canvas from one screen, but a shared room has "
            "several. Use LETTERBOX, CROP or STRETCH."
        )
    return _check_size("canvas", size)


def check_display_canvas(size: Point | None) -> Vector2 | None:
    return None if size is None else _check_size("display_canvas", size)


def _check_size(name: str, size: Point) -> Vector2:
    width, height = checks.checked(name, checks.point, size)
    if min(width, height) < 1:
        raise ValueError(f"{name}: expected a width and height of 1 or more, not {size!r}")
    return Vector2(int(width), int(height))


class Seating(EngineEvents):
    """The part of `Engine` that knows its players and its canvas."""

    room: RoomInfo
    _seated: tuple[Player, ...]
    _default_player: Player
    _actor: Player | None
    _pointer: int | None
    _preferred_size: Vector2
    _display_size: Vector2 | None
    _scaling: Scaling
    _audience = 0
    """Rises whenever who is connected, what they see, or the shape of their screen changes."""

    @property
    def players(self) -> tuple[Player, ...]:
        """Everyone with a seat, longest-seated first: dropped players too, but no displays."""
        return tuple(player for player in self._seated if not player.is_display)

    @property
    def displays(self) -> tuple[Player, ...]:
        """The screens that only watch."""
        return tuple(player for player in self._seated if player.is_display)

    @property
    def current_player(self) -> Player:
        """The player whose input or result is being dispatched, or else the longest-seated."""
        return self._actor or self._default_player

    @property
    def current_pointer(self) -> int | None:
        """The pointer whose event is being dispatched, or None."""
        return self._pointer

    @property
    def input(self) -> Input:
        """The current player's input."""
        return (self._actor or self._default_player).input

    @property
    def settings(self) -> Settings:
        """The current player's saved settings."""
        return self.current_player.settings

    @property
    def canvas_size(self) -> Vector2:
        """The players' canvas as it is now, which some scaling modes take from the screen."""
        player = self._default_player
        own_canvas = player.is_display and self._display_size
        return self._preferred_size if own_canvas else player._view.canvas

    @property
    def canvas_width(self) -> int:
        return int(self.canvas_size.x)

    @property
    def canvas_height(self) -> int:
        return int(self.canvas_size.y)

    @property
    def preferred_canvas_size(self) -> Vector2:
        return self._preferred_size

    def set_canvas_size(self, width: float, height: float) -> None:
        """Set the preferred size. `on_view_changed` fires for each view that this changes."""
        self._preferred_size = check_canvas((width, height), self._scaling, self.room.max_players)
        self._refit()

    @property
    def scaling_mode(self) -> Scaling:
        return self._scaling

    @scaling_mode.setter
    def scaling_mode(self, scaling: Scaling) -> None:
        check_canvas(self._preferred_size, Scaling(scaling), self.room.max_players)
        self._scaling = Scaling(scaling)
        self._refit()

    @property
    def safe_area(self) -> Rect:
        """The part of the canvas that the current player's screen shows clear of any notch."""
        return self.current_player._view.safe_area

    @contextmanager
    def _acting(self, player: Player, pointer: int | None = None) -> Iterator[None]:
        """Make a player, and perhaps their pointer, current for the length of a block."""
        before = self._actor, self._pointer
        self._actor, self._pointer = player, pointer
        try:
            yield
        finally:
            self._actor, self._pointer = before

    def _canvas_for(self, sees: Callable[[Player], bool]) -> Vector2:
        """The canvas of something that some seats see: the displays', if no player does."""
        if self._display_size is None:
            return self.canvas_size
        viewers = {player.is_display for player in self._seated if sees(player)}
        return self._display_size if viewers == {True} else self.canvas_size

    def _set_seated(self, seated: tuple[Player, ...]) -> None:
        self._seated = seated
        self._audience += 1
        # The last one to leave stays the default, so that `on_shutdown` still has a player.
        if seated:
            self._default_player = (self.players or seated)[0]

    def _refit(self) -> None:
        changed = [player for player in self._seated if player._fit() != player._view]
        for player in changed:
            player._view = player._fit()
        self._audience += 1
        for player in changed:
            with self._acting(player):
                self.on_view_changed.call()
