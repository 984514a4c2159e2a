"""The tables of saves. A table may be added within a format, since older servers ignore it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sql
from sqlalchemy.dialects import postgresql, sqlite

FORMAT = 1

tables = sql.MetaData()


def _key(name: str, kind: Any = sql.Text) -> sql.Column[Any]:
    return sql.Column(name, kind, primary_key=True, autoincrement=False)


def _value(name: str, kind: Any = sql.Text) -> sql.Column[Any]:
    return sql.Column(name, kind, nullable=False)


versions = sql.Table("tickwire_format", tables, _value("version", sql.Integer))
device_settings = sql.Table(
    "tickwire_settings", tables, _key("game"), _key("device"), _key("key"), _value("value")
)
game_settings = sql.Table(
    "tickwire_game_settings", tables, _key("game"), _key("key"), _value("value")
)
# `score` is JSON, which keeps an int an int. `cost` is lower for a better score.
scores = sql.Table(
    "tickwire_scores",
    tables,
    *(_key("game"), _key("board"), _key("lowest_first", sql.Boolean), _key("device")),
    *(_value("name"), _value("score"), _value("cost", sql.Double)),
    _value("achieved", sql.BigInteger),
    sql.Index("tickwire_scores_in_order", "game", "board", "lowest_first", "cost", "achieved"),
)
# How many entries have a cost in the narrow band that starts at `band`.
score_bands = sql.Table(
    "tickwire_score_bands",
    tables,
    *(_key("game"), _key("board"), _key("lowest_first", sql.Boolean), _key("band", sql.Double)),
    *(_value("entries", sql.BigInteger), _value("revision", sql.BigInteger)),
)
# The latest batches, from which the other processes learn what has changed.
changes = sql.Table("tickwire_changes", tables, _key("revision", sql.BigInteger), _value("body"))
# Each process's last batch, so that one whose commit went unanswered is not added twice.
writers = sql.Table("tickwire_writers", tables, _key("writer"), _value("batch", sql.BigInteger))
# `writer` is the process that runs the room, `seating` is JSON, and `expires` is a Unix time.
rooms = sql.Table(
    "tickwire_rooms",
    tables,
    *(_key("game"), _key("name"), _value("tenure"), _value("node"), _value("writer")),
    *(_value("seating"), _value("expires", sql.Double)),
    sql.Index("tickwire_rooms_by_expiry", "expires"),
)
room_settings = sql.Table(
    "tickwire_room_settings", tables, _key("game"), _key("name"), _key("key"), _value("value")
)
# Tells a process that is alive after all which of its rooms have gone on elsewhere.
lost_rooms = sql.Table(
    "tickwire_lost_rooms", tables, _key("writer"), _key("tenure"), _value("expires", sql.Double)
)


def insert(db: sql.Connection, table: sql.Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can be told what to do on a conflict."""
    return sqlite.insert(table) if db.dialect.name == "sqlite" else postgresql.insert(table)


def upsert(db: sql.Connection, table: sql.Table, rows: Sequence[Any], *, add: str = "") -> None:
    """Insert rows, or replace those with the same key. The column `add` is summed instead."""
    if rows:
        new = insert(db, table)
        values = {
            c.name: c + new.excluded[c.name] if c.name == add else new.excluded[c.name]
            for c in table.columns
            if not c.primary_key
        }
        db.execute(new.on_conflict_do_update(index_elements=table.primary_key, set_=values), rows)


def delete(db: sql.Connection, table: sql.Table, rows: Sequence[Any]) -> None:
    if rows:
        same_key = (column == sql.bindparam(column.name) for column in table.primary_key)
        db.execute(table.delete().where(*same_key), rows)
