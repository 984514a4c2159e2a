"""The canvas, and how it fits each player's screen."""

from collections.abc import Callable

from tickwire.engine.roster import Roster
from tickwire.events import Event
from tickwire.geometry import Insets, Point, Scaling, Vector2, View, checks
from tickwire.model import PlayerCore


class Canvas:
    def __init__(self, roster: Roster, on_view_changed: Event[()], *, shared: bool) -> None:
        self.preferred, self.scaling = Vector2(1, 1), Scaling.LETTERBOX
        self.for_displays: Vector2 | None = None
        self._roster = roster
        self._on_view_changed = on_view_changed
        self._shared = shared

    @property
    def size(self) -> Vector2:
        """The players' canvas as it is now."""
        player = self._roster.default
        return self.preferred if self._own(player) else player.view.canvas

    def size_for(self, sees: Callable[[PlayerCore], bool]) -> Vector2:
        """The canvas of something that some seats see: their own, if all have the same one."""
        sizes = {self._own(player) for player in self._roster.seated if sees(player)}
        return (sizes.pop() if len(sizes) == 1 else None) or self.size

    def give(self, player: PlayerCore, size: Point) -> None:
        """Give one player a canvas of their own."""
        player.canvas = _check_size("canvas", size)
        self.refit()

    def configure(self, size: Point, scaling: Scaling) -> None:
        self.preferred = check_canvas(size, Scaling(scaling), shared=self._shared)
        self.scaling = Scaling(scaling)
        self.refit()

    def fit(self, player: PlayerCore) -> View:
        screen, canvas = player.screen, self._own(player) or self.preferred
        return View.fit(canvas, self.scaling, (screen.width, screen.height), Insets(*screen.insets))

    def refit(self) -> None:
        """Follow a change of canvas or screen, and tell the game of each view that it changes."""
        changed = [player for player in self._roster.seated if self.fit(player) != player.view]
        for player in changed:
            player.view = self.fit(player)
        self._roster.audience += 1
        for player in changed:
            with self._roster.acting(player):
                self._on_view_changed.call()

    def _own(self, player: PlayerCore) -> Vector2 | None:
        return player.canvas or (self.for_displays if player.is_display else None)


def check_canvas(size: Point, scaling: Scaling, *, shared: bool) -> Vector2:
    """Return the canvas size, having made sure that a room can use it with this scaling."""
    if shared and scaling.follows_screen:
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
