"""The engine's doors to the world outside its room."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from tickwire.protocol.driver import ROOM
from tickwire.services import AdMob, InAppPurchase, Leaderboard, Settings, WebPortal
from tickwire.services.hub import Services

Args = TypeVarTuple("Args")
T = TypeVar("T")


class Outside:
    """The part of `Engine` whose results arrive when a later frame opens, even while paused."""

    _services: Services

    @property
    def admob(self) -> AdMob:
        return self._services.get(AdMob)

    @property
    def in_app_purchase(self) -> InAppPurchase:
        return self._services.get(InAppPurchase)

    @property
    def web_portal(self) -> WebPortal:
        return self._services.get(WebPortal)

    @property
    def game_settings(self) -> Settings:
        """Saved settings that every room of the game shares."""
        return self._services.saves.settings[ROOM].settings

    def leaderboard(self, name: str, *, lowest_first: bool | None = None) -> Leaderboard:
        """The game's leaderboard of this name. A higher score is better, unless `lowest_first`.

        Give the order each time that a room first asks for the board.
        """
        return self._services.saves.boards.open(name, lowest_first)

    def run_in_background(
        self,
        work: Callable[[], T],
        on_done: Callable[[T], object] | None = None,
        on_error: Callable[[BaseException], object] | None = None,
    ) -> None:
        """Run `work()` on another thread, where it must leave the engine and its objects alone.

        `on_done(result)` or `on_error(exception)` then runs on the game's thread, with the same
        `current_player` as now. With no `on_error`, a failure is reported as a handler's is.
        """
        self._services.background.start(work, on_done, on_error)

    def post(self, fn: Callable[[*Args], object], *args: *Args) -> None:
        """Run `fn(*args)` when the next frame opens. Any thread may call this, and only this."""
        self._services.background.post(fn, args)
