"""The values that pass between the replicas and the database."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from msgspec import Struct

from tickwire.protocol.driver import Score
from tickwire.protocol.saves import BoardId, Standing, Texts
from tickwire.services.leaderboard import standing_after
from tickwire.services.settings import raised

Edit = str | int | float | None
"""A setting's new JSON text, an amount to add to it, or None to remove it."""


class Scope(Struct, frozen=True, array_like=True):
    """Whose settings: a device's or, with no device, the whole game's."""

    game: str
    device: str = ""


class BoardScope(Struct, frozen=True, array_like=True):
    game: str
    board: BoardId


class TimedScore(NamedTuple):
    score: Score
    achieved: int


class Move(Struct, array_like=True):
    """A stored change to a board: the device's cost before and after, or None for no entry."""

    device: str
    before: float | None
    after: float | None


class Writer(Protocol):
    """Stores changes later. Each call returns the number of the batch that will hold its change."""

    def save(self, scope: Scope, edits: Mapping[str, Edit]) -> int: ...
    def submit(self, scope: BoardScope, score: TimedScore) -> int: ...


class BoardQuery(NamedTuple):
    whole: bool
    devices: frozenset[str]
    """The devices whose ranks are kept."""
    unknown: frozenset[str]
    """Those of them that have not been looked up yet."""


class Query(NamedTuple):
    """What to read: the changes since `revision`, and these settings in full."""

    revision: int
    settings: list[Scope]
    boards: dict[BoardScope, BoardQuery]


class BoardReading(NamedTuple):
    top: dict[str, Standing]
    ranked: dict[str, Standing | None]


class Reading(Struct):
    """The answer to a `Query`, all from one moment."""

    revision: int = 0
    confirmed: int = 0
    """The last of this process's batches that the database holds."""
    gap: bool = False
    """Whether the changes since the query's revision are no longer all known."""
    changes: dict[Scope, Texts] = {}
    moves: dict[BoardScope, list[Move]] = {}
    settings: dict[Scope, dict[str, str]] = {}
    boards: dict[BoardScope, BoardReading] = {}
    recent_boards: list[BoardScope] = []
    """For each game whose settings were read in full, its latest boards, oldest first."""
    lost_rooms: list[str] = []
    """The tenures of this process's rooms that other processes have taken over."""


def edited(text: str | None, edit: Edit) -> str | None:
    return raised(text, edit) if isinstance(edit, int | float) else edit


def fold_edits(earlier: dict[str, Edit], later: Mapping[str, Edit]) -> None:
    """Change `earlier` so that it has the effect of both."""
    for key, edit in later.items():
        first = earlier.get(key)
        if key not in earlier or not isinstance(edit, int | float):
            earlier[key] = edit
        else:
            earlier[key] = first + edit if isinstance(first, int | float) else raised(first, edit)


def fold_score(earlier: dict[str, list[TimedScore]], later: TimedScore) -> None:
    """Add a score to those waiting for its device, which stay at most a removal and a score."""
    score = later.score
    waiting = earlier.setdefault(score.device, [])
    if score.score is None:
        waiting.clear()
    elif waiting and waiting[-1].score.score is not None:
        best = after_scores(None, [waiting.pop(), later])
        assert best is not None
        merged = Score(score.seat, score.board, score.device, best.score, best.name)
        later = TimedScore(merged, best.achieved)
    waiting.append(later)


def after_scores(standing: Standing | None, scores: list[TimedScore]) -> Standing | None:
    for score, achieved in scores:
        standing = standing_after(score, standing, achieved)
    return standing
