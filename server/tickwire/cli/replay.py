"""`tickwire replay`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from tickwire.events.guard import FAILURES
from tickwire.replay import Divergence, Recording, RecordingError, RecordingRoom, Replay
from tickwire.replay.format import Failed

_DIFFERS, _UNUSABLE = 1, 2


def replay(
    game: Annotated[Path, typer.Argument(help="A game's .py file, main.lua or folder.")],
    file: Annotated[Path, typer.Argument(help="A recording of that game.")],
) -> None:
    """Replay a recording, with no browser, and report the first frame that differs."""
    from tickwire.host.loading import load_game
    from tickwire.host.problems import describe
    from tickwire.host.watchdog import Watchdog

    try:
        recording = Recording.load(file)
    except RecordingError as error:
        _stop(str(error), _UNUSABLE)
    try:
        room = RecordingRoom(load_game(game), **recording.options)
    except FAILURES as error:
        _stop(describe(error), _UNUSABLE)
    with closing(Watchdog(room.limits.handler_seconds)) as watchdog:
        try:
            Replay(recording, room, watch=lambda engine, *call: watchdog.run(*call)).run()
        except Divergence as divergence:
            _stop(str(divergence), _DIFFERS)
        except FAILURES as error:
            _stop(
                f"The game stopped in frame {room.engine.frame_count}.\n{describe(error)}", _DIFFERS
            )

    typer.echo(f"Identical: {room.engine.frame_count:,} frames, {room.time:.1f} s of play.")
    for line, entry in recording.entries:
        if isinstance(entry, Failed):
            outcome = "timed out" if entry.timed_out else "failed"
            typer.echo(f"As recorded on line {line}, {entry.tag!r} {outcome} in {entry.event!r}.")
    if recording.stopped:
        typer.echo(f"The room ran on after the recording stopped: {recording.stopped!r}.")


def _stop(message: str, status: int) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(status)
