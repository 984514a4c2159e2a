"""All that a room keeps: its own settings, its devices', the game's, and leaderboards."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from tickwire.protocol.driver import ROOM, THIS_ROOM, Output
from tickwire.services.leaderboard import Leaderboard, Leaderboards
from tickwire.services.settings import SettingsCopy


class Saves:
    """Holds the room's copies, and gathers what the game writes to them for the driver."""

    def __init__(self, limit: int, board_changed: Callable[[Leaderboard], object]) -> None:
        self._limit = limit
        self.written: set[None] = set()
        """Every copy fills this when the game writes to it."""
        self.settings: dict[int, SettingsCopy] = {ROOM: SettingsCopy({}, limit, self.written)}
        """By seat. Those of `ROOM` are the game's."""
        self.room = SettingsCopy({}, limit, self.written)
        """The room's own, which no other room sees."""
        self.boards = Leaderboards(board_changed)

    def add_seat(self, seat: int, stored: Mapping[str, str]) -> SettingsCopy:
        copy = self.settings[seat] = SettingsCopy(stored, self._limit, self.written)
        return copy

    def take(self, seat: int) -> list[Output]:
        """What has been written for a seat, or for `ROOM`, since it was last taken."""
        outputs: list[Output] = []
        copy = self.settings[seat]
        if save := copy.unsaved(seat):
            outputs.append(save)
            copy.mark_saved()
        if seat == ROOM and (save := self.room.unsaved(THIS_ROOM)):
            outputs.append(save)
            self.room.mark_saved()
        if seat == ROOM and self.boards.outputs:
            outputs += self.boards.outputs
            self.boards.outputs.clear()
        return outputs
