"""Copies a database that is in use into one SQLite file."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import mkstemp

import sqlalchemy as sql

from tickwire.host.database import Database, sqlite_file
from tickwire.host.services import ledger
from tickwire.host.storage import StorageError
from tickwire.host.tables import schema

_ROWS_AT_ONCE = 1000
_SIDE_FILES = ("-wal", "-shm")


def back_up(folder: Path, url: str, file: Path) -> None:
    """Copy the database at `url`, or else the one in `folder`. Raises StorageError.

    `file` is replaced only by a whole copy, which only its owner can read.
    """
    source = sqlite_file(folder, url)
    if source and not source.is_file():
        hint = "Check the URL." if url else "Name the server's folder with --data."
        raise StorageError(f"There is no {source} to copy. {hint}")
    own_files = [Path(f"{source.resolve()}{end}") for end in ("", *_SIDE_FILES)] if source else []
    if file.resolve() in own_files or any(Path(f"{file}{end}").exists() for end in _SIDE_FILES):
        raise StorageError(f"{file} is a database that a server uses. Choose another file.")
    try:
        descriptor, name = mkstemp(".partial", f".{file.name}.", file.parent)
        os.close(descriptor)
        partial = Path(name)
        try:
            _copy_file(source, partial) if source else _copy_tables(url, partial)
            partial.replace(file)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"{file} cannot be written: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise StorageError(f"{source} could not be copied to {file}: {error}.") from None


def _copy_file(source: Path, file: Path) -> None:
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(file)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # So that it stays one file when it is read.


def _copy_tables(url: str, file: Path) -> None:
    target = sql.create_engine(sql.URL.create("sqlite", database=str(file)), poolclass=sql.NullPool)

    def copy(original: sql.Connection) -> None:
        present = sql.inspect(original).get_table_names()
        with target.begin() as written:
            for table in (*schema.tables.sorted_tables, *ledger.tables.sorted_tables):
                if table.name in present:
                    table.create(written)
                    rows = original.execute(
                        table.select().execution_options(yield_per=_ROWS_AT_ONCE)
                    )
                    for some in rows.mappings().partitions():
                        written.execute(table.insert(), [dict(row) for row in some])

    with closing(Database(Path(), url, create=False)) as database:
        database.snapshot(copy)
