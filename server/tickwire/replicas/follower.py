"""One room's link to the replicas: it passes the room's writes on, and makes the room's news."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from tickwire.protocol.driver import (
    ROOM,
    THIS_ROOM,
    BoardsChanged,
    OpenBoard,
    RoomMessage,
    Save,
    Score,
    SettingsChanged,
)
from tickwire.protocol.saves import COMMON_BOARDS, BoardId, BoardNews, Standing, Texts
from tickwire.replicas.records import BoardScope, Scope
from tickwire.replicas.store import Replicas

_UNSURE = Standing("", 0, -1)
"""Equals no real standing, so the room is sent whatever the replica has."""


class _SettingsFeed:
    """What one seat has been told of its settings, and which keys may have changed since."""

    def __init__(self, replicas: Replicas, scope: Scope, wake: Callable[[], object]) -> None:
        self.scope = scope
        self.replica = replicas.settings(scope)
        self.known: Texts = dict(self.replica.current)
        self._stale: dict[str, None] = {}
        self._wake = wake
        self.replica.listeners.append(self.doubt)

    def doubt(self, keys: Iterable[str]) -> None:
        self._stale |= dict.fromkeys(keys)
        self._wake()

    def news(self) -> Texts:
        current, stale, self._stale = self.replica.current, self._stale, {}
        changes = {
            key: current.get(key) for key in stale if current.get(key) != self.known.get(key)
        }
        self.known |= changes
        for key in stale.keys() - current.keys():
            self.known.pop(key, None)
        return changes


class Follower:
    """The driver gives the room `news()` whenever this is `behind`, before anything else.

    If it is `paced`, other rooms' scores wait for `release_scores()`. A board's news costs a room
    more than a small frame does, so one room that scored in every frame would slow all the rest.
    """

    def __init__(self, replicas: Replicas, game: str, *, paced: bool = False) -> None:
        self.behind = False
        self._held_boards: dict[BoardId, None] = {}
        self._on_board_change = self._hold_board if paced else self._doubt_board
        self._replicas = replicas
        self._game = game
        self._feeds = {ROOM: _SettingsFeed(replicas, Scope(game), self._wake)}
        self._boards: dict[BoardId, dict[str, Standing]] = {}
        """What the room has been told of each board."""
        self._told: set[BoardId] = set()
        self._stale_boards: dict[BoardId, None] = {}
        feed = self._feeds[ROOM]
        feed.known.clear()
        feed.doubt(feed.replica.current)
        for scope in replicas.common_boards(game):
            self._offer_board(scope)
        replicas.on_new_board[game].append(self._offer_board)

    def add_seat(self, seat: int, device: str) -> dict[str, str]:
        """Follow a device's settings, and return them for its `Join`."""
        feed = _SettingsFeed(self._replicas, Scope(self._game, device), self._wake)
        self._feeds[seat] = feed
        for board in self._boards:
            self._doubt_board(board)
        return dict(feed.replica.current)

    def remove_seat(self, seat: int) -> None:
        feed = self._feeds.pop(seat)
        feed.replica.listeners.remove(feed.doubt)

    def close(self) -> None:
        for seat in list(self._feeds):
            self.remove_seat(seat)
        for board in self._boards:
            replica = self._replicas.board(BoardScope(self._game, board))
            replica.listeners.remove(self._on_board_change)
        self._replicas.on_new_board[self._game].remove(self._offer_board)
        self.behind = False

    def take(self, output: Save | OpenBoard | Score) -> None:
        """Carry out what the room has asked. Its own settings have no replica, so they pass by."""
        if output.seat == THIS_ROOM:
            return
        if isinstance(output, Save):
            feed = self._feeds[output.seat]
            feed.known |= output.changes
            feed.doubt(output.changes)
            self._replicas.save(feed.scope, output.changes | output.additions)
            return
        self._follow_board(output.board)
        if isinstance(output, Score):
            self._boards[output.board][output.device] = _UNSURE
            self._doubt_board(output.board)
            self._replicas.submit(self._game, output)
        else:
            self._replicas.use_board(BoardScope(self._game, output.board))

    def release_scores(self) -> None:
        """Let the next news hold what has changed on the boards."""
        held, self._held_boards = self._held_boards, {}
        for board in held:
            self._doubt_board(board)

    def news(self) -> list[tuple[int, RoomMessage]]:
        """The messages that bring the room up to date, each with its seat."""
        self.behind = False
        messages: list[tuple[int, RoomMessage]] = [
            (seat, SettingsChanged(changes))
            for seat, feed in self._feeds.items()
            if (changes := feed.news())
        ]
        stale, self._stale_boards = self._stale_boards, {}
        if boards := [news for board in stale if (news := self._board_news(board))]:
            messages.append((ROOM, BoardsChanged(boards)))
        return messages

    def _board_news(self, board: BoardId) -> BoardNews | None:
        replica = self._replicas.board(BoardScope(self._game, board))
        if not replica.loaded:
            return None
        before = self._boards[board]
        now = self._boards[board] = replica.view(f.scope.device for f in self._feeds.values())
        changes = {d: now.get(d) for d in (*before, *now) if now.get(d) != before.get(d)}
        if not changes and board in self._told:
            return None
        self._told.add(board)
        return BoardNews(board, changes)

    def _offer_board(self, scope: BoardScope) -> None:
        if len(self._boards) < COMMON_BOARDS:
            self._follow_board(scope.board)

    def _follow_board(self, board: BoardId) -> None:
        if board not in self._boards:
            self._boards[board] = {}
            replica = self._replicas.board(BoardScope(self._game, board))
            replica.listeners.append(self._on_board_change)
            self._doubt_board(board)

    def _hold_board(self, board: BoardId) -> None:
        self._held_boards[board] = None

    def _doubt_board(self, board: BoardId) -> None:
        self._stale_boards[board] = None
        self.behind = True

    def _wake(self) -> None:
        self.behind = True
