"""A process's copy of one leaderboard: its top entries, and the ranks of the devices seated."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable

from msgspec.structs import replace

from tickwire.protocol.saves import TOP_ENTRIES, BoardId, Standing
from tickwire.replicas.records import (
    BoardQuery,
    BoardReading,
    Move,
    TimedScore,
    after_scores,
    fold_score,
)
from tickwire.services.leaderboard import best_first


class BoardReplica:
    """`loaded`, `synced` and `pending` mean what they do for settings."""

    def __init__(self, board: BoardId, *, empty: bool) -> None:
        self.loaded = self.synced = empty
        self.listeners: list[Callable[[BoardId], object]] = []
        self.pending: dict[int, dict[str, list[TimedScore]]] = {}
        self._board = board
        self._stored_top: dict[str, Standing] = {}
        self._ranked: dict[str, Standing | None] = {}
        self._known: dict[str, Standing] | None = None
        """Every standing that is known here, with the pending scores. None when outdated."""
        self._top: dict[str, Standing] = {}

    def view(self, devices: Iterable[str]) -> dict[str, Standing]:
        """What a room holds: the top entries, and the standings of its own devices."""
        known = self._merged()
        below = (device for device in devices if device in known and device not in self._top)
        return self._top | {device: self._with_rank(known[device]) for device in below}

    def write(self, batch: int, score: TimedScore) -> None:
        fold_score(self.pending.setdefault(batch, {}), score)
        self._changed()

    def query(self, devices: frozenset[str]) -> BoardQuery:
        self._ranked = {device: self._ranked[device] for device in self._ranked.keys() & devices}
        unknown = devices.difference(self._ranked) if self.synced else devices
        return BoardQuery(not self.synced, devices, unknown)

    def load(self, reading: BoardReading, confirmed: int) -> None:
        self.loaded = self.synced = True
        self._ranked = {}
        self.update(reading, (), confirmed)

    def update(self, reading: BoardReading, moves: Collection[Move], confirmed: int) -> None:
        """Take a reading. The ranks that it leaves out follow from the others' moves."""
        for move in moves:
            self._ranked.pop(move.device, None)
        for device, standing in self._ranked.items():
            if standing is not None and moves:
                cost = self._board.cost(standing.score)
                passed = sum(_beats(m.after, cost) - _beats(m.before, cost) for m in moves)
                self._ranked[device] = replace(standing, rank=standing.rank + passed)
        self._stored_top = reading.top
        self._ranked |= reading.ranked
        self.pending = {n: scores for n, scores in self.pending.items() if n > confirmed}
        self._changed()

    def _changed(self) -> None:
        self._known = None
        for listener in self.listeners:
            listener(self._board)

    def _merged(self) -> dict[str, Standing]:
        if self._known is None:
            standings = self._ranked | self._stored_top
            for batch in self.pending.values():
                for device, scores in batch.items():
                    standings[device] = after_scores(standings.get(device), scores)
            known = {device: standing for device, standing in standings.items() if standing}
            self._known = known
            self._top = {device: known[device] for device in best_first(self._board, known)}
        return self._known

    def _with_rank(self, standing: Standing) -> Standing:
        """Count a standing's rank if every better one is known. If not, the database will."""
        cost, top = self._board.cost, self._stored_top.values()
        own = cost(standing.score)
        if standing.rank or (len(top) == TOP_ENTRIES and all(cost(s.score) < own for s in top)):
            return standing
        return replace(standing, rank=1 + sum(cost(s.score) < own for s in self._merged().values()))


def _beats(cost: float | None, other: float) -> bool:
    return cost is not None and cost < other
