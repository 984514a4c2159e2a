"""The tables, and the SQL that reads and writes them. Every call here blocks."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sql
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from tickwire.host.storage import Batch, StorageError

T = TypeVar("T")

FORMAT = 1
FILE_NAME = "tickwire.sqlite3"
_CREATION_LOCK = 0x7469636B

_tables = sql.MetaData()
_format = sql.Table("tickwire_format", _tables, sql.Column("version", sql.Integer, nullable=False))
_settings = sql.Table(
    "tickwire_settings",
    _tables,
    sql.Column("game", sql.Text, primary_key=True),
    sql.Column("device", sql.Text, primary_key=True),
    sql.Column("key", sql.Text, primary_key=True),
    sql.Column("value", sql.Text, nullable=False),
)


class Database:
    """An open database: the one that `url` names, or else a SQLite file in `folder`."""

    def __init__(self, folder: Path, url: str) -> None:
        address = _parse(url) if url else sql.URL.create("sqlite", database=str(folder / FILE_NAME))
        self._is_sqlite = address.get_backend_name() == "sqlite"
        self.name = (address.database if self._is_sqlite else None) or str(address)
        try:
            if not url:
                folder.mkdir(parents=True, exist_ok=True)
            self._engine = sql.create_engine(
                address,
                pool_pre_ping=not self._is_sqlite,
                connect_args={"timeout": 5} if self._is_sqlite else {"connect_timeout": 5},
            )
        except OSError as error:
            raise StorageError(f"The data folder {folder} is unusable: {error.strerror}.") from None
        except ImportError as error:
            raise StorageError(f'{error}. Run: pip install "tickwire[postgres]"') from None
        if self._is_sqlite:
            sql.event.listen(self._engine, "connect", _use_write_ahead_log)
        self.run(self._check_format)

    def run(self, work: Callable[[sql.Connection], T]) -> T:
        """Return `work(connection)`, run in one transaction."""
        try:
            with self._engine.begin() as connection:
                return work(connection)
        except SQLAlchemyError as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise StorageError(f"The database {self.name} failed: {cause}.") from error

    def read_settings(self, game: str, device: str) -> dict[str, str]:
        query = sql.select(_settings.c["key"], _settings.c.value).filter_by(
            game=game, device=device
        )
        return self.run(lambda connection: {row[0]: row[1] for row in connection.execute(query)})

    def write_settings(self, batch: Batch) -> None:
        # Sorted, so that two processes lock their rows in the same order.
        rows = [
            {"game": game, "device": device, "key": key, "value": value}
            for (game, device), changes in sorted(batch.items())
            for key, value in sorted(changes.items())
        ]
        insert = (sqlite if self._is_sqlite else postgresql).insert(_settings)
        store = insert.on_conflict_do_update(
            index_elements=_settings.primary_key, set_={"value": insert.excluded.value}
        )
        remove = _settings.delete().where(
            *(column == sql.bindparam(column.name) for column in _settings.primary_key)
        )

        def write(connection: sql.Connection) -> None:
            if stored := [row for row in rows if row["value"] is not None]:
                connection.execute(store, stored)
            if removed := [row for row in rows if row["value"] is None]:
                connection.execute(remove, removed)

        self.run(write)

    def close(self) -> None:
        self._engine.dispose()

    def _check_format(self, connection: sql.Connection) -> None:
        create_tables(connection, _tables)
        version = connection.scalar(sql.select(_format.c.version))
        if version is None:
            connection.execute(_format.insert().values(version=FORMAT))
        elif version != FORMAT:
            raise StorageError(
                f"The database {self.name} is in format {version}, and this Tickwire reads "
                f"format {FORMAT}. Upgrade Tickwire, or choose another database."
            )


def create_tables(connection: sql.Connection, tables: sql.MetaData) -> None:
    """Create those that are missing, first in a transaction. Processes may start all at once."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(sql.select(sql.func.pg_advisory_xact_lock(_CREATION_LOCK)))
    tables.create_all(connection)


def _parse(url: str) -> sql.URL:
    try:
        address = sql.make_url(url)
    except (ArgumentError, ValueError):
        raise StorageError("A database URL looks like postgresql://user@host/name.") from None
    if address.drivername in ("postgres", "postgresql"):
        return address.set(drivername="postgresql+psycopg")
    if address.drivername != "postgresql+psycopg" and address.drivername != "sqlite":
        raise StorageError(f"The database must be sqlite or postgresql, not {address.drivername}.")
    if address.drivername == "sqlite" and address.database in (None, "", ":memory:"):
        raise StorageError("A SQLite database needs a file, as in sqlite:///saves.sqlite3.")
    return address


def _use_write_ahead_log(connection: Any, record: object) -> None:
    """Readers then never wait for the writer."""
    connection.execute("PRAGMA journal_mode=WAL")
