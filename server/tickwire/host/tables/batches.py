"""Writes a process's batches, and reads what every process has written since it last looked."""

from __future__ import annotations

from typing import TYPE_CHECKING

import msgspec
import sqlalchemy as sql

from tickwire.host.tables import rooms, schema, scores, settings
from tickwire.protocol.saves import Texts
from tickwire.replicas.records import BoardScope, Move, Query, Reading, Scope

if TYPE_CHECKING:
    from tickwire.host.storage import Batch

_KEPT_REVISIONS = 256
"""A process that falls further behind than this reads its rooms' saves afresh."""

_Body = tuple[list[tuple[Scope, Texts]], list[tuple[BoardScope, list[Move]]]]
_decode = msgspec.json.Decoder(_Body).decode
_revision = schema.changes.c.revision


def write(db: sql.Connection, writer: str, batch: Batch) -> None:
    """Store a batch, unless it is stored already. The caller holds the write lock."""
    latest, confirmed = _position(db, writer)
    if confirmed >= batch.number:
        return
    revision = latest + 1
    rooms.write(db, writer, batch.rooms)
    texts = settings.write(db, batch.settings)
    moves = [(s, scores.write(db, s, offered, revision)) for s, offered in batch.scores.items()]
    body = msgspec.json.encode((list(texts.items()), moves)).decode()
    db.execute(schema.changes.insert().values(revision=revision, body=body))
    db.execute(schema.changes.delete().where(_revision <= revision - _KEPT_REVISIONS))
    schema.upsert(db, schema.writers, [{"writer": writer, "batch": batch.number}])


def read(db: sql.Connection, writer: str, query: Query) -> Reading:
    """Answer a query. The caller holds a snapshot."""
    reading = Reading(*_position(db, writer))
    reading.lost_rooms = rooms.lost_by(db, writer)
    behind = reading.revision - query.revision
    reading.gap = query.revision < 0 or not 0 <= behind <= _KEPT_REVISIONS
    if behind and not reading.gap:
        since = sql.select(schema.changes.c.body).where(_revision > query.revision)
        for texts, moves in map(_decode, db.scalars(since.order_by(_revision))):
            for scope, changed in texts:
                reading.changes.setdefault(scope, {}).update(changed)
            for board, moved in moves:
                reading.moves.setdefault(board, []).extend(moved)
    for scope in query.settings:
        reading.settings[scope] = settings.read(db, scope)
        if not scope.device:
            reading.recent_boards += scores.recent(db, scope.game)
    for board, asked in query.boards.items():
        if asked.whole or asked.unknown or board in reading.moves:
            movers = asked.devices.intersection(m.device for m in reading.moves.get(board, ()))
            reading.boards[board] = scores.read(db, board, asked.unknown | movers)
    return reading


def _position(db: sql.Connection, writer: str) -> tuple[int, int]:
    """The latest revision, and the last batch that this writer has stored."""
    batch = sql.select(schema.writers.c.batch).filter_by(writer=writer).scalar_subquery()
    latest, confirmed = db.execute(sql.select(sql.func.max(_revision), batch)).one()
    return latest or 0, confirmed or 0
