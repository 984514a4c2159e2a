"""A leaderboard of a million entries in SQLite, beside one of a thousand."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import count
from random import Random

from benchmarks.figures import Figure, interleave, seconds_each
from tickwire import Engine
from tickwire.host.database import Database
from tickwire.host.storage import Batch, Storage
from tickwire.protocol.driver import ROOM, Score
from tickwire.protocol.saves import BoardId
from tickwire.replicas.records import BoardQuery, BoardScope, Query, TimedScore

SCOPE = BoardScope("bench", BoardId("best"))
SMALL, HIGHEST_SCORE, ENTRIES_PER_BATCH = 1000, 1_000_000, 20_000


def measure(quick: bool) -> Iterator[Figure]:
    large = 50_000 if quick else 1_000_000
    with ExitStack() as stack:
        boards = {}
        for size in (large, SMALL):
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            boards[f"{size:,}"] = _Board(stack.enter_context(closing(Storage(folder, ""))), size)
        work: dict[str, Callable[[_Board], None]] = {
            "Reading the top 100 and a rank": _Board.read,
            "Storing a score": _Board.submit,
        }
        for name, action in work.items():
            runs = {n: partial(seconds_each, partial(action, b), 50) for n, b in boards.items()}
            ours, theirs = ([s * 1e3 for s in each] for each in interleave(5, runs).values())
            yield Figure(f"{name}, {large:,} entries", "ms", ours, "1,000 entries", theirs, 2)
    board = Engine().leaderboard("best")
    for number in range(100):
        board.submit(str(number), number)
    samples = [seconds_each(lambda: board.top(10), 100_000) * 1e9 for _ in range(5)]
    yield Figure("A room's call of top(10)", "ns", samples)


class _Board:
    def __init__(self, storage: Storage, size: int) -> None:
        self._database: Database = storage.open()
        self._size, self._chance, self._numbers = size, Random(1), count(1)
        for start in range(0, size, ENTRIES_PER_BATCH):
            self._store(range(start, min(size, start + ENTRIES_PER_BATCH)))

    def read(self) -> None:
        device = frozenset([str(self._chance.randrange(self._size))])
        self._database.read("bench", Query(-1, [], {SCOPE: BoardQuery(True, device, device)}))

    def submit(self) -> None:
        device = self._chance.randrange(self._size)
        self._store(range(device, device + 1))

    def _store(self, devices: range) -> None:
        number = next(self._numbers)
        scores = (
            Score(ROOM, SCOPE.board, str(device), self._chance.randrange(HIGHEST_SCORE), "Pilot")
            for device in devices
        )
        offered = {score.device: [TimedScore(score, number)] for score in scores}
        self._database.write("bench", Batch(number, scores={SCOPE: offered}))
