"""Reads and writes leaderboards.

Counting every better entry would make a rank cost more as a board grows. So entries are also
counted in narrow bands of cost, and a rank is the sum of the better bands and part of its own.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

import msgspec
import sqlalchemy as sql

from tickwire.host.tables import schema
from tickwire.protocol.saves import COMMON_BOARDS, TOP_ENTRIES, BoardId, Standing
from tickwire.replicas.records import BoardReading, BoardScope, Move, TimedScore, after_scores

_BAND_STEPS = 256
"""Each power of two is cut into half this many bands."""
_DEVICES_PER_QUERY = 500

_score, _band = schema.scores.c, schema.score_bands.c


def read(db: sql.Connection, scope: BoardScope, devices: Collection[str]) -> BoardReading:
    """A board's top entries, and these devices' standings with their ranks."""
    best = _entries(scope).order_by(_score.cost, _score.achieved).limit(TOP_ENTRIES)
    ranked: dict[str, Standing | None] = dict.fromkeys(devices)
    for device, standing in _look_up(db, scope, list(devices)).items():
        rank = _rank(db, scope, scope.board.cost(standing.score))
        ranked[device] = msgspec.structs.replace(standing, rank=rank)
    return BoardReading(_standings(db, best), ranked)


def recent(db: sql.Connection, game: str) -> list[BoardScope]:
    """The boards of a game that changed last, oldest first."""
    board = (_band.board, _band.lowest_first)
    latest = sql.func.max(_band.revision).desc()
    query = sql.select(*board).filter_by(game=game).group_by(*board).order_by(latest)
    rows = db.execute(query.limit(COMMON_BOARDS)).all()
    return [BoardScope(game, BoardId(*row)) for row in reversed(rows)]


def write(
    db: sql.Connection, scope: BoardScope, offered: Mapping[str, list[TimedScore]], revision: int
) -> list[Move]:
    """Store the scores that are their devices' best. The caller holds the write lock."""
    stored, key = _look_up(db, scope, list(offered)), _key(scope)
    moves, kept, removed = [], [], []
    bands: Counter[float] = Counter()
    for device, scores in offered.items():
        before = stored.get(device)
        after = after_scores(before, scores)
        move = Move(device, _cost(scope, before), _cost(scope, after))
        moves.append(move)
        if move.before is not None:
            bands[_band_of(move.before)] -= 1
        if after is None or move.after is None:
            removed.append({**key, "device": device})
            continue
        bands[_band_of(move.after)] += 1
        row = {"name": after.name, "achieved": after.achieved, "cost": move.after}
        kept.append({**key, **row, "device": device, "score": repr(after.score)})
    schema.upsert(db, schema.scores, kept)
    schema.delete(db, schema.scores, removed)
    counts = [{**key, "band": b, "entries": n, "revision": revision} for b, n in bands.items()]
    schema.upsert(db, schema.score_bands, counts, add="entries")
    return moves


def _rank(db: sql.Connection, scope: BoardScope, cost: float) -> int:
    key, band = _key(scope), _band_of(cost)
    better = sql.select(sql.func.sum(_band.entries)).filter_by(**key).where(_band.band < band)
    nearby = sql.select(sql.func.count()).select_from(schema.scores).filter_by(**key)
    nearby = nearby.where(_score.cost >= band, _score.cost < cost)
    return 1 + int(db.scalar(better) or 0) + int(db.scalar(nearby) or 0)


def _look_up(db: sql.Connection, scope: BoardScope, devices: list[str]) -> dict[str, Standing]:
    found: dict[str, Standing] = {}
    for start in range(0, len(devices), _DEVICES_PER_QUERY):
        some = devices[start : start + _DEVICES_PER_QUERY]
        found |= _standings(db, _entries(scope).where(_score.device.in_(some)))
    return found


def _entries(scope: BoardScope) -> sql.Select[str, str, str, int]:
    columns = (_score.device, _score.name, _score.score, _score.achieved)
    return sql.select(*columns).filter_by(**_key(scope))


def _standings(db: sql.Connection, query: sql.Select[str, str, str, int]) -> dict[str, Standing]:
    return {
        device: Standing(name, msgspec.json.decode(score), achieved)
        for device, name, score, achieved in db.execute(query)
    }


def _key(scope: BoardScope) -> dict[str, Any]:
    return {"game": scope.game, "board": scope.board.name, "lowest_first": scope.board.lowest_first}


def _cost(scope: BoardScope, standing: Standing | None) -> float | None:
    # Adding 0.0 makes a float, and turns -0.0 into 0.0.
    return None if standing is None else scope.board.cost(standing.score) + 0.0


def _band_of(cost: float) -> float:
    fraction, exponent = math.frexp(cost)
    return math.ldexp(math.floor(fraction * _BAND_STEPS) / _BAND_STEPS, exponent)
