"""Leaderboards: a room's copy of the best entries, and of its own players' standings."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import NamedTuple, Protocol

from tickwire.model.graphemes import MOST_CODE_POINTS, shorten
from tickwire.protocol.driver import ROOM, OpenBoard, Score
from tickwire.protocol.saves import TOP_ENTRIES, BoardId, BoardNews, Standing
from tickwire.services.settings import plain

LONGEST_NAME = 64
MOST_BOARDS = 64
_LARGEST_SCORE = 2**53


class Competitor(Protocol):
    """A player, or an entry that one has made."""

    @property
    def device_id(self) -> str: ...


class LeaderboardEntry(NamedTuple):
    """One device's best. Ranks count from 1, and equal scores share one."""

    name: str
    score: int | float
    rank: int
    """Its place, from 1. Equal scores share one."""
    device_id: str


class Leaderboard:
    """Each device's best score, shared by all of a game's rooms. Get it by `engine.leaderboard`.

    No call waits for the database, and reading costs too little to avoid in any frame.
    """

    def __init__(self, board: BoardId, boards: Leaderboards) -> None:
        self._id = board
        self._boards = boards
        self._loaded = False
        self._standings: dict[str, Standing] = {}
        self._entries: dict[str, LeaderboardEntry] = {}
        self._top: list[LeaderboardEntry] = []

    def __repr__(self) -> str:
        return f"<Leaderboard {self.name!r}>"

    @property
    def name(self) -> str:
        return self._id.name

    @property
    def lowest_first(self) -> bool:
        """Whether a lower score is better, as for a time."""
        return self._id.lowest_first

    @property
    def loaded(self) -> bool:
        """Whether the stored entries have arrived. `on_leaderboard_changed` fires when they do."""
        return self._loaded

    def submit(self, player: Competitor | str, score: int | float, name: str = "") -> bool:
        """Offer a score, and return whether it is the best that this room knows of that device.

        A score that equals the device's best changes only its name. An empty name keeps the old.
        """
        device = _device_of(player)
        change = Score(ROOM, self._id, device, _checked_score(score), _tidy(name))
        before = self._standings.get(device)
        self._change(change)
        return before is None or self._id.cost(score) < self._id.cost(before.score)

    def remove(self, player: Competitor | str) -> None:
        """Delete a device's entry. It takes a player, an entry or a `device_id`."""
        self._change(Score(ROOM, self._id, _device_of(player), None))

    def top(self, n: int = 10) -> list[LeaderboardEntry]:
        """The best entries, best first. Of two equal scores, the earlier comes first."""
        if not isinstance(n, int) or not 0 <= n <= TOP_ENTRIES:
            raise ValueError(f"top() gives from 0 to {TOP_ENTRIES} entries, not {n!r}.")
        return self._top[:n]

    def entry(self, player: Competitor | str) -> LeaderboardEntry | None:
        """A seated player's entry, however far down it is, or None if they have none."""
        return self._entries.get(_device_of(player))

    def rank(self, player: Competitor | str) -> int | None:
        """A seated player's place, from 1, or None if they have no entry."""
        entry = self.entry(player)
        return entry and entry.rank

    def _change(self, change: Score) -> None:
        before = self._standings.get(change.device)
        after = self._after(change, before)
        # Until the board has loaded, this room cannot tell what would be no change.
        if after != before or change.score is None or not self._loaded:
            self._boards.outputs.append(change)
            self._take({change.device: after})

    def _after(self, change: Score, before: Standing | None) -> Standing | None:
        now = 1 + max((standing.achieved for standing in self._standings.values()), default=0)
        return standing_after(change, before, now)

    def _hear(self, standings: Mapping[str, Standing | None]) -> None:
        """Take the driver's news. What is unsaved here will be stored after it, so stays on top."""
        merged = dict(standings)
        for change in self._boards.outputs:
            if isinstance(change, Score) and change.board == self._id and change.device in merged:
                merged[change.device] = self._after(change, merged[change.device])
        if not self._loaded:
            self._loaded = True
            self._boards.announce(self)
        self._take(merged)

    def _take(self, standings: Mapping[str, Standing | None]) -> None:
        for device, standing in standings.items():
            if standing is None:
                self._standings.pop(device, None)
            else:
                self._standings[device] = standing
        top = {entry.device_id: entry for entry in _ranked(self._id, self._standings)}
        below = {
            device: LeaderboardEntry(standing.name, standing.score, standing.rank, device)
            for device, standing in self._standings.items()
            if standing.rank
        }
        if below | top != self._entries:
            self._boards.announce(self)
        self._entries, self._top = below | top, list(top.values())


class Leaderboards:
    """The boards of one room. `changed(board)` is told of those that the game has asked for."""

    def __init__(self, changed: Callable[[Leaderboard], object]) -> None:
        self.outputs: list[OpenBoard | Score] = []
        """What the driver has yet to be given."""
        self._changed = changed
        self._boards: dict[BoardId, Leaderboard] = {}
        self._opened: dict[str, Leaderboard] = {}

    def open(self, name: str, lowest_first: bool | None) -> Leaderboard:
        board = self._opened.get(name) or self._open(name, bool(lowest_first))
        if lowest_first not in (None, board.lowest_first):
            raise ValueError(
                f"This room opened the leaderboard {name!r} with "
                f"lowest_first={board.lowest_first}. Give the order when you first ask for it."
            )
        return board

    def hear(self, news: BoardNews) -> None:
        self._board(news.board)._hear(news.standings)

    def announce(self, board: Leaderboard) -> None:
        if self._opened.get(board.name) is board:
            self._changed(board)

    def _open(self, name: str, lowest_first: bool) -> Leaderboard:
        if not isinstance(name, str) or not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
            raise ValueError(
                f"A leaderboard's name is text of 1 to {LONGEST_NAME} characters, not {name!r:.80}."
            )
        if len(self._opened) >= MOST_BOARDS:
            raise ValueError(f"A room can use {MOST_BOARDS} leaderboards, and {name!r} is another.")
        board = self._opened[name] = self._board(BoardId(plain(name), lowest_first))
        if not board.loaded:
            self.outputs.append(OpenBoard(ROOM, board._id))
        return board

    def _board(self, board: BoardId) -> Leaderboard:
        if board not in self._boards:
            self._boards[board] = Leaderboard(board, self)
        return self._boards[board]


def standing_after(change: Score, before: Standing | None, now: int) -> Standing | None:
    """The rule of a leaderboard, which rooms, the host and the database all follow."""
    if change.score is None:
        return None
    if before is None:
        return Standing(change.name, change.score, now)
    name, cost = change.name or before.name, change.board.cost
    if cost(change.score) < cost(before.score):
        return Standing(name, change.score, now, before.rank)
    if change.score == before.score:
        return Standing(name, before.score, before.achieved, before.rank)
    return before


def best_first(board: BoardId, standings: Mapping[str, Standing]) -> list[str]:
    """The devices of the top entries, among standings that include some from further down."""

    def place(device: str) -> tuple[float, int, str]:
        return board.cost(standings[device].score), standings[device].achieved, device

    devices = sorted(standings, key=place)[:TOP_ENTRIES]
    # After a removal, entries that nobody here knows of may lie above one that has a rank.
    while devices and standings[devices[-1]].rank:
        devices.pop()
    return devices


def _ranked(board: BoardId, standings: Mapping[str, Standing]) -> list[LeaderboardEntry]:
    entries: list[LeaderboardEntry] = []
    for place, device in enumerate(best_first(board, standings), 1):
        name, score = standings[device].name, standings[device].score
        rank = entries[-1].rank if entries and entries[-1].score == score else place
        entries.append(LeaderboardEntry(name, score, rank, device))
    return entries


def _device_of(player: Competitor | str) -> str:
    device = getattr(player, "device_id", player)
    if not isinstance(device, str) or not 0 < len(device) <= 128 or not device.isprintable():
        raise TypeError(f"Expected a player, such as engine.current_player, not {player!r:.60}.")
    return plain(device)


def _checked_score(score: object) -> int | float:
    if isinstance(score, bool) or not isinstance(score, Real):
        raise TypeError(f"A score is an int or a float, not {score!r:.60}.")
    number = int(score) if isinstance(score, Integral) else float(score)
    if not (abs(number) <= _LARGEST_SCORE and math.isfinite(number)):
        raise ValueError(f"A score lies between -2**53 and 2**53, and {score!r:.60} does not.")
    return number


def _tidy(name: str) -> str:
    """A name on one line. Players type names, so a long one is cut instead of refused."""
    if not isinstance(name, str):
        raise TypeError(f"A name on a leaderboard is text, not {name!r:.60}.")
    start = name.lstrip()[:MOST_CODE_POINTS]
    kept = (" " if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") else c for c in start)
    return shorten("".join(kept).lstrip(), LONGEST_NAME).rstrip()
