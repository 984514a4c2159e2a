"""All of one engine's services, as the frame and the room see them."""

from __future__ import annotations

from typing import Any, TypeVar

from tickwire.events import Event
from tickwire.model import Context, PlayerCore
from tickwire.protocol.driver import Answer
from tickwire.services.ads import Ads
from tickwire.services.background import Background
from tickwire.services.leaderboard import Leaderboard
from tickwire.services.page import Pages
from tickwire.services.results import Results
from tickwire.services.saves import Saves
from tickwire.services.service import Service
from tickwire.services.vendors import Vendors

S = TypeVar("S", bound=Service[Any])


class Services:
    """Holds an engine's services, and delivers their results when a frame opens."""

    def __init__(self, context: Context, *, solo: bool, board_event: Event[Leaderboard]) -> None:
        self.context = context
        self.vendors = Vendors()
        self.sandbox = False
        """Whether test ads and a test checkout stand in for every vendor."""
        self._in_room = False
        self.results = Results(context)
        self.background = Background(context, self.results)
        self.pages = Pages(context, self.results, solo=solo)
        self.ads = Ads(context, self.results, self.pages)
        self.saves = Saves(context.limits.settings_bytes, self._board_changed)
        self._changed_boards: set[Leaderboard] = set()
        self._board_event = board_event
        self._made: dict[type, Any] = {}

    def open(self, vendors: Vendors, *, sandbox: bool) -> None:
        """Take a room's arrangements, before its game is set up."""
        self.vendors, self.sandbox, self._in_room = vendors, sandbox, True

    def get(self, kind: type[S]) -> S:
        """The engine's one service of a kind, which is made on first use."""
        if kind not in self._made:
            self._made[kind] = kind(self)
        service: S = self._made[kind]
        return service

    def arrivals(self) -> list[Answer]:
        """Take what other threads have finished. A room passes each through `receive`."""
        answers = self.background.answers
        return [answers.popleft() for _ in range(len(answers))] if answers else []

    def deliver(self, dt: float) -> None:
        """Fire the results that have arrived. Runs first in every frame, even while paused."""
        if self.background.answers and not self._in_room:
            for answer in self.arrivals():
                self.context.channels.receive(self.context.roster.current, answer)
        self.results.deliver(dt)

    def resume(self, player: PlayerCore) -> None:
        """Catch up a page that has reconnected, or has been loaded anew."""
        self.pages.resume(player)
        for service in self.event_sources():
            service._resume(player)

    def forget(self, player: PlayerCore) -> None:
        del self.saves.settings[player.id]
        self.pages.forget(player)
        self.ads.forget(player)
        for service in self.event_sources():
            service._states.pop(player, None)

    def event_sources(self) -> list[Service[Any]]:
        """The services that exist so far."""
        return list(self._made.values())

    def close(self) -> None:
        """Drop all that is queued: the engine has shut down."""
        self.results.close()
        self.background.close()

    def _board_changed(self, board: Leaderboard) -> None:
        def announce() -> None:
            self._changed_boards.remove(board)
            self._board_event.call(board)

        if board not in self._changed_boards:
            self._changed_boards.add(board)
            self.results.put(None, announce)
