"""`tickwire backup`."""

from pathlib import Path
from typing import Annotated

import typer

from tickwire.cli.options import Data


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The SQLite file to write.")],
    data: Data = None,
    database: Annotated[str, typer.Option(metavar="URL", help="Copy this PostgreSQL.")] = "",
) -> None:
    """Copy all saves, scores, purchases and rooms, as of one moment, while the server runs."""
    from tickwire.cli.postgres import running_in
    from tickwire.host.backup import back_up
    from tickwire.host.storage import FILE_NAME, Storage

    folder = Storage(data, "").folder
    back_up(folder, database or running_in(folder / "postgres"), file.expanduser())
    typer.echo(f"Wrote {file}. To serve it, put it in an empty data folder as {FILE_NAME}.")
