"""Reads and writes devices' and games' settings."""

from __future__ import annotations

from collections.abc import Mapping

import sqlalchemy as sql

from tickwire.host.tables import schema
from tickwire.protocol.saves import Texts
from tickwire.replicas.records import Edit, Scope, edited


def read(db: sql.Connection, scope: Scope, key: str | None = None) -> dict[str, str]:
    """Every setting of a scope, or only one."""
    table, owner = _place(scope)
    query = sql.select(table.c["key"], table.c.value).filter_by(**owner)
    rows = db.execute(query if key is None else query.filter_by(key=key))
    return {row[0]: row[1] for row in rows}


def write(db: sql.Connection, batch: Mapping[Scope, Mapping[str, Edit]]) -> dict[Scope, Texts]:
    """Store edits, and return the values that they led to. The caller holds the write lock."""
    results: dict[Scope, Texts] = {}
    rows: dict[sql.Table, list[dict[str, str | None]]] = {}
    for scope, edits in batch.items():
        table, owner = _place(scope)
        for key, edit in edits.items():
            before = read(db, scope, key).get(key) if isinstance(edit, int | float) else None
            text = results.setdefault(scope, {})[key] = edited(before, edit)
            rows.setdefault(table, []).append({**owner, "key": key, "value": text})
    for table, changed in rows.items():
        schema.upsert(db, table, [row for row in changed if row["value"] is not None])
        schema.delete(db, table, [row for row in changed if row["value"] is None])
    return results


def _place(scope: Scope) -> tuple[sql.Table, dict[str, str]]:
    if scope.device:
        return schema.device_settings, {"game": scope.game, "device": scope.device}
    return schema.game_settings, {"game": scope.game}
