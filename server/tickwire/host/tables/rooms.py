"""Reads and writes the records of rooms."""

from __future__ import annotations

import time
from collections.abc import Mapping

import msgspec
import sqlalchemy as sql

from tickwire.host.room_records import RoomChange, RoomRecord, Seating
from tickwire.host.tables import schema

_rooms, _settings, _lost = schema.rooms, schema.room_settings, schema.lost_rooms
_decode = msgspec.json.Decoder(Seating).decode


def find(db: sql.Connection, game: str, name: str) -> RoomRecord | None:
    """A room's record, unless it has expired."""
    query = _rooms.select().filter_by(game=game, name=name).where(_rooms.c.expires > time.time())
    row = db.execute(query).first()
    return RoomRecord(row.tenure, row.node, _decode(row.seating)) if row else None


def claim(
    db: sql.Connection, writer: str, game: str, name: str, former: str, tenure: str, node: str
) -> tuple[Seating, dict[str, str]] | None:
    """Start a tenure, and return the room's seating and settings. The caller holds the write lock.

    Returns None if `former` is no longer the room's tenure, as another process came first.
    """
    room = {"game": game, "name": name}
    row = db.execute(_rooms.select().filter_by(**room, tenure=former)).first()
    if row is None:
        return None
    db.execute(_rooms.update().filter_by(**room).values(tenure=tenure, node=node, writer=writer))
    db.execute(_lost.insert().values(writer=row.writer, tenure=former, expires=row.expires))
    stored = db.execute(sql.select(_settings.c["key"], _settings.c.value).filter_by(**room))
    return _decode(row.seating), {setting[0]: setting[1] for setting in stored}


def lost_by(db: sql.Connection, writer: str) -> list[str]:
    """The tenures of a process that others have ended by claiming their rooms."""
    return list(db.scalars(sql.select(_lost.c.tenure).filter_by(writer=writer)))


def write(db: sql.Connection, writer: str, changes: Mapping[str, RoomChange]) -> None:
    """Store changes, by tenure. The caller holds the write lock."""
    if any(change.new for change in changes.values()):
        _remove_expired(db)
    for tenure, change in changes.items():
        room = {"game": change.game, "name": change.name}
        if change.seating is None:
            if db.execute(_rooms.delete().filter_by(**room, tenure=tenure)).rowcount:
                db.execute(_settings.delete().filter_by(**room))
            continue
        seating = msgspec.json.encode(change.seating).decode()
        values = {"node": change.node, "seating": seating, "expires": change.expires}
        if change.new:
            first = schema.insert(db, _rooms).values(**room, **values, tenure=tenure, writer=writer)
            db.execute(first.on_conflict_do_nothing())
        if db.execute(_rooms.update().filter_by(**room, tenure=tenure).values(values)).rowcount:
            rows = [{**room, "key": key, "value": text} for key, text in change.settings.items()]
            schema.upsert(db, _settings, [row for row in rows if row["value"] is not None])
            schema.delete(db, _settings, [row for row in rows if row["value"] is None])


def _remove_expired(db: sql.Connection) -> None:
    now = time.time()
    expired = sql.select(_rooms.c.game, _rooms.c.name).where(_rooms.c.expires <= now)
    owner = sql.tuple_(_settings.c.game, _settings.c.name)
    db.execute(_settings.delete().where(owner.in_(expired)))
    for table in (_rooms, _lost):
        db.execute(table.delete().where(table.c.expires <= now))
