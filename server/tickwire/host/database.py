"""The connection to SQLite or PostgreSQL, and its transactions. Every call here blocks."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sql
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from tickwire.host.room_records import RoomRecord, Seating
from tickwire.host.storage import FILE_NAME, Batch, StorageError
from tickwire.host.tables import batches, rooms, schema, settings
from tickwire.host.tables.schema import FORMAT
from tickwire.replicas.records import Query, Reading, Scope

T = TypeVar("T")

_WRITE_LOCK = 0x7469636B
# A process that is frozen while it holds the lock must not stop the others for long.
_POSTGRES_TIMEOUTS = ("lock_timeout = 5000", "idle_in_transaction_session_timeout = 30000")


class Database:
    """An open database: the one that `url` names, or else a SQLite file in `folder`.

    Without `create`, it must hold saves already, and its tables are left as they are.
    """

    def __init__(self, folder: Path, url: str, *, create: bool = True) -> None:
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
            raise StorageError(f'{error}. Run: pip install "psycopg[binary]>=3.2"') from None
        if self._is_sqlite:
            sql.event.listen(self._engine, "connect", _use_write_ahead_log)
        self.run(lambda connection: self._check_format(connection, create))

    def run(self, work: Callable[[sql.Connection], T]) -> T:
        """Return `work(connection)`, run in one transaction."""
        try:
            with self._engine.begin() as connection:
                return work(connection)
        except SQLAlchemyError as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise StorageError(f"The database {self.name} failed: {cause}.") from error

    def read_settings(self, game: str, device: str) -> dict[str, str]:
        return self.run(lambda connection: settings.read(connection, Scope(game, device)))

    def snapshot(self, work: Callable[[sql.Connection], T]) -> T:
        """Return `work(connection)`, which reads one moment. It never waits for a writer."""

        def read(connection: sql.Connection) -> T:
            repeatable = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            connection.exec_driver_sql("BEGIN" if self._is_sqlite else repeatable)
            return work(connection)

        return self.run(read)

    def read(self, writer: str, query: Query) -> Reading:
        return self.snapshot(lambda connection: batches.read(connection, writer, query))

    def write(self, writer: str, batch: Batch) -> None:
        def write(connection: sql.Connection) -> None:
            _lock(connection)
            batches.write(connection, writer, batch)

        self.run(write)

    def find_room(self, game: str, name: str) -> RoomRecord | None:
        return self.run(lambda connection: rooms.find(connection, game, name))

    def claim_room(
        self, writer: str, game: str, name: str, former: str, tenure: str, node: str
    ) -> tuple[Seating, dict[str, str]] | None:
        def claim(connection: sql.Connection) -> tuple[Seating, dict[str, str]] | None:
            _lock(connection)
            return rooms.claim(connection, writer, game, name, former, tenure, node)

        return self.run(claim)

    def close(self) -> None:
        self._engine.dispose()

    def _check_format(self, connection: sql.Connection, create: bool) -> None:
        if create:
            create_tables(connection, schema.tables)
        elif not sql.inspect(connection).has_table(schema.versions.name):
            raise StorageError(f"The database {self.name} holds no saves. Check its URL.")
        version = connection.scalar(sql.select(schema.versions.c.version))
        if version is None:
            connection.execute(schema.versions.insert().values(version=FORMAT))
        elif version != FORMAT:
            raise StorageError(
                f"The database {self.name} is in format {version}, and this Tickwire reads "
                f"format {FORMAT}. Upgrade Tickwire, or choose another database."
            )


def create_tables(connection: sql.Connection, tables: sql.MetaData) -> None:
    """Create those that are missing, first in a transaction. Processes may start all at once."""
    _lock(connection)
    tables.create_all(connection)


def sqlite_file(folder: Path, url: str) -> Path | None:
    """The file that `Database` would open, or None for PostgreSQL."""
    if not url:
        return folder / FILE_NAME
    address = _parse(url)
    return Path(address.database or "") if address.drivername == "sqlite" else None


def _lock(connection: sql.Connection) -> None:
    """Make this the only writer of saves until the transaction ends."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        return
    for timeout in _POSTGRES_TIMEOUTS:
        connection.exec_driver_sql(f"SET LOCAL {timeout}")
    connection.execute(sql.select(sql.func.pg_advisory_xact_lock(_WRITE_LOCK)))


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
