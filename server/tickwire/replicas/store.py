"""Every replica that a process holds."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import count

from tickwire.protocol.driver import Score
from tickwire.protocol.saves import COMMON_BOARDS
from tickwire.replicas.board import BoardReplica
from tickwire.replicas.records import BoardScope, Edit, Query, Reading, Scope, TimedScore, Writer
from tickwire.replicas.settings import SettingsReplica


class Replicas:
    """With no `writer` there is no database: all starts empty, and lasts as long as this object.

    `clock` gives numbers that rise with time, which order equal scores.
    """

    def __init__(self, writer: Writer | None = None, clock: Callable[[], int] | None = None):
        self.on_new_board: defaultdict[str, list[Callable[[BoardScope], object]]]
        self.on_new_board = defaultdict(list)
        """By game, those who are told when a board becomes one of its common ones."""
        self._writer = writer
        self._clock = clock or count(1).__next__
        self._revision = -1
        self._settings: dict[Scope, SettingsReplica] = {}
        self._boards: dict[BoardScope, BoardReplica] = {}
        self._common: defaultdict[str, list[BoardScope]] = defaultdict(list)

    def settings(self, scope: Scope, *, new: bool = False) -> SettingsReplica:
        """The replica of these settings. Those of a `new` device need no reading."""
        if scope not in self._settings:
            self._settings[scope] = SettingsReplica(empty=new or self._writer is None)
        return self._settings[scope]

    def board(self, scope: BoardScope) -> BoardReplica:
        if scope not in self._boards:
            self._boards[scope] = BoardReplica(scope.board, empty=self._writer is None)
        return self._boards[scope]

    def common_boards(self, game: str) -> list[BoardScope]:
        """The boards that were used last. Rooms are given these before they ask."""
        return self._common[game]

    def use_board(self, scope: BoardScope) -> None:
        common = self._common[scope.game]
        is_new = scope not in common
        common[:] = [*(other for other in common if other != scope), scope][-COMMON_BOARDS:]
        if is_new:
            self.board(scope)
            for listener in self.on_new_board[scope.game]:
                listener(scope)

    def save(self, scope: Scope, edits: Mapping[str, Edit]) -> None:
        batch = self._writer.save(scope, edits) if self._writer else 0
        self.settings(scope).write(batch, edits)

    def submit(self, game: str, score: Score) -> None:
        scope, timed = BoardScope(game, score.board), TimedScore(score, self._clock())
        self.use_board(scope)
        self.board(scope).write(self._writer.submit(scope, timed) if self._writer else 0, timed)

    @property
    def in_use(self) -> bool:
        """Whether any device's settings are held, as they are while any room is open."""
        return any(scope.device for scope in self._settings)

    @property
    def synced(self) -> bool:
        return all(r.synced for held in (self._settings, self._boards) for r in held.values())

    def query(self) -> Query:
        """What to read next. This also lets go of the replicas that nobody needs."""
        for scope, replica in list(self._settings.items()):
            if scope.device and not replica.listeners and not replica.pending:
                del self._settings[scope]
        for board, held in list(self._boards.items()):
            if not held.listeners and not held.pending and board not in self._common[board.game]:
                del self._boards[board]
        devices = {
            game: frozenset(s.device for s in self._settings if s.game == game and s.device)
            for game in {board.game for board in self._boards}
        }
        return Query(
            self._revision,
            [scope for scope, replica in self._settings.items() if not replica.synced],
            {board: held.query(devices[board.game]) for board, held in self._boards.items()},
        )

    def absorb(self, query: Query, reading: Reading) -> None:
        self._revision, confirmed = reading.revision, reading.confirmed
        for scope, replica in self._settings.items():
            if scope in reading.settings:
                replica.load(reading.settings[scope], confirmed)
            elif reading.gap:
                replica.synced = False
            elif replica.synced and (replica.pending or scope in reading.changes):
                replica.update(reading.changes.get(scope, {}), confirmed)
        for board, asked in query.boards.items():
            held, read = self._boards[board], reading.boards.get(board)
            if read and asked.whole:
                held.load(read, confirmed)
            elif reading.gap:
                held.synced = False
            elif read:
                held.update(read, reading.moves.get(board, ()), confirmed)
        for board in (*reading.recent_boards, *reading.moves):
            if Scope(board.game) in self._settings:
                self.use_board(board)
