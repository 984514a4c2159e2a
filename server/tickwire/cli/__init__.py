"""The `tickwire` command. Each subcommand has a module, and imports the server only when run."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from tickwire.cli.backup import backup
from tickwire.cli.cluster import cluster
from tickwire.cli.demo import demo
from tickwire.cli.export import export
from tickwire.cli.lab import lab
from tickwire.cli.new import new
from tickwire.cli.replay import replay
from tickwire.cli.run import run
from tickwire.cli.serve import serve
from tickwire.cli.shake import shake
from tickwire.errors import TickwireError
from tickwire.model.accelerated import COMPILED

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

for command in (demo, new, run, serve, cluster, backup, lab, shake, replay, export):
    app.command(context_settings={"auto_envvar_prefix": "TICKWIRE"})(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        accelerator = "with the accelerator" if COMPILED else "no accelerator"
        typer.echo(f"Tickwire {version('tickwire')} ({accelerator})")
        raise typer.Exit


@app.callback()
def _tickwire(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """A game runtime served to browsers. Try `tickwire demo --lan`."""


def main() -> None:
    # A game's `print` should show at once in a pipe too, and never fail on a player's name.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True, errors="replace")
    try:
        app(prog_name="tickwire")
    except TickwireError as error:
        sys.exit(f"Error: {error}")
